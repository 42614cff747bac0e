import type { ReactNode } from 'react';
import type { Growth } from '../../shared/compare/comparison';
import { formatGrowth } from '../../shared/compare/format-growth';

/** Growth is bold, shrinking is green, and neither is red: a larger reply is no failure. */
export function changeClass(difference: number): string {
  return difference > 0 ? 'grew' : difference < 0 ? 'shrank' : 'muted';
}

export function ChangeText({ growth }: { growth: Pick<Growth, 'bytes' | 'percent'> }): ReactNode {
  return <span className={changeClass(growth.bytes)}>{formatGrowth(growth)}</span>;
}
