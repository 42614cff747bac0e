import type { ReactNode } from 'react';
import { METHOD_AND_LIMITS } from '../../../../shared/census/method';
import { CENSUS } from '../../../../shared/standing/standing';
import { Card } from '../parts';

export function Method(): ReactNode {
  return (
    <Card title="Method and limits" aside="every figure is computed from census.jsonl">
      <div className="halves">
        {Object.entries(METHOD_AND_LIMITS).map(([title, points]) => (
          <div key={title} className="stack">
            <h3 className="label">{title}</h3>
            <ul>
              {points.map((point) => (
                <li key={point}>{point}</li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      <p className="entry muted">
        The method follows the{' '}
        <a href={CENSUS.source} rel="noreferrer">
          {CENSUS.name}
        </a>{' '}
        by {CENSUS.author}. Weighbridge is a separate project, and neither callwitness nor any server’s maker
        has reviewed or endorsed this report.
      </p>
    </Card>
  );
}
