import { CircleAlert, Flag as FlagIcon, Info, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { explainFlag, splitFlagged, type Flag } from '../flags/flag';
import { formatCount } from '../text/format';
import { meaningOf, type TermName } from '../text/glossary';
import { revealInline, revealInvisible } from '../text/invisible';

export function Card({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="card" aria-label={revealInline(title)}>
      <header className="card-head">
        <h2>{revealInline(title)}</h2>
        {aside && <div className="small muted">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

/** Says how many items a capped list left out. */
export function More({ count, onMore }: { count: number; onMore?: () => void }): ReactNode {
  if (count <= 0) return null;
  return onMore ? (
    <LinkButton className="muted" onClick={onMore}>
      Show more of the other {formatCount(count)}
    </LinkButton>
  ) : (
    <p className="small muted">and {formatCount(count)} more</p>
  );
}

export function LinkButton({ className = '', ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" className={`link ${className}`} {...rest} />;
}

interface TermProps {
  of: TermName;
  /** What is particular to this place. */
  also?: string;
  children?: ReactNode;
}

/** A word that explains itself on hover and on focus. A control takes `aria-description` instead. */
export function Term({ of, also = '', children = of }: TermProps): ReactNode {
  return (
    <span className="term" tabIndex={0} aria-description={`${meaningOf(of)} ${also}`.trim()}>
      {children}
    </span>
  );
}

export type Tone = 'neutral' | 'declared' | 'delivered' | 'flag' | 'failure' | 'live';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  /** Shown on hover and on focus. */
  meaning?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, title, meaning, children }: BadgeProps): ReactNode {
  return (
    <span
      className={`badge ${tone}`}
      title={title}
      aria-description={meaning}
      tabIndex={meaning ? 0 : undefined}
    >
      {Icon && <Icon />}
      {children}
    </span>
  );
}

export function SizeBar({ value, max, tone }: { value: number; max: number; tone: Tone }): ReactNode {
  return (
    <span className="size-bar" aria-hidden>
      {value > 0 && <span className={tone} style={{ width: `${Math.min(100, (100 * value) / max)}%` }} />}
    </span>
  );
}

const ICONS = { neutral: Info, flag: FlagIcon, failure: CircleAlert };

export function Callout({
  tone = 'neutral',
  children,
}: {
  tone?: keyof typeof ICONS;
  children: ReactNode;
}): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`callout ${tone}`} role={tone === 'failure' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}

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

/** A server's prose, with the words that raised each flag marked. `clean` edits it once the marks are placed. */
export function FlaggedText({
  text,
  flags,
  clean = (piece) => piece,
}: {
  text: string;
  flags: readonly Flag[];
  clean?: (piece: string) => string;
}): ReactNode {
  return (
    <p className="prose">
      {splitFlagged(text, flags).map(({ text: piece, flag }, at) =>
        flag ? (
          <mark key={at} title={`${flag}: ${explainFlag(flag)}`}>
            {revealInvisible(clean(piece))}
          </mark>
        ) : (
          revealInvisible(clean(piece))
        ),
      )}
    </p>
  );
}
