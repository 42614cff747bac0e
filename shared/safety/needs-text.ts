import { InputError } from '../errors';
import { countOf, formatList } from '../text/format';
import { revealInline } from '../text/invisible';
import { TYPE_WORDS } from './given-values';
import { quoted } from './judge-arguments';
import type { GivenValues, Need, ProbePlan } from './probe-plan';

const MAX_NEEDS = 12;
const MAX_TOOLS = 3;

function needLines(needs: Need[]): string[] {
  const shown = needs.slice(0, MAX_NEEDS);
  const flags = shown.map(({ name }) => `--arg ${revealInline(name)}=…`);
  const width = Math.max(...flags.map(({ length }) => length));
  const lines = shown.map(({ type, tools }, index) => {
    const named = tools.slice(0, MAX_TOOLS).join(', ');
    const more = tools.length > MAX_TOOLS ? ` and ${tools.length - MAX_TOOLS} more` : '';
    return `  ${flags[index]!.padEnd(width)}  ${TYPE_WORDS[type]}, for ${revealInline(named)}${more}`;
  });
  return needs.length > MAX_NEEDS ? [...lines, `  and ${needs.length - MAX_NEEDS} more`] : lines;
}

/** Which values would weigh how many more tools. Empty if none would. */
export function describeNeeds({ skipped, needs }: ProbePlan): string[] {
  const waiting = new Map(skipped.flatMap(({ tool, missing }) => (missing ? [[tool, missing]] : [])));
  const open = needs
    .map((need) => ({ ...need, tools: need.tools.filter((tool) => waiting.get(tool)?.includes(need.name)) }))
    .filter(({ tools }) => tools.length > 0)
    .sort((a, b) => b.tools.length - a.tools.length);
  if (open.length === 0) return [];
  return [
    `${countOf(open.length, 'value')} would weigh ${countOf(waiting.size, 'more tool')}:`,
    ...needLines(open),
  ];
}

/** @throws InputError if one of `values` has no use, since it is then likely to be mistyped */
export function assertValuesUsed({ unused, needs }: Omit<ProbePlan, 'calls'>, values: GivenValues): void {
  const idle = unused.filter((key) => Object.hasOwn(values, key));
  if (idle.length === 0) return;
  throw new InputError(
    [
      `No tool that the safe-call rule allows needs ${formatList(idle.map(quoted))}, so no call was made.`,
      ...(needs.length > 0 ? ['They need:', ...needLines(needs)] : ['They need no values.']),
      "For an optional argument, name its tool, or all: --arg TOOL.NAME=VALUE, --arg '*.NAME=VALUE'.",
    ].join('\n'),
  );
}
