import type { ReactNode } from 'react';
import {
  CENSUS_CAVEAT,
  CENSUS_CREDIT,
  CENSUS_POINTS,
  describePlace,
  describePublished,
  MEASURE_NAMES,
  MEASURES,
  type Standing,
} from '../../../shared/standing/standing';
import { formatBytes } from '../../../shared/text/format';
import { Card } from '../../../shared/views/parts';
import { DotChart, Legend, type DotRow } from './dot-chart';

export function StandingCard({ standing }: { standing: Standing }): ReactNode {
  const rows = MEASURES.flatMap((measure): DotRow[] => {
    const rank = standing[measure];
    if (!rank) return [];
    const dots: DotRow['dots'] = CENSUS_POINTS[measure].map(({ package: name, bytes }) => ({
      bytes,
      series: 'others',
      title: `${name}: ${formatBytes(bytes)}`,
    }));
    dots.push({
      bytes: rank.bytes,
      series: measure === 'declared' ? 'declared' : 'delivered',
      title: `This server: ${formatBytes(rank.bytes)}`,
    });
    return [
      { name: MEASURE_NAMES[measure], note: `${formatBytes(rank.bytes)} · ${describePlace(rank)}`, dots },
    ];
  });
  if (rows.length === 0) return null;
  return (
    <Card
      title="Among the servers of the published census"
      aside={
        <Legend
          items={[
            ['others', 'a published server'],
            ['declared', 'declared here'],
            ['delivered', 'delivered here'],
          ]}
        />
      }
    >
      <DotChart label="This server among those of the census" rows={rows} />
      {standing.published && <p>As published: {describePublished(standing.published)}.</p>}
      <p className="small muted">
        {CENSUS_CREDIT} {CENSUS_CAVEAT}
      </p>
    </Card>
  );
}
