import type { ReactNode } from 'react';

/** A platform that carries a small declared load and a large delivered one. */
export function Logo({ size }: { size: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 24 24" aria-hidden>
      <rect x="3" y="10" width="5" height="5" rx="1.2" fill="var(--declared)" />
      <rect x="9.5" y="3.5" width="11.5" height="11.5" rx="2" fill="var(--delivered-mark)" />
      <path d="M3.2 16.5h17.6L24 21H0z" fill="var(--text)" />
    </svg>
  );
}
