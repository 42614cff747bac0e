import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { FATE_WORDING } from '../census/fate';
import type { CensusServer } from '../census/summary';
import { formatBytes, formatCount, formatRatio } from '../text/format';
import { meaningOf, type TermName } from '../text/glossary';
import { revealInline } from '../text/invisible';
import { Card, Term } from './parts';

interface Column {
  name: string;
  tone?: string;
  term?: TermName;
  value: (server: CensusServer) => number | null;
  format: (value: number) => string;
  note?: (server: CensusServer) => ReactNode;
}

const COLUMNS: Column[] = [
  { name: 'Tools', value: (row) => (row.declaredBytes === null ? null : row.toolCount), format: formatCount },
  {
    name: 'Declared',
    term: 'declared',
    tone: 'declared',
    value: (row) => row.declaredBytes || null,
    format: formatBytes,
  },
  { name: 'Failed', tone: 'failure', value: (row) => row.failedCalls || null, format: formatCount },
  {
    name: 'Results',
    value: (row) => row.delivered.n || null,
    format: formatCount,
    note: ({ errorLike: { length } }) =>
      length > 0 && (
        <span className="flag">
          {formatCount(length)} <Term of="error-like" />
        </span>
      ),
  },
  {
    name: 'Median',
    term: 'median',
    tone: 'delivered',
    value: (row) => row.delivered.p50 || null,
    format: formatBytes,
  },
  {
    name: 'Max',
    tone: 'delivered',
    value: (row) => row.delivered.max || null,
    format: formatBytes,
    note: ({ largestTool }) => (
      <span title={revealInline(largestTool ?? '')}>{revealInline(largestTool ?? '')}</span>
    ),
  },
  {
    name: 'Max ratio',
    term: 'ratio',
    value: (row) => (row.declaredBytes && row.delivered.n > 0 ? row.delivered.max / row.declaredBytes : null),
    format: formatRatio,
  },
];

export interface Order {
  by: string;
  descending: boolean;
}

/** Servers without the figure come last in either direction. */
function sorted(servers: CensusServer[], order: Order | null): CensusServer[] {
  if (!order) return servers;
  const sign = order.descending ? -1 : 1;
  const value = COLUMNS.find(({ name }) => name === order.by)?.value;
  return servers.toSorted((a, b) => {
    if (!value) return sign * a.server.localeCompare(b.server);
    const [first, second] = [value(a), value(b)];
    return first === null || second === null
      ? Number(first === null) - Number(second === null)
      : sign * (first - second);
  });
}

export type NameOfServer = (server: CensusServer) => ReactNode;

interface CensusTableProps {
  servers: CensusServer[];
  nameOf: NameOfServer;
  order: Order | null;
  onOrder?: (order: Order) => void;
  /** Servers that have no row yet, each with what it is doing. */
  pending?: { server: string; status: ReactNode }[];
}

/** Each cell's `data-value` is what a static page sorts by. */
export function CensusTable({ servers, nameOf, order, onOrder, pending = [] }: CensusTableProps): ReactNode {
  const heading = (by: string, isNumber: boolean, term?: TermName): ReactNode => {
    const descending = order?.by === by ? order.descending : undefined;
    return (
      <th
        key={by}
        className={isNumber ? 'number' : ''}
        aria-sort={descending === undefined ? undefined : descending ? 'descending' : 'ascending'}
      >
        {onOrder ? (
          <button
            aria-description={term && meaningOf(term)}
            onClick={() => onOrder({ by, descending: descending === undefined ? isNumber : !descending })}
          >
            {by}
            {descending !== undefined && (descending ? <ArrowDown /> : <ArrowUp />)}
          </button>
        ) : term ? (
          <Term of={term}>{by}</Term>
        ) : (
          by
        )}
      </th>
    );
  };
  return (
    <Card title="Servers" aside="Results, median and max are of the successful calls">
      <table className="table census-table" aria-label="Servers">
        <thead>
          <tr>
            {heading('Server', false)}
            {COLUMNS.map(({ name, term }) => heading(name, true, term))}
          </tr>
        </thead>
        <tbody>
          {sorted(servers, order).map((server, index) => (
            <MeasuredRow key={index} server={server} nameOf={nameOf} />
          ))}
          {pending.map(({ server, status }) => (
            <tr key={server} className="muted">
              <td className="truncate">{revealInline(server)}</td>
              <td colSpan={COLUMNS.length}>
                <p className="row census-status small">{status}</p>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function MeasuredRow({ server, nameOf }: { server: CensusServer; nameOf: NameOfServer }): ReactNode {
  const figures =
    server.fate === 'called' ? COLUMNS : server.declaredBytes === null ? [] : COLUMNS.slice(0, 3);
  return (
    <tr>
      <td data-value={revealInline(server.server)}>{nameOf(server)}</td>
      {figures.map(({ name, tone = '', value, format, note }) => {
        const figure = value(server);
        return (
          <td
            key={name}
            data-value={figure ?? undefined}
            className={`number ${figure === null ? 'muted' : tone}`}
          >
            {figure === null ? '–' : format(figure)}
            {note && <p className="small muted truncate">{note(server)}</p>}
          </td>
        );
      })}
      {server.fate !== 'called' && (
        <td
          colSpan={COLUMNS.length - figures.length}
          className={`number small ${server.fate === 'never-answered' ? 'failure' : 'muted'}`}
          title={revealInline(server.error ?? '')}
        >
          {FATE_WORDING[server.fate].label}
        </td>
      )}
    </tr>
  );
}
