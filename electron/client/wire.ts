import type { SignInNeed } from '../../shared/protocol/unauthorized';
import type { NoteRecord } from '../../shared/recording/records';

export interface WireEnd {
  /** In words, such as `The server exited with code 1.` */
  reason: string;
  /** Whether we started a process: false if it could not be started, and over HTTP. */
  started: boolean;
  needsSignIn?: SignInNeed;
}

/** A refusal that a sign-in would mend. `reason` says how to get one. */
export interface Denial {
  need: SignInNeed;
  reason: string;
}

/** Our client's recorded connection to one life of one server. */
export interface Wire {
  readonly sessionId: string;
  readonly label: string;
  /** Resolves once the recording's header is on disk, or the recorder has failed. Never rejects. */
  readonly recording: Promise<void>;
  /** Sends one message: JSON on one line, without a line ending. */
  send(json: string): void;
  /** Sets the one listener for the server's frames, stray lines included. */
  onFrame(listener: (frame: Uint8Array) => void): void;
  /** The latest, until a token that mends it is accepted. */
  denial?(): Denial | undefined;
  /** Whether the server is waking, or has asked for time, before it answers `server/discover`. */
  isWaiting?(): boolean;
  /** Adds to the session's log, until `close` has resolved. */
  note(level: NoteRecord['level'], text: string): void;
  /** Resolves when the server is gone and its last frame has been delivered. Never rejects. */
  readonly ended: Promise<WireEnd>;
  /** Stops the server if it still runs, and seals the recording. It must be called, and may be again. */
  close(): Promise<void>;
}
