import type { Handlers } from '../../shared/ipc/call';
import { sessionCalls } from '../../shared/ipc/session-calls';
import type { Services } from './services';

type SessionHandlers = Handlers<typeof sessionCalls>;

/** The library's worker answers each of these under the same name. */
export function sessionHandlers({ library }: Services): SessionHandlers {
  const names = Object.keys(sessionCalls) as (keyof SessionHandlers)[];
  return Object.fromEntries(
    names.map((name) => [name, (input: never) => library.call(name, input)]),
  ) as SessionHandlers;
}
