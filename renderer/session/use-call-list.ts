import { useCallback, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { CallList, JudgedCall, ProbeDraft } from '../../shared/replay/call-list';
import type { GivenValues } from '../../shared/safety/probe-plan';
import { bridge } from '../bridge';

const TYPING_PAUSE_MS = 120;

export interface DraftCall extends JudgedCall {
  /** Its value is missing for now. It is kept out of sight, so that retyping the value keeps its place and tick. */
  isWaiting?: boolean;
}

export interface Draft extends ProbeDraft {
  calls: DraftCall[];
  /** Edited since it was last planned. */
  isStale?: boolean;
}

export interface CallListEditor {
  draft?: Draft;
  error?: string;
  isEdited: boolean;
  setCalls: (change: (calls: DraftCall[]) => DraftCall[]) => void;
  setValues: (values: GivenValues) => void;
  /** The list with the last keystroke in it, however soon after it this is asked. */
  finish: () => Promise<CallList>;
}

function withWaiting(planned: ProbeDraft, before: DraftCall[] = []): Draft {
  const fresh = new Map(planned.calls.map((call) => [call.id, call]));
  const known = new Set(before.map(({ id }) => id));
  const kept = before.map((call) => fresh.get(call.id) ?? { ...call, isWaiting: true });
  return { ...planned, calls: [...kept, ...planned.calls.filter(({ id }) => !known.has(id))] };
}

/** A copy of a server's list of calls, which is planned again after each edit. Nothing is stored. */
export function useCallList(connection: string): CallListEditor {
  const [draft, setDraft] = useState<Draft>();
  const [error, setError] = useState<string>();
  const [isEdited, setIsEdited] = useState(false);
  if (draft?.isStale && !isEdited) setIsEdited(true);
  // Each plan starts a worker, so they go one at a time.
  const planning = useRef<Promise<unknown>>(null);

  useEffect(() => {
    if (draft && !draft.isStale) return;
    let isCurrent = true;
    const plan = async (): Promise<void> => {
      if (!isCurrent) return;
      const planned = await bridge.planProbe({ connection, calls: draft?.calls, values: draft?.values });
      if (!isCurrent) return;
      setDraft((now) => (now === draft ? withWaiting(planned, draft?.calls) : now));
      setError(undefined);
    };
    const enqueue = (): void => {
      planning.current = Promise.resolve(planning.current)
        .then(plan)
        .catch((cause: unknown) => setError(messageOf(cause)));
    };
    const timer = setTimeout(enqueue, draft ? TYPING_PAUSE_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [connection, draft]);

  const setCalls = useCallback<CallListEditor['setCalls']>(
    (change) => setDraft((now) => now && { ...now, calls: change(now.calls), isStale: true }),
    [],
  );
  const setValues = useCallback<CallListEditor['setValues']>(
    (values) => setDraft((now) => now && { ...now, values: { ...now.values, ...values }, isStale: true }),
    [],
  );
  return {
    draft,
    error,
    isEdited,
    setCalls,
    setValues,
    async finish() {
      const { calls, values }: Draft =
        draft && !draft.isStale
          ? draft
          : await bridge.planProbe({ connection, calls: draft?.calls, values: draft?.values });
      return { calls: calls.filter(({ isWaiting }) => !isWaiting), values };
    },
  };
}
