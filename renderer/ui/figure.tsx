import type { ReactNode } from 'react';
import type { TermName } from '../../shared/text/glossary';
import { Term, type Tone } from '../../shared/views/parts';

interface FigureProps {
  name: string;
  term?: TermName;
  tone?: Tone;
  partial?: boolean;
  value: ReactNode;
  children: ReactNode;
}

export function Figure({ name, term, tone = 'neutral', partial, value, children }: FigureProps): ReactNode {
  return (
    <section className="figure" aria-label={name}>
      <h2>
        {term ? <Term of={term}>{name}</Term> : name}
        {partial && (
          <>
            {' · '}
            <Term of="partial" />
          </>
        )}
      </h2>
      <p className={`figure-value ${tone}`}>{value}</p>
      <p className="figure-basis muted">{children}</p>
    </section>
  );
}

export function Absent({ children }: { children: string }): ReactNode {
  return <span className="figure-absent">{children}</span>;
}

export function MedianAndMax({ p50, max }: { p50: string | false; max: ReactNode }): ReactNode {
  return (
    <>
      <span>
        {max} <small>max</small>
      </span>{' '}
      {p50 && (
        <span className="figure-second">
          {p50}{' '}
          <small>
            <Term of="median" />
          </small>
        </span>
      )}
    </>
  );
}
