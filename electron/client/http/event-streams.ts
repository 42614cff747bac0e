import { setTimeout as sleep } from 'node:timers/promises';
import type { SseEvent } from '../../proxy/http/sse-parser';
import { within } from '../../proxy/within';
import { isHtml, isSuccess, type HttpRequest, type Outcome, type Requester } from './requester';

const DEFAULT_RETRY_MS = 1000;
const RETRY_RANGE_MS = [50, 60_000] as const;
const MAX_FRUITLESS_ATTEMPTS = 3;
const ENDPOINT_PATIENCE_MS = 10_000;

/** A legacy event stream, which a GET can take up again where it broke off. */
export class ResumableStream {
  lastEventId: string | undefined;
  private retryMs = DEFAULT_RETRY_MS;
  private events = 0;

  readonly onEvent = ({ id, retry }: SseEvent): void => {
    this.events++;
    if (id !== undefined) this.lastEventId = id || undefined;
    if (retry !== undefined) this.retryMs = Math.min(Math.max(retry, RETRY_RANGE_MS[0]), RETRY_RANGE_MS[1]);
  };

  /**
   * Reconnects until `signal` aborts, the server refuses, or several attempts in a row break or bring nothing.
   * Resolves with the last status.
   */
  async follow(
    requester: Requester,
    request: Pick<HttpRequest, 'headers' | 'onMessage'>,
    signal: AbortSignal,
  ): Promise<number> {
    let status = 0;
    if (this.lastEventId !== undefined) await this.pause(signal);
    for (let fruitless = 0; fruitless < MAX_FRUITLESS_ATTEMPTS && !signal.aborted;) {
      const [eventsBefore, start] = [this.events, performance.now()];
      const headers = {
        ...request.headers,
        accept: 'text/event-stream',
        ...(this.lastEventId !== undefined && { 'last-event-id': this.lastEventId }),
      };
      const outcome = await requester.send({
        ...request,
        method: 'GET',
        headers,
        signal,
        onEvent: this.onEvent,
      });
      status = outcome.status;
      if (status !== 0 && (!isSuccess(status) || isHtml(outcome))) break;
      // A gateway may close a quiet stream every so often.
      const stayedOpen = outcome.status !== 0 && performance.now() - start > DEFAULT_RETRY_MS;
      fruitless = this.events > eventsBefore || stayedOpen ? 0 : fruitless + 1;
      await this.pause(signal);
    }
    return status;
  }

  private pause(signal: AbortSignal): Promise<void> {
    return sleep(this.retryMs, undefined, { signal }).catch(() => undefined);
  }
}

/** Opens the stream of the old HTTP+SSE transport. `endpoint` is where to post, if the server names one. */
export async function openOldStream(
  requester: Requester,
  onMessage: (bytes: Buffer) => void,
  signal: AbortSignal,
): Promise<{ endpoint?: URL; ended: Promise<Outcome> }> {
  let endpoint: URL | undefined;
  let markNamed!: () => void;
  const named = new Promise<void>((resolve) => (markNamed = resolve));
  const ended = requester.send({
    method: 'GET',
    headers: { accept: 'text/event-stream' },
    signal,
    onMessage,
    onEvent({ type, data }) {
      if (type !== 'endpoint' || !URL.canParse(String(data), requester.url.href)) return;
      endpoint ??= new URL(String(data), requester.url);
      markNamed();
    },
  });
  await within(ENDPOINT_PATIENCE_MS, Promise.race([named, ended]));
  return { endpoint, ended };
}
