import type { CensusRow } from '../../../../shared/census/row';
import { summariseCensus } from '../../../../shared/census/summarise';
import { formatUtc, renderPage } from '../page';
import { Reconciliation } from './reconciliation';

export function censusHtml(rows: readonly CensusRow[]): string {
  const summary = summariseCensus(rows);
  return renderPage(
    { kind: 'Census', title: summary.verdict, subtitle: formatUtc(summary.measured?.to ?? '') },
    <Reconciliation summary={summary} />,
  );
}
