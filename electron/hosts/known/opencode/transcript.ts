// opencode keeps all its conversations in one database: sessions, their messages, and each message's parts.
import { basename, dirname, resolve } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { z } from 'zod';
import { parsedJson } from '../../../../shared/json/outline';
import type { ResultFate } from '../../../../shared/hosts/predict-result';
import { valueAt } from '../host-settings';
import type { TranscriptLog, TranscriptReader } from '../transcript-reader';
import type { Query } from './transcript-database';

const MESSAGES_AT_ONCE = 200;
const MAX_PART_BYTES = 32 * 1024 * 1024;
/** What is left where not even the first line fits. */
const NOTE_ALONE = /^\s*\.\.\.\d+ \w+ truncated/;
const CUT_NOTE = /^\.\.\.\d+ \w+ truncated\.\.\.$/m;
/** Those of its own tools that are spelt like a server's. */
const OWN_TOOL = /^(apply_patch|plan_(enter|exit)|lsp_(diagnostics|hover)|(list|read)_mcp_resource\w*)$/;

const MessageSchema = z.object({
  modelID: z.string().optional(),
  time: z.object({ completed: z.number().optional() }).optional(),
  tokens: z
    .object({
      input: z.number(),
      output: z.number(),
      reasoning: z.number().default(0),
      cache: z.object({ read: z.number(), write: z.number() }).default({ read: 0, write: 0 }),
    })
    .optional(),
  summary: z.boolean().optional(),
  error: z.unknown().optional(),
});

const AnsweredSchema = z.object({
  callID: z.string(),
  tool: z.string(),
  state: z
    .object({
      input: z.unknown().optional(),
      time: z.object({ start: z.number() }),
      metadata: z.object({ truncated: z.unknown().optional() }).optional(),
    })
    .and(
      z.discriminatedUnion('status', [
        z.object({ status: z.literal('completed'), output: z.string() }),
        z.object({ status: z.literal('error'), error: z.string() }),
      ]),
    ),
});

interface Session {
  id: string;
  parent: string | null;
  project: string;
  startedAt: number;
}

interface MessageRow {
  id: string;
  at: number;
  /** Null if it is not JSON. */
  role: string | null;
  /** Of the model's messages only. */
  data: string | null;
}

/** The time and id of a session's last message that will not change any more. */
type Settled = [at: number, id: string];
/** In place of that id, for a session that has been counted as not understood. */
const REPORTED = 'reported';

export const reader: TranscriptReader<Record<string, Settled>> = {
  revision: 1,
  companions: ['-wal'],

  files({ home, env }) {
    const folder = `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode`;
    const moved = env.OPENCODE_DB ? [resolve(folder, env.OPENCODE_DB)] : [];
    // Each release channel but the usual one adds its name.
    return [
      { folder, pattern: 'opencode*.db' },
      ...moved.map((path) => ({ folder: dirname(path), pattern: basename(path) })),
    ];
  },

  read: (path, log, before) =>
    withDatabase(path, async (query) => {
      if (!before) log.restart();
      const settled: Record<string, Settled> = {};
      const sessions = await query<Session>(
        'SELECT id, parent_id AS parent, directory AS project, time_created AS startedAt FROM session',
      );
      for (const session of sessions) {
        settled[session.id] = await readSession(query, log, session, before?.[session.id] ?? [0, '']);
        await letOthersRun();
      }
      for (const id of await sessionsInNextFormat(query)) {
        if (before?.[id]?.[1] !== REPORTED) log.notUnderstood('version', 'session_message');
        settled[id] = [0, REPORTED];
      }
      return settled;
    }),

  textOf: (path, { id, locator }) =>
    withDatabase(path, async (query) => {
      const [row] = await query<{ data: string }>('SELECT data FROM part WHERE id = ?', locator);
      const part = AnsweredSchema.safeParse(row && parsedJson(row.data)).data;
      return part?.callID === id ? textOf(part) : undefined;
    }),
};

/** SQLite is over a megabyte, so only those who have such a database load it. */
async function withDatabase<Result>(path: string, work: (query: Query) => Promise<Result>): Promise<Result> {
  return (await import('./transcript-database')).withDatabase(path, work);
}

