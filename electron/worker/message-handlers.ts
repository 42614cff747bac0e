import { InputError } from '../../shared/errors';
import type { Handlers } from '../../shared/ipc/procedure';
import { contentParts } from '../../shared/measure/content-parts';
import { excerpt } from '../../shared/measure/location';
import type { CallDetail, MessageDetail } from '../../shared/measure/views';
import type { LibraryProcedures } from './library-procedures';
import type { OpenSession } from '../sessions/open-session';
import type { SessionLibrary } from './session-library';

/** Arguments past this total are left out of a list of calls. Their frames still show them. */
const MAX_LISTED_ARGUMENT_BYTES = 8_000_000;

type Preview = Pick<MessageDetail, 'body' | 'parts'>;

/** Enough for a frame and its pair. The window asks again whenever a live session grows, but only rows change. */
const KEPT_PREVIEWS = 2;
const previews = new WeakMap<OpenSession, { index: number; maxBytes: number; preview: Preview }[]>();

/** Questions that read bodies. */
export function messageHandlers(
  library: SessionLibrary,
): Handlers<Pick<LibraryProcedures, 'getMessage' | 'getCalls'>> {
  return {
    getMessage: ({ session: id, row, maxBytes }) =>
      library.use(id, ({ session }) => messageDetail(session, row, maxBytes)),
    getCalls: ({ session: id, tool, limit }) =>
      library.use(id, ({ session }) => newestCalls(session, tool, limit)),
  };
}

function messageDetail(session: OpenSession, index: number, maxBytes: number): MessageDetail {
  const { rows } = session.fold;
  if (index >= rows.length) throw new InputError(`This session has no row ${index}.`);
  const kept = previews.get(session) ?? [];
  const found = kept.find((known) => known.index === index && known.maxBytes === maxBytes);
  const preview = found?.preview ?? previewOf(session, index, maxBytes);
  if (!found) previews.set(session, [...kept, { index, maxBytes, preview }].slice(-KEPT_PREVIEWS));
  return { row: rows.get(index), http: session.fold.exchanges.get(rows.exchange(index)), ...preview };
}

function previewOf(session: OpenSession, index: number, maxBytes: number): Preview {
  const { rows } = session.fold;
  const bytes = session.readMessage(index);
  if (!bytes) return { body: null, parts: null };
  const whole = rows.location(index).cutAt === undefined;
  return {
    body: excerpt(bytes, maxBytes, rows.bytes(index)),
    parts: whole ? contentParts(bytes, maxBytes) : null,
  };
}

function newestCalls(session: OpenSession, tool: string, limit: number): CallDetail[] {
  const { callTable: calls } = session.fold;
  const details: CallDetail[] = [];
  let room = MAX_LISTED_ARGUMENT_BYTES;
  for (let index = calls.length - 1; index >= 0 && details.length < limit; index--) {
    if (calls.tool(index) !== tool) continue;
    const call = calls.get(index);
    const fits = call.argumentsBytes <= room;
    if (fits) room -= call.argumentsBytes;
    details.push({ ...call, argumentsJson: fits ? session.argumentsOf(call) : null });
  }
  return details;
}
