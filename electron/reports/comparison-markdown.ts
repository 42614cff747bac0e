import type { Comparison, ServerComparison, ToolChange } from '../../shared/compare/comparison';
import { lineDiff } from '../../shared/compare/text-diff';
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
import { clip } from './terminal';

/** GitHub takes 65,536 characters in a comment. */
const MAX_DIFF_LINES = 300;
const MAX_LINE = 400;

function fenceFor(text: string, shortest: number): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** Escapes would not do: GitHub links mentions, issue numbers and addresses everywhere but in code. */
function code(untrusted: string): string {
  const text = revealInline(clip(untrusted, MAX_LINE));
  const fence = fenceFor(text, 1);
  const padding = /^[` ]|[` ]$|^$/.test(text) ? ' ' : '';
  return fence + padding + text + padding + fence;
}

/** A sentence that may quote a server stays prose only if nothing in it can be markup or a link. */
function sentence(text: string): string {
  const isPlain =
    /^[A-Za-z][A-Za-z0-9 ,.:;%()+−"-]*$/.test(text) && !/[.:][A-Za-z+-]|GH-\d|[0-9a-f]{7}/i.test(text);
  return isPlain ? text : code(text);
}

const bullets = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');

function diffLines({ name, fields }: ToolChange): string[] {
  return fields.flatMap(({ field, a, b }) => [
    `@@ ${name}: ${field} @@`,
    ...lineDiff(a ?? '', b ?? '').flatMap((row) => {
      if ('skipped' in row) return ['  …'];
      if (!row.changed) return [`  ${row.a}`];
      return [
        ...(a === null || row.a === null ? [] : [`- ${row.a}`]),
        ...(b === null || row.b === null ? [] : [`+ ${row.b}`]),
      ];
    }),
  ]);
}

function definitionDiffs({ tools }: ServerComparison): string {
  const lines = tools?.changes.flatMap(diffLines) ?? [];
  if (lines.length === 0) return '';
  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => revealInline(clip(line, MAX_LINE)));
  if (lines.length > MAX_DIFF_LINES) shown.push('… --format html shows the rest.');
  const body = shown.join('\n');
  const fence = fenceFor(body, 3);
  return `<details><summary>Changes to definitions</summary>\n\n${fence}diff\n${body}\n${fence}\n\n</details>`;
}

/** The table holds figures alone, so no name can break it. */
function serverBlocks(server: ServerComparison, titled: boolean): string[] {
  const rows = [['', 'A', 'B', 'Change'], ['---', '---', '---', '---'], ...figureRows(server)];
  const findings = listedFindings(server).map(
    ({ subject, text }) => (subject && `${code(subject)} `) + sentence(text),
  );
  return [
    titled ? `#### ${code(serverTitle(server))}\n\n${server.verdict}` : '',
    rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n'),
    bullets([...findings, ...andMore(server.findings.length)]),
    ...pairingSentence(server),
    definitionDiffs(server),
  ];
}

/** For a comment on a pull request. */
export function comparisonMarkdown(comparison: Comparison, breaches: string[] = []): string {
  const { a, b, verdict, servers, warnings } = comparison;
  const blocks = [
    `### ${verdict}`,
    `A is ${code(a.name)} (${sentence(describeSide(a))}). B is ${code(b.name)} (${sentence(describeSide(b))}).`,
    breaches.length > 0
      ? `**Failed**\n\n${bullets([...breaches.slice(0, LISTED).map(code), ...andMore(breaches.length)])}`
      : '',
    ...serversToShow(comparison).flatMap((server) => serverBlocks(server, servers.length > 1)),
    ...[...warnings, ...closingNotes(comparison)].map((note) => `> ${sentence(note)}`),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
