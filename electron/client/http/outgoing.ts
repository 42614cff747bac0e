import { fieldJson, parseBody, skimFrame, stringIn, type Incoming } from '../../../shared/protocol/messages';
import type { JsonObject } from '../../../shared/protocol/tool';
import { modernVersionOf } from './modern-headers';

/** One frame for the server, and what HTTP needs to know of it. */
export interface Outgoing {
  bytes: Buffer;
  /** Of a batch, its first request's. Empty in an answer to the server's request. */
  method: string;
  params: JsonObject;
  isBatch: boolean;
  /** Of its requests, as JSON text. */
  ids: string[];
  /** Of the requests that it cancels, likewise. */
  cancels: string[];
  /** The revision that it claims. A legacy message has none. */
  modernVersion: string | undefined;
}

const HANDSHAKE = ['initialize', 'notifications/initialized'];

export function readOutgoing(bytes: Buffer): Outgoing {
  const messages = skimFrame(bytes);
  const requests = messages.filter(({ id, method }) => id !== undefined && method !== undefined);
  const first: Incoming | undefined = requests[0] ?? messages[0];
  const method = first?.method ?? '';
  const params = first && method ? parseBody(first) : {};
  return {
    bytes,
    method,
    params,
    isBatch: isBatch(bytes),
    ids: requests.map(({ id }) => id!),
    cancels: messages
      .filter((message) => message.method === 'notifications/cancelled')
      .flatMap((message) => fieldJson(message, 'requestId') ?? []),
    modernVersion: HANDSHAKE.includes(method) ? undefined : modernVersionOf(params),
  };
}

export function isBatch(frame: Uint8Array): boolean {
  return frame.find((byte) => byte > 0x20) === 0x5b;
}

/** The same for every spelling of one id. An integer keeps all its digits. */
export function idKey(json: string): string {
  const text = stringIn(json);
  if (text !== undefined) return `"${text}`;
  return /^-?\d+$/.test(json) || Number.isNaN(Number(json)) ? json : String(Number(json));
}

/** The keys that a reply may mean, the exact one first: some servers send `1` back as `"1"`, or the reverse. */
export function keysMeantBy(json: string | undefined): string[] {
  if (json === undefined) return [];
  const key = idKey(json);
  return [key, key.startsWith('"') ? key.slice(1) : `"${key}`];
}
