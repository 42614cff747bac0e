import type { ReactNode } from 'react';
import { type TermName } from '../../../shared/text/glossary';
import { revealInline } from '../../../shared/text/invisible';
import { More, Term } from '../../../shared/views/parts';
import type { Column } from '../terminal';

type Tone = 'declared' | 'delivered' | 'flag' | 'failure' | 'muted';

const MAX_ROWS = 500;

export interface Figure {
  label: string;
  term?: TermName;
  value: string;
  unit?: string;
  detail: string;
  tone?: Tone;
}

export function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <section className="figures" aria-label="Headline figures">
      {figures.map(({ label, term, value, unit, detail, tone }) => (
        <div key={label}>
          <p className="label">{term ? <Term of={term}>{label}</Term> : label}</p>
          <b className={tone}>{value}</b> <span className="small muted">{unit}</span>
          <p className="small muted">{revealInline(detail)}</p>
        </div>
      ))}
    </section>
  );
}

export function Callouts({ texts, tone }: { texts: string[]; tone?: 'flag' | 'failure' }): ReactNode {
  return texts.map((text, index) => (
    <p key={index} className={tone ? `callout ${tone}` : 'callout'}>
      {revealInline(text)}
    </p>
  ));
}

/** A name that a server chose. */
export function Name({ text }: { text: string }): ReactNode {
  return <code>{revealInline(text)}</code>;
}

interface TableProps<Item> {
  columns: Column[];
  items: readonly Item[];
  cells: (item: Item) => ReactNode[];
  limit?: number;
}

export function Table<Item>({ columns, items, cells, limit = MAX_ROWS }: TableProps<Item>): ReactNode {
  const align = (index: number): string | undefined => (columns[index]?.right ? 'number' : undefined);
  return (
    <>
      <table className="table">
        <thead>
          <tr>
            {columns.map(({ title }, index) => (
              <th key={index} scope="col" className={align(index)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.slice(0, limit).map((item, row) => (
            <tr key={row}>
              {cells(item).map((cell, index) => (
                <td key={index} className={align(index)}>
                  {typeof cell === 'string' ? revealInline(cell) : cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <More count={items.length - limit} />
    </>
  );
}

export const numberColumns = (...titles: string[]): Column[] =>
  titles.map((title) => ({ title, right: true }));
