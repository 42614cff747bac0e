import { useState } from 'react';
import { useCall } from '../state/use-call';

type Name = 'getRows' | 'getTimeline';

/** Asks again for as long as a body search is unfinished. The search stops when the asking does. */
export function useSearchingCall<Called extends Name>(
  name: Called,
  input: NonNullable<Parameters<typeof useCall<Called>>[1]>,
  restMs: number,
): ReturnType<typeof useCall<Called>> {
  const [unfinished, setUnfinished] = useState<unknown>();
  const answer = useCall(name, input, restMs, [unfinished]);
  const { data, loading } = answer;
  const goesOn = data && data.searching !== null && !loading && !input.query.cancelled;
  if (goesOn && data !== unfinished) setUnfinished(data);
  return answer;
}
