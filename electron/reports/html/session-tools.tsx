import type { ReactNode } from 'react';
import type { SessionReport, ToolReport } from '../../../shared/measure/report';
import type { Budget } from '../../../shared/measure/views';
import {
  countOf,
  formatBytes,
  formatCount,
  formatExactBytes,
  formatMs,
  formatRatio,
} from '../../../shared/text/format';
import { revealInline } from '../../../shared/text/invisible';
import { Card, FlaggedText, More } from '../../../shared/views/parts';
import { DotChart, Legend, type DotRow } from './dot-chart';
import { Name, numberColumns, Table } from './parts';

const MAX_DESCRIPTIONS = 500;

const heaviestFirst = (tools: ToolReport[]): ToolReport[] =>
  tools.toSorted((a, b) => b.delivered.max - a.delivered.max || b.bytes - a.bytes);

export function DeliveryChart({ report, dots }: { report: SessionReport; dots: Budget['dots'] }): ReactNode {
  const { tools, declared, delivered } = report;
  const byTool = new Map<string, DotRow['dots']>(tools.map(({ name }) => [name, []]));
  for (const { tool, bytes, outcome } of dots) {
    if (outcome !== 'succeeded' && outcome !== 'errored') continue;
    byTool.get(tool)?.push({
      bytes,
      series: outcome === 'errored' ? 'failure' : 'delivered',
      title: formatExactBytes(bytes),
    });
  }
  const rows = heaviestFirst(tools)
    .map(({ name, delivered: { n, max } }) => ({
      name,
      note: [
        n > 0 && formatBytes(max),
        n > 0 && declared && formatRatio(max / declared.bytes),
        countOf(n, 'result'),
      ]
        .filter(Boolean)
        .join(' · '),
      dots: byTool.get(name) ?? [],
    }))
    .filter((row) => row.dots.length > 0);
  if (rows.length === 0) return null;
  return (
    <Card
      title="What each call delivered"
      aside={
        <Legend
          items={[
            ['delivered', `delivered, ${countOf(delivered.n, 'result')}`],
            ['failure', 'errored'],
          ]}
        />
      }
    >
      <DotChart
        label="The size of each tool’s results, on a log axis"
        rows={rows}
        line={
          declared ? { bytes: declared.bytes, text: `declared ${formatBytes(declared.bytes)}` } : undefined
        }
      />
    </Card>
  );
}

export function ToolTable({ tools }: { tools: ToolReport[] }): ReactNode {
  if (tools.length === 0) return null;
  return (
    <Card title={countOf(tools.length, 'tool')} aside="heaviest first">
      <Table
        columns={[
          { title: 'Tool' },
          ...numberColumns('Declared', 'Median result', 'Max', 'Median time', 'Results', 'Errored'),
        ]}
        items={heaviestFirst(tools)}
        cells={({ name, definition, bytes, delivered: { n, p50, max }, ms, outcomes: { errored } }) => [
          <Name text={name} />,
          definition ? <span className="declared">{formatExactBytes(bytes)}</span> : 'not listed',
          ...[p50, max].map((size) =>
            n > 0 ? <span className="delivered">{formatExactBytes(size)}</span> : '–',
          ),
          ms.n > 0 ? formatMs(ms.p50) : '–',
          formatCount(n),
          errored > 0 ? <span className="failure">{formatCount(errored)}</span> : '–',
        ]}
      />
    </Card>
  );
}

export function Descriptions({
  tools,
  clean,
}: {
  tools: ToolReport[];
  clean: (text: string) => string;
}): ReactNode {
  const listed = tools.filter((tool) => tool.definition).toSorted((a, b) => b.flags.length - a.flags.length);
  if (listed.length === 0) return null;
  return (
    <Card title="Descriptions" aside="flagged first">
      {listed.slice(0, MAX_DESCRIPTIONS).map(({ name, definition, flags }, index) => (
        <div key={index} className="entry">
          <h3>
            <Name text={name} />{' '}
            <span className="small flag">{[...new Set(flags.map(({ flag }) => flag))].join(' · ')}</span>
          </h3>
          {typeof definition?.description === 'string' ? (
            <FlaggedText
              text={definition.description}
              flags={flags.filter(({ where }) => where === 'description')}
              clean={clean}
            />
          ) : (
            <p className="muted">No description.</p>
          )}
          {flags
            .filter(({ where }) => where !== 'description')
            .map(({ where, text }, at) => (
              <p key={at} className="small muted">
                In <Name text={where} />: <mark>{revealInline(clean(text))}</mark>
              </p>
            ))}
        </div>
      ))}
      <More count={listed.length - MAX_DESCRIPTIONS} />
    </Card>
  );
}
