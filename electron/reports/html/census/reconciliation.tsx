import type { ReactNode } from 'react';
import { FATE_WORDING, FATES } from '../../../../shared/census/fate';
import type { CensusSummary } from '../../../../shared/census/summary';
import { countOf, formatCount } from '../../../../shared/text/format';
import { Card, numberColumns, Table } from '../parts';

export function Reconciliation({ summary }: { summary: CensusSummary }): ReactNode {
  const { attempted, started, fates, calls, toolsDeclared, toolsRefused } = summary;
  return (
    <Card
      title="What became of every server"
      aside={`${formatCount(attempted)} attempted → ${formatCount(started)} started → ${formatCount(fates.called)} called`}
    >
      <Table
        columns={[{ title: 'Outcome' }, { title: 'Meaning' }, ...numberColumns('Servers')]}
        items={[...FATES, null]}
        cells={(fate) =>
          fate
            ? [
                FATE_WORDING[fate].label,
                <span className="muted">{FATE_WORDING[fate].meaning}</span>,
                formatCount(fates[fate]),
              ]
            : [<b>Attempted</b>, '', <b>{formatCount(attempted)}</b>]
        }
      />
      <p>
        {`Of ${countOf(calls.attempted, 'call')}, ${formatCount(calls.succeeded)} succeeded, ${formatCount(calls.errored)} errored and ${formatCount(calls.timedOut)} went unanswered. `}
        {`Of ${countOf(toolsDeclared, 'declared tool')}, the safe-call rule kept ${formatCount(toolsRefused)} from automatic calls.`}
      </p>
    </Card>
  );
}
