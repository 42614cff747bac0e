import { z } from 'zod';
import type { RecordedCalls, RefusedCall } from '../replay/plan-replay';
import type { SaveWatchView, ServerSettings } from '../servers/remembered';
import { ServerSpecSchema, type ServerSpec } from '../servers/server-spec';
import { procedure } from './procedure';
import type { ConnectionView } from '../servers/connection-view';

export interface ReplayPreview {
  label: string;
  calls: number;
  skipped: RecordedCalls['skipped'];
  /** The session's own server, without variables or secrets, or why it is not on offer. */
  original: { spec: ServerSpec } | { problem: string };
  lacksHostVariables: boolean;
  /** A URL's server with its headers empty, for the user to fill in. */
  draft?: ServerSpec;
}

const ReplayTargetSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('same'), env: z.record(z.string(), z.string()).optional() }),
  z.object({ kind: z.literal('saved'), name: z.string() }),
  z.object({ kind: z.literal('typed'), spec: ServerSpecSchema }),
]);
export type ReplayTarget = z.infer<typeof ReplayTargetSchema>;

const connection = z.string();
const session = z.string();
const label = z.string();

export const replayProcedures = {
  /** Resolves when the calls have been repeated, or wait for consent. A failed start shows in the new session. */
  restartServer: procedure({ connection }).returns(),
  /** The distinct calls that wait for consent. */
  getRefusedCalls: procedure({ connection }).returns<RefusedCall[]>(),
  /** Goes on with these tools, and without the other refused ones. */
  answerConsent: procedure({ connection, tools: z.array(z.string()), remember: z.boolean() }).returns(),
  previewReplay: procedure({ session }).returns<ReplayPreview>(),
  /** Returns as soon as the new session's recording can be opened. */
  replaySession: procedure({ session, target: ReplayTargetSchema }).returns<ConnectionView>(),
  /** Null if the server has no code here to watch. */
  getSaveWatch: procedure({ connection }).returns<SaveWatchView | null>(),
  /** Resolves once saves are noticed. */
  setRestartOnSave: procedure({ connection, isOn: z.boolean() }).returns<SaveWatchView | null>(),
  getSessionNames: procedure({}).returns<[id: string, name: string][]>(),
  /** An empty name removes it. */
  nameSession: procedure({ session, name: z.string() }).returns(),
  getSettings: procedure({}).returns<ServerSettings[]>(),
  pinSession: procedure({ label, session: session.nullable() }).returns(),
  /** The tools that may be repeated on this session's server. */
  getConsent: procedure({ session }).returns<string[]>(),
  withdrawConsent: procedure({ session, tool: z.string() }).returns(),
};

export interface ReplayEvents {
  namesChanged: [id: string, name: string][];
  settingsChanged: ServerSettings[];
}
