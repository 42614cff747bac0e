import { sourceOf } from '../json/outline';
import type { HttpRecord, Sender } from '../recording/records';
import { formatExactBytes, formatMs } from '../text/format';
import type { ReadBytes } from './location';
import { elapsedMs } from './row-table';

export interface HttpSide {
  headers: Record<string, string>;
  /** The names of the headers whose values were not stored. */
  withheld: string[];
  /** Of the body as it travelled, before decompression. */
  bytes: number | null;
}

/** One request and its response. Null is what the recording does not say. */
export interface HttpExchange {
  number: number;
  t: number;
  method: string | null;
  path: string | null;
  status: number | null;
  /** The status is the proxy's own, since the server gave none. */
  standIn: boolean;
  failed: boolean;
  /** From the request's start to the response's head, and to its end. */
  headMs: number | null;
  endMs: number | null;
  abortedBy: Sender | null;
  request: HttpSide;
  response: HttpSide | null;
}

type Line = [start: number, end: number];

interface Entry {
  number: number;
  t: number;
  isPost: boolean;
  failed: boolean;
  hasFrame: boolean;
  request?: Line;
  response?: Line;
  last?: Line;
}

/** A session's HTTP exchanges. Their records stay in the file until they are asked for. */
export class Exchanges {
  /** With the time at which each failed, in that order. */
  readonly failed: { number: number; t: number }[] = [];
  private readonly entries = new Map<number, Entry>();

  constructor(private readonly readBytes: ReadBytes) {}

  /** `start` and `end` are those of the record's line. */
  add(record: HttpRecord, start: number, end: number): void {
    const { exchange: number, t, phase, method } = record;
    const entry = this.entries.get(number) ?? {
      number,
      t,
      isPost: method === 'POST',
      failed: false,
      hasFrame: false,
    };
    this.entries.set(number, entry);
    if (phase === 'request' || phase === 'response') entry[phase] = [start, end];
    else if (phase === 'end' || phase === 'aborted') entry.last = [start, end];
    if (entry.failed || !isFailure(record, entry)) return;
    entry.failed = true;
    this.failed.push({ number, t });
  }

  carry(number: number): void {
    const entry = this.entries.get(number);
    if (entry) entry.hasFrame = true;
  }

  withoutFrames(): { number: number; t: number }[] {
    return [...this.entries.values()].filter(({ hasFrame }) => !hasFrame);
  }

  get(number: number | null): HttpExchange | null {
    const entry = number === null ? undefined : this.entries.get(number);
    if (!entry) return null;
    const [request, response, last] = [entry.request, entry.response, entry.last].map((line) =>
      this.read(line),
    );
    const msTo = (step?: HttpRecord): number | null =>
      step?.ms ?? (step && request ? elapsedMs(request.t, step.t) : null);
    const side = (step: HttpRecord | undefined, from: Sender): HttpSide => ({
      headers: step?.headers ?? {},
      withheld: step?.withheld ?? [],
      bytes: last?.sent?.[from] ?? null,
    });
    return {
      number: entry.number,
      t: entry.t,
      method: request?.method ?? null,
      path: request?.path ?? null,
      status: response?.status ?? null,
      standIn: response?.stand_in === true,
      failed: entry.failed,
      headMs: msTo(response),
      endMs: msTo(last),
      abortedBy: last?.phase === 'aborted' ? (last.by ?? 'client') : null,
      request: side(request, 'client'),
      response: response && !response.stand_in ? side(response, 'server') : null,
    };
  }

  private read(line: Line | undefined): HttpRecord | undefined {
    const bytes = line && this.readBytes(line[0], line[1] - line[0]);
    return bytes?.length ? (JSON.parse(sourceOf(bytes)) as HttpRecord) : undefined;
  }
}

/** With a 405 a server only declines to offer a stream, or to end a session. */
function isFailure({ status = 0, by }: HttpRecord, { isPost }: Entry): boolean {
  return by === 'server' || (status >= 400 && (status !== 405 || isPost));
}

export function describeOutcome({ status, standIn, abortedBy }: HttpExchange): string {
  const answer = status === null ? 'no response' : standIn ? `${status} from the proxy` : String(status);
  if (abortedBy === null) return answer;
  return `${answer}, ${abortedBy === 'client' ? 'closed by the client' : 'the connection failed'}`;
}

export function describeExchange(exchange: HttpExchange): string {
  const { method, path, response } = exchange;
  const challenge = response?.headers['www-authenticate'];
  return `${method ?? '?'} ${path ?? '?'} → ${describeOutcome(exchange)}${challenge ? ` (${challenge})` : ''}`;
}

export function exchangeFacts({
  headMs,
  endMs,
  request,
  response,
}: HttpExchange): [name: string, value: string][] {
  const size = ({ bytes, headers: { 'content-encoding': encoding } }: HttpSide): string =>
    bytes === null ? 'unknown' : formatExactBytes(bytes) + (encoding ? ` as ${encoding}` : '');
  return [
    ['Head after', headMs === null ? 'not seen' : formatMs(headMs)],
    ['End after', endMs === null ? 'not seen' : formatMs(endMs)],
    ['Request body', size(request)],
    ['Response body', response ? size(response) : 'none seen'],
  ];
}

export function headerLines(side: HttpSide | null): [name: string, value: string][] {
  const lines = Object.entries(side?.headers ?? {}).map(([name, value]): [string, string] => [
    name,
    name === 'mcp-session-id' ? `${value} (a digest)` : value,
  ]);
  return side?.withheld.length ? [...lines, ['not stored', side.withheld.join(', ')]] : lines;
}