async function readSession(
  query: Query,
  log: TranscriptLog,
  session: Session,
  from: Settled,
): Promise<Settled> {
  let settled = from;
  for (let after = from; ;) {
    const rows = await query<MessageRow>(
      `SELECT id, at, role, iif(role = 'assistant', data, NULL) AS data FROM (
         SELECT id, time_created AS at, data, iif(json_valid(data), data ->> 'role', NULL) AS role FROM message
         WHERE session_id = ? AND (time_created, id) > (?, ?) ORDER BY time_created, id LIMIT ${MESSAGES_AT_ONCE})`,
      session.id,
      ...after,
    );
    for (const row of rows) {
      after = [row.at, row.id];
      // A prompt may be queued behind a turn that is still running, so it settles nothing.
      if (row.role !== 'user' && (await takeMessage(query, log, session, row))) settled = after;
    }
    if (rows.length < MESSAGES_AT_ONCE) return settled;
  }
}

/** Returns whether the message is finished. */
async function takeMessage(
  query: Query,
  log: TranscriptLog,
  session: Session,
  row: MessageRow,
): Promise<boolean> {
  const message = MessageSchema.safeParse(row.data && parsedJson(row.data)).data;
  if (!message) {
    log.notUnderstood('row', 'message');
    return true;
  }
  const { id, parent, project, startedAt } = session;
  const conversation = log.conversation(id);
  conversation.describe({ project, startedAt, parent: parent ?? undefined, model: message.modelID });

  // Its counts are zero until the provider has reported, and leave out what was cached or spent on reasoning.
  const { tokens } = message;
  const input = tokens && tokens.input + tokens.cache.read + tokens.cache.write;
  const usage = input ? { input, output: tokens.output + tokens.reasoning } : {};
  conversation.turn({ id: row.id, at: row.at, ...usage });

  const isFinished = !message.time || message.time.completed !== undefined;
  const parts = await query<{ id: string; data: string | null }>(
    `SELECT id, iif(octet_length(data) > ${MAX_PART_BYTES}, NULL, data) AS data FROM part
     WHERE message_id = ? ORDER BY id`,
    row.id,
  );
  for (const part of parts) {
    const problem =
      part.data === null ? (['long-line'] as const) : takePart(log, session, part.id, part.data);
    // An unfinished message is read again.
    if (problem && isFinished) log.notUnderstood(problem[0], problem[1]);
  }
  // A part of type `compaction` only asks for one. The turn that writes the summary still reads everything.
  if (message.summary && isFinished && !message.error)
    conversation.compaction(message.time?.completed ?? row.at);
  return isFinished;
}

/** Returns what is not understood about it. */
function takePart(
  log: TranscriptLog,
  session: Session,
  id: string,
  data: string,
): ['row', string] | undefined {
  const json = parsedJson(data);
  if (json === undefined) return ['row', 'part'];
  if (valueAt(json, ['type']) !== 'tool') return undefined;
  const name = valueAt(json, ['tool']);
  if (typeof name === 'string' && (!name.includes('_') || OWN_TOOL.test(name))) return undefined;
  const status = valueAt(json, ['state', 'status']);
  if (status === 'pending' || status === 'running') return undefined;

  const part = AnsweredSchema.safeParse(json).data;
  if (!part) return ['row', 'tool'];
  const names = log.splitName(part.tool, session.project);
  // It may be a plugin's tool, or a server's that has left the config.
  if (!names) return ['row', 'tool_of_no_configured_server'];
  const { callID, state } = part;
  const conversation = log.conversation(session.id);
  conversation.call({ id: callID, at: state.time.start, ...names, arguments: state.input ?? {} });
  conversation.result({
    id: callID,
    text: textOf(part),
    error: state.status === 'error',
    fate: fateOf(part),
    locator: id,
  });
  return undefined;
}

function textOf({ state }: z.infer<typeof AnsweredSchema>): string {
  return state.status === 'error' ? state.error : state.output;
}

function fateOf(part: z.infer<typeof AnsweredSchema>): ResultFate {
  const isShortened = part.state.metadata?.truncated ?? CUT_NOTE.test(textOf(part));
  if (isShortened !== true) return 'whole';
  return NOTE_ALONE.test(textOf(part)) ? 'spilled' : 'cut';
}

/** Those whose messages are only in `session_message`, a table that opencode has begun to add. */
async function sessionsInNextFormat(query: Query): Promise<string[]> {
  const tables = await query("SELECT name FROM sqlite_schema WHERE name = 'session_message'");
  if (tables.length === 0) return [];
  const sessions = await query<{ id: string }>(
    `SELECT id FROM session WHERE NOT EXISTS (SELECT 1 FROM message WHERE session_id = session.id)
     AND EXISTS (SELECT 1 FROM session_message WHERE session_id = session.id AND type = 'assistant')`,
  );
  return sessions.map(({ id }) => id);
}
