import type { ReactNode } from 'react';
import type { Tone } from './badge';

export function SizeBar({ value, max, tone }: { value: number; max: number; tone: Tone }): ReactNode {
  return (
    <span className="size-bar" aria-hidden>
      {value > 0 && <span className={tone} style={{ width: `${Math.min(100, (100 * value) / max)}%` }} />}
    </span>
  );
}
