/**
 * The recording format, which every later release must read: see docs/formats.md.
 * A file is a header line and then records, each one line of JSON. A record with a `stored` field is
 * followed by that many bytes and a line feed, so a reader can skip a type that it does not know.
 */
export const RECORDING_FORMAT = 'weighbridge.recording';
export const RECORDING_VERSION = 1;

export type Sender = 'client' | 'server';

export interface RecordingHeader {
  format: typeof RECORDING_FORMAT;
  version: number;
  id: string;
  label: string;
  /** ISO 8601, UTC. Each record's `t` counts milliseconds from here. */
  started_at: string;
  generated_by: string;
  /** What made the session: `window`, `run`, `probe` and so on. */
  origin: string;
  /** The id of the entry in a host's config that a `weigh` session measured. */
  entry?: string;
  transport: 'stdio' | 'http';
  /** The package that a runner such as npx starts. */
  package?: string;
  /** The launched script inside its project, behind the name of that project. */
  project?: string;
  /** With secrets masked, as is `url`. */
  command?: string[];
  url?: string;
  /** Set when masking changed `command` or `url`, which then cannot start the server again. */
  launch_masked?: true;
  cwd?: string;
  /** The names of the variables and headers that were set for this server. Never their values. */
  env_names?: string[];
  header_names?: string[];
  /** The version of the built-in demo server, if it is that. */
  demo?: number;
  redacted: boolean;
  bodies: boolean;
}

export type MessageKind = 'request' | 'notification' | 'result' | 'error';

/** What a result is. `tool-error` is `isError`; `task` is a task's handle or its status. */
type ResultOutcome = 'ok' | 'tool-error' | 'input-required' | 'task';

export interface Peer {
  name?: string;
  version?: string;
  protocol?: string;
}

/** All that a fold needs to know of one JSON-RPC message, so that no body is parsed twice. */
export interface MessageFacts {
  kind: MessageKind;
  /** Offset and length of a batch's element. Absent when the message is the whole frame. */
  span?: [offset: number, length: number];
  /** As JSON text, so that `1` differs from `"1"` and large integers keep their digits. */
  id?: string;
  method?: string;
  /** The rest of a `tools/call` request: its name, and the size and SHA-256 of its arguments. */
  tool?: string;
  args?: number;
  hash?: string;
  /** In place of `hash` where the arguments hold a secret: its HMAC under the home folder's key. */
  keyed_hash?: string;
  /** A `hash` beside this was taken of the masks, and does not tell calls apart. */
  args_masked?: true;
  /** On a result, and on a message that carries a finished task's result or error inside it. */
  outcome?: ResultOutcome;
  /** The JSON-RPC error code. */
  code?: number;
  /** The bytes of `content` and `structuredContent`. */
  payload?: number;
  /** A request's `cursor` or a result's `nextCursor`, as a digest: equal cursors have equal digests. */
  cursor?: string;
  /** The task that the message names, and the status that it reports. */
  task?: string;
  task_status?: string;
  /** A digest of `requestState`, which links an `input_required` result to the next round's request. */
  state?: string;
  /** A request that has `inputResponses` or `requestState`. */
  resumes?: true;
  /** The id that `notifications/cancelled` names, as JSON text. */
  cancels?: string;
  /** Who the sender says it is, in a handshake or in `_meta`. Left out while it stays the same. */
  peer?: Peer;
}

interface Timed {
  /** Milliseconds since `started_at`. */
  t: number;
}

interface WithBytes extends Timed {
  /** The true size. */
  wire: number;
  /** How many bytes follow this line: fewer than `wire` when cut, 0 without bodies. */
  stored: number;
  /** Where the stored bytes were masked. */
  masked?: [offset: number, length: number][];
}

export interface FrameRecord extends WithBytes {
  type: 'frame';
  /** From 1, over both directions. */
  seq: number;
  from: Sender;
  /** Empty when the frame is not JSON-RPC; `stray` then says what it is. */
  messages: MessageFacts[];
  stray?: 'blank' | 'text' | 'broken-json' | 'not-json-rpc' | 'too-many-values';
  /** Set on a frame too large to store: the first `cut_at` stored bytes are its head, the rest its tail. */
  cut_at?: number;
  /** It holds bytes that are not UTF-8. A frame that is cut is not examined. */
  not_utf8?: true;
  /** The stream ended before the line did. */
  unterminated?: true;
  /** Over HTTP: the exchange that carried it, and the scope in which its ids are unique. */
  exchange?: number;
  scope?: string;
}

export interface StderrRecord extends WithBytes {
  type: 'stderr';
}

/** Traffic that flowed but was not recorded. */
export interface GapRecord extends Timed {
  type: 'gap';
  bytes: number;
}

/**
 * What a server can write without end. `logs` are log and progress notifications; `unasked` are replies to
 * no request, and requests that pile up unanswered.
 */
export const CHATTER_KINDS = ['stderr', 'stray', 'logs', 'notifications', 'unasked'] as const;
export type ChatterKind = (typeof CHATTER_KINDS)[number];

/** Chatter past its limit, since the last such record: counted, but not stored. Unlike a gap, it hides no call. */
export interface UnstoredRecord extends Timed {
  type: 'unstored';
  kind: ChatterKind;
  bytes: number;
  /** 0 for stderr. */
  frames: number;
}

/** One step of an HTTP exchange. Credentials are never among `headers`. */
export interface HttpRecord extends Timed {
  type: 'http';
  exchange: number;
  phase: 'request' | 'response' | 'end' | 'aborted';
  /** The side that aborted it. */
  by?: Sender;
  method?: string;
  path?: string;
  status?: number;
  headers?: Record<string, string>;
  /** The names of the other headers, whose values are not stored. */
  withheld?: string[];
  /** The proxy gave this response, since the server gave none. */
  stand_in?: true;
  /** The time since the request began. Without it, the difference in `t` is that. */
  ms?: number;
  /** On the last step: the size of each side's body as it travelled, before decompression. */
  sent?: Record<Sender, number>;
}

/** Something that Weighbridge did or saw. An `error` is the reason why the session failed. */
export interface NoteRecord extends Timed {
  type: 'note';
  level: 'info' | 'warning' | 'error';
  text: string;
  /** The host has asked the server to stop. It may kill us before there is an exit or a seal. */
  stopping?: true;
  /** The client, where it named itself in an earlier session. Null where several share this one. */
  client?: Peer | null;
}

export interface ExitRecord extends Timed {
  type: 'exit';
  code: number | null;
  signal: string | null;
  /** Why the server could not start. */
  error?: string;
  /** It had been asked to stop, so its status is no fault. */
  stopped?: true;
}

/** The SHA-256 of every byte before this line. A seal is the last record. */
export interface HashRecord extends Timed {
  type: 'checkpoint' | 'seal';
  sha256: string;
}

export type SessionRecord =
  FrameRecord | StderrRecord | GapRecord | UnstoredRecord | HttpRecord | NoteRecord | ExitRecord | HashRecord;
