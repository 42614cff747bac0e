import { sourceOf } from '../json/outline';
import type { HttpRecord, Sender } from '../recording/records';
import { formatExactBytes, formatMs } from '../text/format';
import { Column } from './column';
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

/** A session's HTTP exchanges, in columns and in the order of their first records. Those stay in the file until they are asked for. */
export class Exchanges {
  /** With the time at which each failed, in that order. */
  readonly failed: { number: number; t: number }[] = [];
  private length = 0;
  private readonly columns = {
    number: new Column(),
    t: new Column(),
    isPost: new Column(),
    failed: new Column(),
    hasFrame: new Column(),
  };
  /** Where the lines of each one's records are. */
  private readonly lines = {
    request: { start: new Column(), length: new Column() },
    response: { start: new Column(), length: new Column() },
    last: { start: new Column(), length: new Column() },
  };
  /** Numbers count up from 1. This has the places of those that came out of turn. */
  private readonly displaced = new Map<number, number>();

  constructor(private readonly readBytes: ReadBytes) {}

  /** `start` and `end` are those of the record's line. */
  add(record: HttpRecord, start: number, end: number): void {
    const { exchange: number, t, phase } = record;
    const { isPost, failed } = this.columns;
    const place = this.placeOf(number) ?? this.append(record);
    const name = phase === 'end' || phase === 'aborted' ? 'last' : phase;
    if (name === 'last' || name === 'request' || name === 'response') {
      this.lines[name].start.set(place, start);
      this.lines[name].length.set(place, end - start);
    }
    if (failed.get(place) || !isFailure(record, isPost.get(place) === 1)) return;
    failed.set(place, 1);
    this.failed.push({ number, t });
  }

  carry(number: number): void {
    const place = this.placeOf(number);
    if (place !== undefined) this.columns.hasFrame.set(place, 1);
  }

  withoutFrames(): { number: number; t: number }[] {
    const { number, t, hasFrame } = this.columns;
    const bare: { number: number; t: number }[] = [];
    for (let place = 0; place < this.length; place++)
      if (!hasFrame.get(place)) bare.push({ number: number.get(place), t: t.get(place) });
    return bare;
  }

  get(number: number | null): HttpExchange | null {
    const place = number === null ? undefined : this.placeOf(number);
    if (place === undefined) return null;
    const [request, response, last] = Object.values(this.lines).map(({ start, length }) =>
      this.read(start.get(place), length.get(place)),
    );
    const msTo = (step?: HttpRecord): number | null =>
      step?.ms ?? (step && request ? elapsedMs(request.t, step.t) : null);
    const side = (step: HttpRecord | undefined, from: Sender): HttpSide => ({
      headers: step?.headers ?? {},
      withheld: step?.withheld ?? [],
      bytes: last?.sent?.[from] ?? null,
    });
    return {
      number: this.columns.number.get(place),
      t: this.columns.t.get(place),
      method: request?.method ?? null,
      path: request?.path ?? null,
      status: response?.status ?? null,
      standIn: response?.stand_in === true,
      failed: this.columns.failed.get(place) === 1,
      headMs: msTo(response),
      endMs: msTo(last),
      abortedBy: last?.phase === 'aborted' ? (last.by ?? 'client') : null,
      request: side(request, 'client'),
      response: response && !response.stand_in ? side(response, 'server') : null,
    };
  }

  private placeOf(number: number): number | undefined {
    const isInTurn = number >= 1 && number <= this.length && this.columns.number.get(number - 1) === number;
    return isInTurn ? number - 1 : this.displaced.get(number);
  }

  private append({ exchange: number, t, method }: HttpRecord): number {
    const place = this.length++;
    if (number !== place + 1) this.displaced.set(number, place);
    this.columns.number.set(place, number);
    this.columns.t.set(place, t);
    this.columns.isPost.set(place, method === 'POST' ? 1 : 0);
    return place;
  }

  private read(start: number, length: number): HttpRecord | undefined {
    const bytes = length > 0 ? this.readBytes(start, length) : undefined;
    return bytes?.length ? (JSON.parse(sourceOf(bytes)) as HttpRecord) : undefined;
  }
}

/** With a 405 a server only declines to offer a stream, or to end a session. */
function isFailure({ status = 0, by }: HttpRecord, isPost: boolean): boolean {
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
