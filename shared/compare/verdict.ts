import { countOf, formatCount } from '../text/format';
import type { Finding, ServerComparison } from './comparison';
import { listOf } from './findings';
import { amountOf, nameOfDeclared } from './growth';

type Compared = Pick<ServerComparison, 'findings' | 'declared' | 'tools' | 'calls'>;

const CLAUSES: [Finding['kind'], one: string, many: string][] = [
  ['call-fails', 'call now fails', 'calls now fail'],
  ['call-grew', 'call grew', 'calls grew'],
  ['call-shrank', 'call shrank', 'calls shrank'],
  ['call-recovers', 'call now succeeds', 'calls now succeed'],
  ['tool-added', 'tool was added', 'tools were added'],
  ['tool-removed', 'tool was removed', 'tools were removed'],
  ['tool-changed', 'tool changed', 'tools changed'],
];

function howMuch({ calls }: Compared, kind: Finding['kind']): string {
  const growths = (calls?.paired ?? [])
    .filter(({ change }) => `call-${change}` === kind)
    .map(({ growth }) => growth!);
  if (growths.length === 0) return '';
  const most = growths.reduce((x, y) => (Math.abs(y.percent ?? 0) > Math.abs(x.percent ?? 0) ? y : x));
  return ` by ${growths.length > 1 ? 'up to ' : ''}${amountOf(most)}`;
}

export function serverVerdict(server: Compared): string {
  const { findings, declared, tools, calls } = server;
  const clauses = CLAUSES.flatMap(([kind, one, many]) => {
    const count = findings.filter((finding) => finding.kind === kind).length;
    return count > 0 ? [countOf(count, one, many) + howMuch(server, kind)] : [];
  });
  if (findings.some(({ kind }) => kind === 'instructions-flags'))
    clauses.push(`${clauses.length > 0 ? 'the' : 'The'} instructions' flags changed`);
  const size = declared?.bytes
    ? `${nameOfDeclared(declared)} ${declared.bytes > 0 ? 'grew' : 'shrank'} by ${amountOf(declared)}`
    : '';
  if (clauses.length > 0) return `${listOf(clauses)}${size && `; the ${size}`}.`;

  const paired = calls?.paired.length ?? 0;
  const missing = [!tools && 'tool definitions', paired === 0 && 'calls'].filter((what) => what !== false);
  const limit = missing.length > 0 ? `; no ${missing.join(' or ')} could be compared` : '';
  if (size) return `The ${size}${limit}.`;
  const same = [
    tools ? countOf(tools.unchanged, 'tool') : declared !== null && 'the declared size',
    paired > 0 && countOf(paired, 'paired call'),
  ].filter((what) => what !== false);
  return same.length > 0 ? `No change in ${listOf(same)}${limit}.` : 'Nothing could be compared.';
}

export function overallVerdict(servers: ServerComparison[], unpaired: number): string {
  if (servers.length === 0) return 'Nothing could be compared: no server is on both sides.';
  const rest = unpaired > 0 ? ` ${countOf(unpaired, 'server is', 'servers are')} on one side only.` : '';
  if (servers.length === 1) return servers[0]!.verdict + rest;
  const changed = servers.filter(({ findings, declared }) => findings.length > 0 || declared?.bytes).length;
  const all = countOf(servers.length, 'server');
  if (changed > 0) return `${formatCount(changed)} of ${all} changed.${rest}`;
  const whole = servers.every(({ tools, calls }) => tools && calls);
  return `No change in ${whole ? all : `what could be compared of ${all}`}.${rest}`;
}
