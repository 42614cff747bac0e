// The terms in which each host's module says what that host does to a result.
import type { JsonObject } from '../../protocol/tool';
import type { ListingSettings } from './listing-rule';

/** What the user's own config changes, for one server in one host. An absent field is the host's default. */
export interface HostRuleSettings extends ListingSettings {
  /** Claude Code's `MAX_MCP_OUTPUT_TOKENS`, Codex's `tool_output_token_limit`. */
  maxTokens?: number;
  /** Codex's `output_token_limit`, by the tool's own name. */
  maxTokensOfTool?: Record<string, number>;
  /** Gemini CLI's `tools.truncateToolOutputThreshold`. Zero or less lifts the limit. */
  maxCharacters?: number;
  /** Copilot CLI's and VS Code's thresholds, opencode's `tool_output.max_bytes`. */
  maxBytes?: number;
  /** opencode's `tool_output.max_lines`. */
  maxLines?: number;
}

export interface ResultContext {
  /** Its name in the host's config. */
  server: string;
  tool: string;
  definition?: JsonObject | null;
  arguments?: unknown;
  /** Whether this structured content, as JSON, is known to break the tool's outputSchema. */
  breaksSchema?: (structured: string) => boolean;
  settings?: HostRuleSettings;
}

export type BlockKind = 'text' | 'image' | 'audio' | 'embedded' | 'blob' | 'link';

export interface Block {
  kind: BlockKind;
  /** Of a text block or an embedded text, else empty. */
  text: string;
  uri: string;
  mimeType: string;
  /** As it was sent. */
  json: JsonObject;
}

/** A reply as hosts see it. */
export interface ToolReply {
  /** A JSON-RPC error's message is its one block. */
  blocks: Block[];
  /** As compact JSON. */
  structured: string | null;
  /** It was sent, and is null or otherwise no object. */
  isStructuredOdd: boolean;
  isError: boolean;
  /** The result's other fields, such as `_meta`. */
  rest: JsonObject;
  /** Of its frame. */
  wireBytes?: number;
  rpcError?: { code: string; data: string };
}

type Wording = (block: Block, context: ResultContext) => string;

/**
 * `text`: its text is read. `json`: the whole block is read as JSON. `attached`: it goes as an image or file.
 * `filed`: it is saved to disk. `described`: only `before` is read. `dropped`: nothing is.
 */
export type BlockFate = 'text' | 'json' | 'attached' | 'filed' | 'described' | 'dropped';

export interface BlockRule {
  as: BlockFate;
  /** The host's own words. */
  before?: Wording;
  after?: string;
  /** The host may pass it on to a model that takes images. */
  dependsOnModel?: boolean;
}

export interface Limit {
  unit: 'characters' | 'bytes';
  max: number;
  /** What a setting or the tool's `_meta` puts in its place. */
  movedTo?: (context: ResultContext) => number | undefined;
  maxLines?: number;
  /** The results that it holds for, if not all. */
  only?: 'one-text' | 'with-image' | 'without-image';
  /** Each block counts as a multiple of this. */
  step?: number;
  /** How much of it each image uses up. */
  perImage?: number;
  /** Null if it is not known what a longer result becomes. */
  over: Overflow | null;
}

export interface Overflow {
  fate: 'cut' | 'spilled';
  /**
   * `start`: the first `amount`. `preview`: the same, of several blocks as a JSON list, back to a line's end if one
   * is near. `lines`: the whole lines that fit. `ends`: a start and an end. `ends-of-block`: the blocks that fit,
   * then the ends of the next.
   */
  keep: 'nothing' | 'start' | 'preview' | 'lines' | 'ends' | 'ends-of-block';
  /** In characters. Absent if as much is kept as the limit allows. */
  amount?: number;
  /** The start's share of what `ends` keeps, if not half. */
  startShare?: number;
  /** The size of what the host says about it, with a file path of usual length. */
  noteBytes: number;
  /** In its place, if what is filed is structured content or several blocks. */
  noteBytesForJson?: number;
  /** Whether that note must fit within the limit too. */
  noteCounts?: boolean;
}

/** How a host builds a text from one kind of reply, and the limits that it then applies, in order. */
export interface Treatment {
  structured:
    | 'ignored'
    | 'replaces-text'
    | 'replaces-all'
    | 'appended'
    | 'appended-if-new'
    | 'if-no-content'
    | 'unknown';
  /** What becomes of a kind that is absent is unknown. */
  blocks: Partial<Record<BlockKind, BlockRule>>;
  /** An embedded blob of an image type goes as an image. */
  opensImageBlobs?: boolean;
  /** What stands between two blocks, and before appended structured content. */
  separator?: string;
  structuredSeparator?: string;
  header?: (context: ResultContext) => string;
  footer?: (reply: ToolReply) => string;
  /** What the model reads in place of an empty text. */
  ifEmpty?: (context: ResultContext) => string;
  /** A text that is one JSON object or array is written anew, compactly. */
  minifies?: boolean;
  limits: Limit[];
}

/** A result that the host takes for a failure: its model gets an error of the host's own instead. */
export interface Refusal {
  when: (reply: ToolReply, context: ResultContext) => boolean;
  why: string;
  noteBytes: number;
}

export const refusesOddStructured = (noteBytes: number): Refusal => ({
  // The protocol's revisions that have `resultType` allow any JSON there.
  when: ({ isStructuredOdd, rest }) => isStructuredOdd && !('resultType' in rest),
  why: 'structuredContent is not an object',
  noteBytes,
});

export const refusesMissingStructured = (noteBytes: number): Refusal => ({
  when: ({ structured, isError }, { definition }) =>
    structured === null && !isError && Boolean(definition?.outputSchema),
  why: 'the tool has an outputSchema, and structuredContent is missing',
  noteBytes,
});

export const refusesBrokenStructured = (noteBytes: number): Refusal => ({
  when: ({ structured, isError }, { breaksSchema }) =>
    structured !== null && !isError && breaksSchema?.(structured) === true,
  why: "structuredContent breaks the tool's outputSchema",
  noteBytes,
});

export interface HostRule {
  basis: 'measured' | 'documented';
  /** Of the host that was measured. Null for a documented rule. */
  version: string | null;
  /** When it was measured or read, as year and month. */
  date: string;
  /** How it was measured, or where it is documented. */
  source: string;
  refusals?: Refusal[];
  result: Treatment;
  /** A result with `isError`. Absent if unknown. */
  error?: Treatment;
  /** The host's words before a JSON-RPC error's message, which is then treated as an error's one text. */
  rpcError?: {
    before: (code: string, context: ResultContext) => string;
    withData?: boolean;
    /** Put before each further line. */
    indent?: string;
  };
}

/** Undefined unless the text is one JSON object or array. */
export function compactJson(text: string): string | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.stringify(JSON.parse(text));
  } catch {
    return undefined;
  }
}

const FILLER = ' The host words this in its own way.';

/** Stands in for a host's note: our words, at the size of theirs. */
export function noteOf(gist: string, bytes: number): string {
  const opening = `[${gist}`;
  return `${opening.padEnd(bytes - 1, FILLER)}]`;
}
