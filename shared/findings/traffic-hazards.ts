import { groupsOf } from '../collections';
import { hostOfClient, HOSTS, type Host } from '../hosts/hosts';
import type { SessionReport } from '../measure/report';
import type { RowTable } from '../measure/row-table';
import { countOf, formatBytes } from '../text/format';
import { hazard, type SessionFinding } from './session-findings';

const SDK_BUFFER_BYTES = 10 * 1024 * 1024;

/** A known host's session is held to that host's limits, and any other to all. */
export function hostsFor({ client }: SessionReport): readonly Host[] {
  const host = client?.name ? hostOfClient(client.name) : undefined;
  return host ? [host] : HOSTS;
}

/** The hazards that need no body. */
export function trafficHazards(
  report: SessionReport,
  rows: RowTable,
  hosts: readonly Host[],
): SessionFinding[] {
  const { declared, header } = report;
  const findings: SessionFinding[] = [];
  for (const { name, toolLimit } of hosts) {
    if (!declared || declared.toolCount <= toolLimit) continue;
    const text = `${countOf(declared.toolCount, 'tool')} are more than the ${toolLimit} that ${name} takes.`;
    const advice = 'Merge tools that differ by one argument, or let users choose sets of them.';
    findings.push(hazard({ kind: 'host-tool-limit', severity: 'warning', text, advice, row: declared.row }));
  }
  if (header.transport !== 'stdio') return findings;

  const strays: number[] = [];
  const huge: number[] = [];
  for (let row = 0; row < rows.length; row++) {
    if (rows.kind(row) === 'stray' && rows.from(row) === 'server') strays.push(row);
    if (rows.bytes(row) > SDK_BUFFER_BYTES) huge.push(row);
  }
  for (const group of groupsOf(huge, (row) => rows.tool(row) ?? '')) {
    const row = group.reduce((a, b) => (rows.bytes(b) > rows.bytes(a) ? b : a));
    const text = `A frame of ${formatBytes(rows.bytes(row))} is past the TypeScript SDK’s default 10 MiB buffer, which closes the connection.`;
    findings.push(
      hazard({
        kind: 'sdk-frame-limit',
        severity: 'failure',
        tool: rows.tool(row),
        count: group.length,
        text,
        row,
      }),
    );
  }
  if (strays.length > 0) {
    const count = strays.length + report.unstored.stray.frames;
    const text = `The server wrote ${countOf(count, 'line')} to stdout that cannot be read as JSON-RPC.`;
    findings.push(hazard({ kind: 'stray-output', severity: 'warning', count, text, row: strays[0]! }));
  }
  return findings;
}
