import type { Comparison, ServerComparison } from '../../shared/compare/comparison';
import { revealInline } from '../../shared/text/invisible';
import {
  andMore,
  closingNotes,
  describeSide,
  figureRows,
  LISTED,
  listedFindings,
  pairingSentence,
  serversToShow,
  serverTitle,
} from './comparison-parts';
import { clip, paint, table } from './terminal';

const COLUMNS = ['', 'A', 'B', 'CHANGE'].map((title) => ({ title }));

function serverBlocks(server: ServerComparison, titled: boolean): string[][] {
  const findings = listedFindings(server).map(({ kind, subject, text }) => {
    const words = revealInline(text);
    const name = subject && `${paint('bold', revealInline(clip(subject, 100)))} `;
    return `  ${name}${kind === 'call-fails' ? paint('red', words) : words}`;
  });
  return [
    titled ? [`${paint('bold', revealInline(serverTitle(server)))}: ${server.verdict}`] : [],
    table(COLUMNS, figureRows(server)),
    findings.length > 0 ? [paint('dim', 'FINDINGS'), ...findings, ...andMore(server.findings.length)] : [],
    pairingSentence(server),
  ];
}

/** For a terminal. The comparison's warnings are left for stderr. */
export function comparisonText(comparison: Comparison, breaches: string[] = []): string {
  const { a, b, verdict, servers } = comparison;
  const failures = breaches.slice(0, LISTED).map((breach) => `  ${revealInline(breach)}`);
  const blocks = [
    [paint('bold', verdict)],
    [`A  ${a.name} (${describeSide(a)})`, `B  ${b.name} (${describeSide(b)})`].map(revealInline),
    ...serversToShow(comparison).flatMap((server) => serverBlocks(server, servers.length > 1)),
    closingNotes(comparison).map(revealInline),
    failures.length > 0 ? [paint('red', 'FAILED'), ...failures, ...andMore(breaches.length)] : [],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
