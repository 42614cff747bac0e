import { useEffect, useState } from 'react';
import type { CheckState } from '../../shared/check/check';
import type { CheckListing, CheckView } from '../../shared/ipc/check-calls';
import { bridge } from '../bridge';
import { useCall, type Answer } from '../state/use-call';

/** Rises whenever that check changes, or any check if none is named. */
function useRevision(check?: string): number {
  const [revision, setRevision] = useState(0);
  useEffect(
    () =>
      bridge.on('checkChanged', ({ id }) => {
        if (check === undefined || id === check) setRevision((last) => last + 1);
      }),
    [check],
  );
  return revision;
}

export function useCheckList(): Answer<CheckListing[]> {
  return useCall('listChecks', {}, 1000, [useRevision()]);
}

export function useCheck(id: string | undefined): Answer<CheckView> {
  return useCall('getCheck', id === undefined ? null : { id }, 200, [useRevision(id)]);
}

export interface ToolStates {
  check?: CheckListing;
  states: ReadonlyMap<string, CheckState>;
}

/** Each tool's state in the newest check of a server's own descriptions. */
export function useToolStates(label: string): ToolStates {
  const check = useCheckList().data?.find(
    (each) => each.label === label && !each.example && !each.hasOverrides,
  );
  const groups = useCheck(check?.id).data?.result.groups ?? [];
  return { check, states: new Map(groups.map(({ tool, state }) => [tool, state])) };
}
