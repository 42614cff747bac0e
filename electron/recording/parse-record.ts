import { isObject, type JsonObject } from '../../shared/protocol/tool';
import { CHATTER_KINDS, type SessionRecord } from '../../shared/recording/records';

/** `record` is null for a type that this release does not know. `stored` is absent if no bytes follow. */
export interface ParsedRecord {
  record: SessionRecord | null;
  stored: number | undefined;
}

export function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Undefined for a damaged line. Checked by hand, since this runs a million times for a large file. */
export function parseRecord(line: string): ParsedRecord | undefined {
  const value = parseLine(line);
  if (!isObject(value) || typeof value.type !== 'string') return undefined;
  const { stored } = value;
  if (stored !== undefined && !isSize(stored)) return undefined;
  const isWellFormed = SHAPES.get(value.type);
  if (!isWellFormed) return { record: null, stored };
  if (!Number.isFinite(value.t) || !isWellFormed(value)) return undefined;
  return { record: value as unknown as SessionRecord, stored };
}

const isSize = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const isText = (value: unknown): boolean => typeof value === 'string';
const maybeText = (value: unknown): boolean => value === undefined || isText(value);
const maybeSize = (value: unknown): boolean => value === undefined || isSize(value);
const isRange = (value: unknown): boolean => Array.isArray(value) && isSize(value[0]) && isSize(value[1]);

function isPeer(peer: unknown): boolean {
  return isObject(peer) && maybeText(peer.name) && maybeText(peer.version) && maybeText(peer.protocol);
}

function isMessage(facts: unknown): boolean {
  if (!isObject(facts)) return false;
  const { kind } = facts;
  return (
    (kind === 'request' || kind === 'result' || kind === 'notification' || kind === 'error') &&
    maybeText(facts.id) &&
    maybeText(facts.method) &&
    maybeText(facts.tool) &&
    maybeText(facts.hash) &&
    maybeText(facts.keyed_hash) &&
    maybeSize(facts.args) &&
    maybeSize(facts.payload) &&
    (facts.span === undefined || isRange(facts.span)) &&
    (facts.peer === undefined || isPeer(facts.peer))
  );
}

function hasBytes({ wire, stored, masked }: JsonObject): boolean {
  return (
    isSize(wire) &&
    isSize(stored) &&
    (masked === undefined || (Array.isArray(masked) && masked.every(isRange)))
  );
}

function isFrame(record: JsonObject): boolean {
  return (
    hasBytes(record) &&
    isSize(record.seq) &&
    (record.from === 'client' || record.from === 'server') &&
    maybeSize(record.cut_at) &&
    Array.isArray(record.messages) &&
    record.messages.every(isMessage)
  );
}

function isHttpStep({
  exchange,
  phase,
  method,
  path,
  status,
  headers,
  withheld,
  ms,
  sent,
}: JsonObject): boolean {
  return (
    isSize(exchange) &&
    isText(phase) &&
    maybeText(method) &&
    maybeText(path) &&
    maybeSize(status) &&
    (headers === undefined || (isObject(headers) && Object.values(headers).every(isText))) &&
    (withheld === undefined || (Array.isArray(withheld) && withheld.every(isText))) &&
    (ms === undefined || Number.isFinite(ms)) &&
    (sent === undefined || (isObject(sent) && isSize(sent.client) && isSize(sent.server)))
  );
}

const SHAPES = new Map<string, (record: JsonObject) => boolean>([
  ['frame', isFrame],
  ['stderr', hasBytes],
  ['gap', ({ bytes }) => isSize(bytes)],
  [
    'unstored',
    ({ kind, bytes, frames }) =>
      CHATTER_KINDS.some((known) => known === kind) && isSize(bytes) && isSize(frames),
  ],
  ['http', isHttpStep],
  ['note', ({ level, text, client }) => isText(level) && isText(text) && (!client || isPeer(client))],
  [
    'exit',
    ({ code, signal, error }) =>
      (code === null || Number.isInteger(code)) && (signal === null || isText(signal)) && maybeText(error),
  ],
  ['checkpoint', ({ sha256 }) => isText(sha256)],
  ['seal', ({ sha256 }) => isText(sha256)],
]);
