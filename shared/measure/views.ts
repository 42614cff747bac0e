import type { MessageKind, Sender } from '../recording/records';
import type { HttpExchange } from './exchanges';
import type { Call, CallOutcome } from './report';

/** One message, or one stray line, as the Frames table shows it. A batch gives a row for each element. */
export interface Row {
  row: number;
  seq: number;
  t: number;
  from: Sender;
  kind: MessageKind | 'stray';
  id: string | null;
  /** A reply has those of its request. */
  method: string | null;
  tool: string | null;
  bytes: number;
  /** On a reply: the time since its request. */
  ms: number | null;
  /** The reply to this request, or the request of this reply. */
  pairRow: number | null;
  /** Over the declared bytes, on the frame that delivers a successful call. */
  ratio: number | null;
  tags: RowTag[];
}

export const ROW_TAGS = [
  'delivered',
  'declared',
  'error',
  'cancelled',
  'unanswered',
  'late',
  'orphan',
  'input-required',
  'task',
  'batch',
  'masked',
  'cut',
  'broken-json',
  'id-type-changed',
  'inferred',
  'not-utf8',
] as const;

/** `error` is a JSON-RPC error or `isError`, but not a refused `server/discover`. */
export type RowTag = (typeof ROW_TAGS)[number];

export interface RowPage {
  /** The position of the first of `rows` among the matches. */
  start: number;
  rows: Row[];
  matched: number;
  matchedBytes: number;
  total: number;
  /** The largest of the matches, which scales the bars. */
  maxBytes: number;
  /** The share of the rows that an unfinished body search has read. It goes on only when asked again. */
  searching: number | null;
}

/** The matching rows' bytes over time, in equal slices. */
export interface Timeline {
  durationMs: number;
  slices: { bytes: number; largestRow: number | null }[];
  searching: RowPage['searching'];
}

/** The start of a longer text. */
export interface Excerpt {
  text: string;
  /** The size of all of it. */
  bytes: number;
  truncated: boolean;
}

/** One part of a tool's result, ready to show. */
export interface ContentPart extends Excerpt {
  /** A content block's own type, `structuredContent`, or `error`. */
  type: string;
  /** `text` is JSON, or the start of some. A text block holds its decoded text. */
  isJson: boolean;
  /** On media `text` is base64, whole or empty. */
  mimeType?: string;
  /** Who says it, in a prompt. */
  role?: string;
}

export interface MessageDetail {
  row: Row;
  /** As stored. Null when the recording has no bodies. */
  body: Excerpt | null;
  /** Null unless the message carries a tool's result, a resource, a prompt or an error. */
  parts: ContentPart[] | null;
  /** Null unless it went over HTTP. */
  http: HttpExchange | null;
}

export interface CallDetail extends Call {
  /** Null when the recording does not hold them. */
  argumentsJson: string | null;
}

export interface Budget {
  /** Answered calls. Of a great many, those that would hide each other are left out; extremes always stay. */
  dots: { tool: string; bytes: number; outcome: CallOutcome; row: number }[];
  /** Running totals after each listing and delivery, thinned likewise. */
  cumulative: { t: number; declared: number; delivered: number; row: number }[];
}

export interface LogLine {
  t: number;
  /** `log` is a server's `notifications/message`, which has a `level`. The last three are our own remarks. */
  source: 'stderr' | 'log' | 'http' | 'info' | 'warning' | 'error';
  level?: string;
  text: string;
}

export interface LogPage {
  /** The newest lines, oldest first. */
  lines: LogLine[];
  /** Whether there are earlier ones. */
  truncated: boolean;
}
