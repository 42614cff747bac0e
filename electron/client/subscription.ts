import { setTimeout as sleep } from 'node:timers/promises';
import { parseBody } from '../../shared/protocol/messages';
import type { Channel } from './channel';

const NOTIFICATIONS = '{"toolsListChanged":true,"resourcesListChanged":true,"promptsListChanged":true}';
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
const MAX_FRUITLESS_ATTEMPTS = 10;
/** The server does not know the request, or will not take it. */
const REFUSALS: unknown[] = [-32600, -32601, -32602, -32020, -32021, -32022];

/**
 * Asks a modern server to announce changes to its lists, and again whenever that breaks off.
 * What changed in between was never announced, so `onReopened` must list again.
 */
export async function keepSubscribed(channel: Channel, onReopened: () => void): Promise<void> {
  let [attempts, fruitless] = [0, 0];
  channel.onNotification(({ method }) => {
    if (method !== 'notifications/subscriptions/acknowledged') return;
    fruitless = 0;
    if (attempts > 1) onReopened();
  });
  for (
    let pauseMs = FIRST_PAUSE_MS;
    fruitless++ < MAX_FRUITLESS_ATTEMPTS;
    pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)
  ) {
    const start = performance.now();
    attempts++;
    // It stays unanswered for as long as it is active.
    const answer = await channel.request('subscriptions/listen', { notifications: NOTIFICATIONS });
    // A result is the server's own way of ending it.
    if (typeof answer === 'string' || !answer.isError || REFUSALS.includes(parseBody(answer).code)) return;
    if (performance.now() - start > LONGEST_PAUSE_MS) pauseMs = FIRST_PAUSE_MS;
    await sleep(pauseMs, undefined, { ref: false });
  }
  channel.wire.note('warning', 'subscriptions/listen keeps failing, so changes to the lists will not show.');
}
