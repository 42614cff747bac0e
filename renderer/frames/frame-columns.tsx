import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RowQuery } from '../../shared/filter/terms';
import { Term } from '../../shared/views/parts';

type Sort = RowQuery['sort'];
type Column = NonNullable<Sort>['by'];

/** Each click moves on: the column's natural order, its reverse, then the order on the wire. */
function nextSort(sort: Sort, by: Column): Sort {
  const startsDescending = by !== 'method';
  if (sort?.by !== by) return { by, descending: startsDescending };
  return by !== 'seq' && sort.descending === startsDescending
    ? { by, descending: !startsDescending }
    : undefined;
}

export function FrameColumns({ sort, onSort }: { sort: Sort; onSort: (sort: Sort) => void }): ReactNode {
  const sortable = (by: Column, name: string, className: string): ReactNode => (
    <button
      className={className}
      title={`Sort by ${name === '#' ? 'sequence' : name.toLowerCase()}`}
      onClick={() => onSort(nextSort(sort, by))}
    >
      {name}
      {sort?.by === by && (sort.descending ? <ChevronDown /> : <ChevronUp />)}
    </button>
  );
  return (
    <div className="frame-columns">
      {sortable('seq', '#', 'number')}
      <span className="number frame-secondary">Time</span>
      <span />
      {sortable('method', 'Message', '')}
      <span className="frame-bar" />
      {sortable('bytes', 'Size', 'number')}
      <span className="number">
        <Term of="ratio">Ratio</Term>
      </span>
      {sortable('ms', 'Took', 'number frame-secondary')}
    </div>
  );
}
