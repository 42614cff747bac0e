import { resolve } from 'node:path';
import { START_REQUEST_VARIABLE, type StartRequest } from '../../shared/ipc/start-request';
import { pathOfArgument } from '../files/file-names';

/** Chromium drops a message of over 32 kB between two starts, and that includes their arguments. */
const HANDOVER_BYTES = 20_000;

/** What this start was asked for, as JSON: by the command line, or by a file manager. */
export function takeStartRequest(): string {
  const given = process.env[START_REQUEST_VARIABLE];
  // No server may inherit it.
  delete process.env[START_REQUEST_VARIABLE];
  if (!given) {
    const words = process.argv.slice(1).filter((word) => !word.startsWith('-'));
    const file = words[process.defaultApp ? 1 : 0];
    return JSON.stringify({ file: file && resolve(pathOfArgument(file)) });
  }
  const request = JSON.parse(given) as StartRequest;
  const whole = JSON.stringify({ ...request, env: process.env });
  if (Buffer.byteLength(whole) <= HANDOVER_BYTES) return whole;
  return JSON.stringify({ ...request, env: { PATH: process.env.PATH } });
}

/** As ASCII: other text is sent with zero bytes in it, which also divide the message into its parts. */
export function packForHandover(json: string): { request: string } {
  return { request: Buffer.from(json).toString('base64') };
}

export function unpackHandover(data: unknown): string {
  const request = (data as { request?: string } | null)?.request;
  return request ? Buffer.from(request, 'base64').toString() : '{}';
}
