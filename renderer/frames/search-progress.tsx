import type { ReactNode } from 'react';
import { LinkButton } from '../ui/button';
import { Spinner } from '../ui/empty-state';

interface SearchProgressProps {
  /** Of the frames, from 0 to 1. */
  share: number;
  cancelled: boolean;
  onChange: (cancelled: boolean) => void;
}

/** The button sits at the far edge, where the growing counts do not move it. */
export function SearchProgress({ share, cancelled, onChange }: SearchProgressProps): ReactNode {
  return (
    <>
      <span className="grow" />
      {!cancelled && <Spinner />}
      <span className="truncate">
        {cancelled ? 'Search stopped at' : 'Searching…'} {Math.floor(100 * share)}%
      </span>
      <LinkButton onClick={() => onChange(!cancelled)}>{cancelled ? 'Resume' : 'Cancel'}</LinkButton>
    </>
  );
}
