import { Option, type Command } from 'commander';
import type { Comparison } from '../../shared/compare/comparison';
import { FAIL_ON, judgeComparison, type FailOn } from '../../shared/compare/judge';
import { FailureError, InputError } from '../../shared/errors';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { COMPARISON_FORMATS, formatComparison, type ComparisonFormat } from '../reports/format-comparison';
import { print, warn } from '../reports/terminal';

export interface CompareOptions {
  maxGrowth?: number;
  failOn?: FailOn[];
  format?: ComparisonFormat;
  json?: boolean;
}

function parsePercent(text: string): number {
  if (/^\d+(?:\.\d+)?%?$/.test(text)) return parseFloat(text);
  throw new InputError(`--max-growth takes a percentage from 0, such as 10, not "${text}".`);
}

function parseFailOn(text: string, earlier: FailOn[] = []): FailOn[] {
  const named = text.split(',').map((word) => {
    const known = FAIL_ON.find((name) => name === word.trim());
    if (!known)
      throw new InputError(`--fail-on takes ${FAIL_ON.join(', ')}, joined by commas, not "${word}".`);
    return known;
  });
  return [...earlier, ...named];
}

export function addCompareOptions(command: Command, defaults: { maxGrowth?: number } = {}): Command {
  return command
    .option(
      '--max-growth <PERCENT>',
      'exit 1 if the declared size or a paired call grew by more',
      parsePercent,
      defaults.maxGrowth,
    )
    .option(
      '--fail-on <LIST>',
      'exit 1 on tools (a definition changed), flags (a new one) or errors (a paired call now fails)',
      parseFailOn,
    )
    .addOption(
      new Option('--format <FORMAT>', 'how to print it; md suits a pull request').choices(COMPARISON_FORMATS),
    )
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'));
}

function uncheckedLimits({ servers }: Comparison, failOn: FailOn[]): string[] {
  const blind = servers.filter(({ tools }) => !tools).length;
  const asked = failOn.filter((name) => name !== 'errors');
  if (blind === 0 || asked.length === 0) return [];
  return [
    `--fail-on ${asked.join(',')} was not checked for ${countOf(blind, 'server')}: it needs definitions on both sides.`,
  ];
}

/**
 * Judges and prints a comparison. `ownBreaches` are those that the command found itself.
 * @throws FailureError after printing, if there is any breach
 */
export async function printComparison(
  comparison: Comparison,
  { maxGrowth, failOn = [], format = 'text', json }: CompareOptions,
  ownBreaches: string[] = [],
): Promise<void> {
  const breaches = [...ownBreaches, ...judgeComparison(comparison, { maxGrowthPercent: maxGrowth, failOn })];
  const warnings = [...comparison.warnings, ...uncheckedLimits(comparison, failOn)];
  await print(await formatComparison({ ...comparison, warnings }, json ? 'json' : format, breaches));
  warn(warnings.map(revealInline));
  if (breaches.length === 0) return;
  const others =
    breaches.length > 1
      ? ` The report has ${countOf(breaches.length - 1, 'more breach', 'more breaches')}.`
      : '';
  throw new FailureError(revealInline(breaches[0]!) + others);
}
