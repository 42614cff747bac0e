// What the reader asks of a result's document, and what it gets back.
import { z } from 'zod';

const index = z.int().nonnegative();

/** Even unwrapped, a line is broken here, since a frame may be one line of many megabytes. */
export const MAX_COLUMNS = 2000;

/** What a row that shows no size has beyond `columns`. */
export const SIZE_COLUMNS = 8;

export const ViewSchema = z.object({
  /** Shows JSON as the text that it is. */
  plain: z.boolean(),
  columns: z.int().min(1).max(MAX_COLUMNS),
  imageRows: z.int().min(1).max(100),
  /** Whether nodes start folded. Otherwise the small and the heavy ones start open. */
  folded: z.boolean(),
  /** The user's own choices, by node. `deep` opens all that is inside it too. */
  folds: z.record(z.string(), z.enum(['open', 'closed', 'deep'])),
  query: z.string().max(500),
  /** Which match is the current one. */
  match: index,
  /** The host whose model's reading is marked. */
  host: z.string().nullable(),
});
export type View = z.infer<typeof ViewSchema>;

/** A byte of a block's text, or with no offset the block's start. */
const SpotSchema = z.object({ block: index, offset: index.nullable() });
export type Spot = z.infer<typeof SpotSchema>;

/** The current match and the place where the model stops reading are unfolded. A spot is found as things are. */
export const TargetSchema = z.union([z.enum(['match', 'cut']), SpotSchema]);
export type Target = z.infer<typeof TargetSchema>;

export interface Place {
  /** The folded nodes around it. `position` counts on their being opened. */
  open: string[];
  position: number;
}

export interface Piece {
  text: string;
  tone?: 'key' | 'string' | 'literal' | 'quiet' | 'label' | 'note';
  /** Absent while no host is chosen. */
  isRead?: boolean;
  match?: 'current' | 'other';
}

export interface ReaderRow {
  /** Its node. The lines of one text share it. */
  id: string;
  path: string;
  depth: number;
  pieces: Piece[];
  /** The position of the row that it folds into. */
  parent: number | null;
  /** Absent if it does not fold. */
  isOpen?: boolean;
  /** Its node's size on the wire, key included. */
  bytes: number;
  /** On its node's first row. A text that is the whole result needs none. */
  showsSize: boolean;
  spot: Spot;
  /** On a block's first row. In a run of text blocks, the number stands in for a heading. */
  block?: { number?: number; isHeading: boolean };
  /** The next row goes on with this line. */
  wraps?: boolean;
  /** On each of an image's rows: its type, and the position of the first. */
  image?: { mimeType: string; position: number };
}

/** The blocks of one type. */
export interface BlockGroup {
  type: string;
  count: number;
  bytes: number;
  first: number;
}

export interface Page {
  start: number;
  rows: ReaderRow[];
  total: number;
  /** The longest row, in columns. */
  widest: number;
  /** Of all blocks. */
  bytes: number;
  groups: BlockGroup[];
  /** The highest number that stands in for a heading, or 0. */
  numbered: number;
  matches: number;
}
