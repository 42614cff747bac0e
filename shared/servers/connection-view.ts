import type { Capability, ClientCapabilities, OpenElicitation, ToolListChange } from './client-capabilities';
import type { ServerSpec } from './server-spec';

/** A server that the window launched. It outlasts a session: a server that is started again gets a new one. */
export interface ConnectionView {
  id: string;
  session: string;
  label: string;
  /** The name of the saved server that it is. */
  saved?: string;
  spec: ServerSpec;
  phase: 'opening' | 'listing' | 'ready' | 'stopping' | 'closed';
  /** Tool calls in flight. */
  pending: { id: number; tool: string; progress?: { progress: number; total?: number; message?: string } }[];
  /** Set while a run of calls, such as a probe, is under way. */
  batch: { done: number; total: number } | null;
  /** `session` is still the old one, and the new one is on its way. */
  restarting: boolean;
  callsToRepeat: number;
  /** The calls to repeat wait for `answerConsent`. */
  needsConsent: boolean;
  /** The past session that `session` replays. */
  replayOf: string | null;
  /** A host started the session that was replayed, with variables that nobody recorded. */
  lacksHostVariables: boolean;
  offer: ClientCapabilities;
  /** What the server asked for and was not offered. */
  missed: Capability[];
  /** Oldest first. */
  elicitations: OpenElicitation[];
  toolListChange: ToolListChange | null;
}

/** An HTTP proxy that the window runs. */
export interface ProxyView {
  /** Its first session, by which it is known. */
  session: string;
  /** All of them so far, one for each client. */
  sessions: string[];
  label: string;
  /** What to give the host. */
  localUrl: string;
  /** With secrets masked. */
  upstream: string;
}
