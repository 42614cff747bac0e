import { FINDING_TITLES, type SessionFindings } from '../../shared/findings/session-findings';
import { formatCount, formatExactBytes } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { clip, paint } from './terminal';

const MAX_SHOWN = 20;
const STYLES = { failure: 'red', warning: 'yellow', saving: 'bold' } as const;

export function findingLines({ findings, notes }: SessionFindings): string[] {
  const lines = findings
    .slice(0, MAX_SHOWN)
    .flatMap(({ kind, severity, tool, text, detail, savedBytes, seq }) => {
      const facts = [
        paint(STYLES[severity], FINDING_TITLES[kind]),
        tool && revealInline(clip(tool, 48)),
        savedBytes === null ? severity : `would save ${formatExactBytes(savedBytes)}`,
        paint('dim', `frame ${seq}`),
      ];
      return [
        `  ${facts.filter(Boolean).join(' · ')}`,
        `    ${revealInline(detail ? `${text} (${detail})` : text)}`,
      ];
    });
  if (findings.length > MAX_SHOWN)
    lines.push(`  and ${formatCount(findings.length - MAX_SHOWN)} more, which show --json lists`);
  lines.push(...notes.map((note) => paint('dim', `  ${note}`)));
  return lines.length > 0 ? [paint('bold', 'Findings'), ...lines] : [];
}
