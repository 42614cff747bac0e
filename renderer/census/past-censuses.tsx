import type { ReactNode } from 'react';
import { countOf, formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { showCensus, useCensus } from '../state/census';
import { useCall } from '../state/use-call';
import { Badge } from '../ui/badge';
import { LinkButton } from '../ui/button';

export function PastCensuses(): ReactNode {
  const running = useCensus((state) => state.running);
  const { data: listings = [] } = useCall('listCensuses', {}, 500, [running?.rows]);
  if (listings.length === 0) return null;
  return (
    <section className="card" aria-label="Past censuses">
      <h2>Past censuses</h2>
      <table className="table">
        <tbody>
          {listings.map(({ census, name, measured, planned }) => {
            const isPartial = planned !== null && measured < planned;
            return (
              <tr key={census}>
                <td>
                  <p className="row">
                    <LinkButton className="truncate" onClick={() => showCensus(census)}>
                      {revealInline(name)}
                    </LinkButton>
                    {running?.census === census ? (
                      <Badge tone="live">running</Badge>
                    ) : (
                      isPartial && <Badge>unfinished</Badge>
                    )}
                  </p>
                </td>
                <td className="number muted">
                  {isPartial
                    ? `${formatCount(measured)} of ${countOf(planned, 'server')}`
                    : countOf(measured, 'server')}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
