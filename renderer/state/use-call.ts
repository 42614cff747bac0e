import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { Callers } from '../../shared/ipc/call';
import type { Calls } from '../../shared/ipc/contract';
import { bridge } from '../bridge';

type Input<Name extends keyof Calls> = Parameters<Callers<Calls>[Name]>[0];
type Output<Name extends keyof Calls> = Awaited<ReturnType<Callers<Calls>[Name]>>;

export interface Answer<Data> {
  /** The newest answer, which belongs to an earlier input while `loading`. */
  data: Data | undefined;
  error: string | undefined;
  loading: boolean;
}

/**
 * Asks main, and asks again whenever a session that the input names changes: one request at a time,
 * and at most one every `restMs`. A null input asks nothing. A change in any of `sources` asks again too.
 */
export function useCall<Name extends keyof Calls>(
  name: Name,
  input: Input<Name> | null,
  restMs = 100,
  sources: unknown[] = [],
): Answer<Output<Name>> {
  const key = JSON.stringify(input);
  const [answer, setAnswer] = useState<{ key?: string; data?: Output<Name>; error?: string }>({});
  const askAgain = useRef<() => void>(null);

  // Declared first, so that it does nothing in the render that asks for the first time.
  // eslint-disable-next-line react-hooks/exhaustive-deps -- The caller names what its answer depends on.
  useEffect(() => askAgain.current?.(), sources);

  useEffect(() => {
    const request: unknown = JSON.parse(key);
    if (request === null) return;
    const send = bridge[name] as (request: unknown) => Promise<Output<Name>>;
    let [active, busy, outdated] = [true, false, true];
    const refresh = async (): Promise<void> => {
      busy = true;
      while (active && outdated) {
        outdated = false;
        const next = await send(request).then(
          (data) => ({ key, data }),
          (error: unknown) => ({ key, error: messageOf(error) }),
        );
        if (active) setAnswer(next);
        await new Promise((resolve) => setTimeout(resolve, restMs));
      }
      busy = false;
    };
    void refresh();
    askAgain.current = () => {
      outdated = true;
      if (!busy) void refresh();
    };
    const stopListening = bridge.on('sessionChanged', ({ session }) => {
      if (key.includes(JSON.stringify(session))) askAgain.current?.();
    });
    return () => {
      active = false;
      askAgain.current = null;
      stopListening();
    };
  }, [name, key, restMs]);

  if (input === null) return { data: undefined, error: undefined, loading: false };
  return { data: answer.data, error: answer.error, loading: answer.key !== key };
}
