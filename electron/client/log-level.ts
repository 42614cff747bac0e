import { describeError } from '../../shared/protocol/messages';
import { within } from '../proxy/within';
import type { Channel } from './channel';

/** A server that never answers this may still list its tools. */
const PATIENCE_MS = 3000;

/** Tells a legacy server the chosen level, and the log what came of it. A modern request carries its own. */
export async function announceLogLevel(channel: Channel): Promise<void> {
  const { wire, responder, modernVersion } = channel;
  const level = responder.offer.logLevel;
  if (!level) {
    const when = modernVersion ? '' : ' The server keeps the last one until it restarts.';
    return wire.note('info', `No log level is asked for now.${when}`);
  }
  if (modernVersion) return wire.note('info', `Each request now asks for log messages from ${level} up.`);
  if (!channel.declares('logging'))
    return wire.note('warning', `The log level ${level} was not sent: the server does not declare logging.`);

  const asking = channel.request('logging/setLevel', { level: JSON.stringify(level) }).then((answer) => {
    if (typeof answer === 'string') return;
    if (answer.isError)
      wire.note('warning', `The server refused the log level ${level}: ${describeError(answer)}.`);
    else wire.note('info', `The server agreed to send log messages from ${level} up.`);
  });
  await within(PATIENCE_MS, asking);
}
