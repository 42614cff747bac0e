/** The safe-call rule's answer. The reason is a phrase such as `"delete" is a write word`. */
export interface Verdict {
  allowed: boolean;
  reason: string;
}

/** Arguments travel as JSON text, so that large integers keep their digits. */
export interface PlannedCall {
  tool: string;
  argumentsJson: string;
}

/** Text as the user typed it, by `NAME`, `TOOL.NAME` or `PREFIX*.NAME`. An empty one is not given. */
export type GivenValues = Record<string, string>;

export type ValueType = 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';

/** An argument that allowed tools require, whether or not it has been given a value. */
export interface Need {
  /** A nested member's is its path, such as `filter.id`. */
  name: string;
  type: ValueType;
  description?: string;
  tools: string[];
  /** No tool waits for it, since each schema yields something, such as the number 1. */
  isGuessed: boolean;
}

export interface Suggestion {
  value: string;
  from: 'call' | 'result' | 'completion';
  /** The tool, prompt or resource template that it came from. */
  where: string;
}

export interface ProbePlan {
  calls: PlannedCall[];
  /** The rule allows these, but they have no arguments yet. `missing` names the needs that they wait for. */
  skipped: { tool: string; reason: string; missing?: string[] }[];
  refused: { tool: string; reason: string }[];
  /** Those that most tools share come first. */
  needs: Need[];
  /** The keys of the given values that no allowed tool has a use for. */
  unused: string[];
}

const MAX_NOTES = 50;

/** For a command that shows no plan: why each allowed tool was not called. */
export function skipNotes({ skipped }: ProbePlan): string[] {
  const notes = skipped.slice(0, MAX_NOTES).map(({ tool, reason }) => `Skipped ${tool}: ${reason}.`);
  return skipped.length > MAX_NOTES ? [...notes, `Skipped ${skipped.length - MAX_NOTES} more.`] : notes;
}
