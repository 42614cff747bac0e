import type { Command } from 'commander';
import { compareSides } from '../../shared/compare/compare-sides';
import { judgeStarts } from '../../shared/compare/judge';
import { loadSide } from '../library/load-side';
import { SESSION_HELP } from '../library/resolve-session';
import { addCompareOptions, printComparison, type CompareOptions } from './compare-options';

const EXAMPLES = `
Examples:
  weighbridge compare last~1 last
  weighbridge compare baseline.json last --max-growth 10 --fail-on flags,errors --format md`;

export function register(program: Command): void {
  const command = program
    .command('compare')
    .description('Show what changed between two sessions or baselines')
    .argument('<A>', `before: a baseline file, or ${SESSION_HELP}`)
    .argument('<B>', 'after: the same');
  addCompareOptions(command)
    .addHelpText('after', EXAMPLES)
    .action(async (a: string, b: string, options: CompareOptions) => {
      const [before, after] = [await loadSide(a), await loadSide(b)];
      const limits = { maxGrowthPercent: options.maxGrowth, failOn: options.failOn ?? [] };
      await printComparison(compareSides(before, after), options, judgeStarts(before, after, limits));
    });
}
