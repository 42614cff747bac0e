import { z } from 'zod';
import type { ResultAnatomy } from '../anatomy/result-anatomy';
import type { ResultFinding } from '../findings/result-findings';
import type { Span } from '../json/outline';
import type { FrameTokens, ToolTokens } from '../tokens/estimate';
import { TargetSchema, ViewSchema, type Page, type Place } from '../views/reader/view';
import { procedure } from './procedure';

const session = z.string();
const index = z.int().nonnegative();

/** A stretch of a frame as stored, around a place in it. */
export interface BodyWindow extends Span {
  before: string;
  marked: string;
  after: string;
}

/** The library's worker answers these. Null means that the recording does not hold the whole frame, or a listing. */
export const anatomyProcedures = {
  getAnatomy: procedure({ session, row: index }).returns<ResultAnatomy | null>(),
  /** The largest saving first. */
  getFrameFindings: procedure({ session, row: index }).returns<ResultFinding[] | null>(),
  getBodyWindow: procedure({ session, row: index, start: index, end: index }).returns<BodyWindow | null>(),
  getFrameTokens: procedure({ session, row: index }).returns<FrameTokens | null>(),
  /** Null too for a frame that carries no result. */
  getResultPage: procedure({
    session,
    row: index,
    view: ViewSchema,
    start: index,
    count: index.max(1000),
  }).returns<Page | null>(),
  locateInResult: procedure({
    session,
    row: index,
    view: ViewSchema,
    target: TargetSchema,
  }).returns<Place | null>(),
  /** Of one node, or with a null id of the whole result. */
  getResultValue: procedure({ session, row: index, id: z.string().nullable() }).returns<string | null>(),
  getToolTokens: procedure({ session }).returns<ToolTokens | null>(),
};

export const frameProcedures = {
  copyFrame: procedure({ session, row: index }).returns(),
  /** Gives the path, or null if the user dismissed the dialog. */
  saveFrame: procedure({ session, row: index }).returns<string | null>(),
};
