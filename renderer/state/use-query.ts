import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { Contract } from '../../shared/ipc/contract';
import type { Invokers } from '../../shared/ipc/procedure';
import type { FrameTokens, ToolTokens } from '../../shared/tokens/estimate';
import { bridge } from '../bridge';

type Input<Name extends keyof Contract> = Parameters<Invokers<Contract>[Name]>[0];
type Output<Name extends keyof Contract> = Awaited<ReturnType<Invokers<Contract>[Name]>>;

export interface Answer<Data> {
  /** The newest answer, which belongs to an earlier input while `loading`. */
  data: Data | undefined;
  error: string | undefined;
  loading: boolean;
}

/** These go through every call of a session while rows wait, so they are repeated when the traffic pauses. */
const COSTLY_QUERIES = new Set<keyof Contract>([
  'getSessionChange',
  'getModelChange',
  'getComparison',
  'getFindings',
]);
/** Traffic that never pauses holds them back no longer than this. */
const MAX_WAIT_MS = 30_000;
const QUIET_MS = 400;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Asks main, and asks again whenever a session that the input names changes: one request at a time,
 * and at most one every `restMs`. A null input asks nothing. A change in any of `sources` asks again too.
 */
export function useQuery<Name extends keyof Contract>(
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
    let changedAt = -Infinity;
    const trafficPauses = async (): Promise<void> => {
      const deadline = performance.now() + MAX_WAIT_MS;
      while (active && performance.now() < Math.min(changedAt + QUIET_MS, deadline))
        await sleep(QUIET_MS / 4);
    };
    const refresh = async (): Promise<void> => {
      busy = true;
      while (active && outdated) {
        if (COSTLY_QUERIES.has(name)) await trafficPauses();
        if (!active) return;
        outdated = false;
        const next = await send(request).then(
          (data) => ({ key, data }),
          (error: unknown) => ({ key, error: messageOf(error) }),
        );
        if (active) setAnswer(next);
        await sleep(restMs);
      }
      busy = false;
    };
    void refresh();
    askAgain.current = () => {
      outdated = true;
      if (!busy) void refresh();
    };
    const stopListening = bridge.on('sessionChanged', ({ session }) => {
      if (!key.includes(JSON.stringify(session))) return;
      changedAt = performance.now();
      askAgain.current?.();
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

const REST_MS = 1000;

/** Undefined until they are counted, and when there is no listing. */
export function useToolTokens(session: string): ToolTokens | undefined {
  const { data, loading } = useQuery('getToolTokens', { session }, REST_MS);
  return (!loading && data) || undefined;
}

/** Undefined until they are counted, and when the frame is not stored whole. */
export function useFrameTokens(session: string, row: number | null): FrameTokens | undefined {
  const { data, loading } = useQuery('getFrameTokens', row === null ? null : { session, row }, REST_MS);
  return (!loading && data) || undefined;
}

type Name = 'getRows' | 'getTimeline';

/** Asks again for as long as a body search is unfinished. The search stops when the asking does. */
export function useSearchingQuery<Asked extends Name>(
  name: Asked,
  input: NonNullable<Parameters<typeof useQuery<Asked>>[1]>,
  restMs: number,
): ReturnType<typeof useQuery<Asked>> {
  const [unfinished, setUnfinished] = useState<unknown>();
  const answer = useQuery(name, input, restMs, [unfinished]);
  const { data, loading } = answer;
  const goesOn = data && data.searching !== null && !loading && !input.query.cancelled;
  if (goesOn && data !== unfinished) setUnfinished(data);
  return answer;
}
