import type { ReactNode } from 'react';
import type { ToolSizes } from '../../../shared/compare/comparison';
import type { Spread } from '../../../shared/measure/report';
import { countOf, formatBytes, formatExactBytes, formatMs } from '../../../shared/text/format';
import { Card } from '../../../shared/views/parts';
import { DotChart, Legend, type DotRow, type Series } from './dot-chart';

function dotsOf(side: string, series: Series, delivered: Spread): DotRow['dots'] {
  if (delivered.n === 0) return [];
  return (['p50', 'max'] as const).map((point) => ({
    bytes: delivered[point],
    series,
    title: `${side}: ${point === 'p50' ? 'median' : point} ${formatExactBytes(delivered[point])}, ${countOf(delivered.n, 'result')}`,
  }));
}

function noteOf({ delivered, ms }: ToolSizes['a']): string {
  if (delivered.n === 0) return 'no results';
  return `${formatBytes(delivered.p50)}${ms.n > 0 ? `, ${formatMs(ms.p50)}` : ''}, ${countOf(delivered.n, 'result')}`;
}

export function SizesChart({ sizes }: { sizes: ToolSizes[] }): ReactNode {
  if (sizes.length === 0) return null;
  const rows = sizes.map(({ tool, a, b }) => ({
    name: tool,
    note: `${noteOf(a)} → ${noteOf(b)}`,
    dots: [...dotsOf('A', 'earlier', a.delivered), ...dotsOf('B', 'delivered', b.delivered)],
  }));
  return (
    <Card
      title="Delivered sizes"
      aside={
        <Legend
          items={[
            ['earlier', 'A'],
            ['delivered', 'B'],
          ]}
        />
      }
    >
      <DotChart label="Delivered sizes of each tool, A against B" rows={rows} />
      <p className="small muted">
        Marks are each tool’s median and maximum, whatever the arguments. The figures are medians.
      </p>
    </Card>
  );
}
