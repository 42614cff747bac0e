import { anatomyCalls } from '../../shared/ipc/anatomy-calls';
import type { Handlers } from '../../shared/ipc/call';
import { compareCalls } from '../../shared/ipc/compare-calls';
import { formCalls } from '../../shared/ipc/form-calls';
import { offerQuestions } from '../../shared/ipc/offer-calls';
import { sessionCalls } from '../../shared/ipc/session-calls';
import type { Services } from './services';

const forwarded = { ...sessionCalls, ...compareCalls, ...offerQuestions, ...formCalls, ...anatomyCalls };
type SessionHandlers = Handlers<typeof forwarded>;

/** The library's worker answers each of these under the same name. */
export function sessionHandlers({ library }: Services): SessionHandlers {
  const names = Object.keys(forwarded) as (keyof SessionHandlers)[];
  return Object.fromEntries(
    names.map((name) => [name, (input: never) => library.call(name, input)]),
  ) as SessionHandlers;
}
