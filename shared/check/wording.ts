import { countOf, formatCount } from '../text/format';
import type { CheckResult, CheckState, RunCall, RunResult } from './check';
import type { RunCounts } from './states';

/** In a legend's order. The glyphs tell results apart without colour. */
export const RUN_RESULTS: Record<RunResult, { name: string; meaning: string; glyph: string }> = {
  'right-first': { name: 'Right first', meaning: 'The model began with a right tool.', glyph: '●' },
  'wrong-turn': { name: 'Wrong turn', meaning: 'It reached a right tool after trying another.', glyph: '▲' },
  'never-right': { name: 'Never right', meaning: 'It called only other tools, or none.', glyph: '×' },
  failed: {
    name: 'Failed',
    meaning: 'A request to the model failed, so the run is not counted.',
    glyph: '○',
  },
};

/** Worst first, with what each means for a question and for a server. */
export const STATES: Record<CheckState, { name: string; question: string; server: string }> = {
  fail: {
    name: 'Fail',
    question: 'A never-right run, or no right-first run.',
    server: 'Below 70% right first, or a failing question.',
  },
  watch: {
    name: 'Watch',
    question: 'A mix of right-first runs and wrong turns.',
    server: 'From 70% to below 90% right first.',
  },
  unsure: { name: 'Unsure', question: 'Under 3 counted runs.', server: 'Under 3 counted runs.' },
  ok: { name: 'OK', question: 'Right-first runs only.', server: '90% right first or more.' },
};

export const NOT_RUN_REASONS: Record<NonNullable<RunCall['not_run']>, string> = {
  refused: 'not known to be read-only',
  'unknown-tool': 'the server has no such tool',
  'malformed-arguments': 'its arguments were malformed',
};

export const CAUTIONS: readonly string[] = [
  'A state belongs to these questions, this model and this date. It is not a grade for the server.',
  'The number of runs is chosen for cost. A model that was right six times can be wrong the seventh.',
  'If one model drafted the questions and named their right tools, an OK may flatter the server.',
  'Reading the questions over weeds out bad ones. It does not make them an independent test.',
];

/** `right first in 17 of 18 runs`. */
export function describeCounts({ right_first, counted }: RunCounts): string {
  if (counted === 0) return 'no counted runs';
  return `right first in ${formatCount(right_first)} of ${countOf(counted, 'run')}`;
}

/** `OK: right first in 17 of 18 runs, 1 question on watch`. */
export function describeCheck(result: CheckResult): string {
  const failing = result.questions.filter(({ state }) => state === 'fail').length;
  const parts = [
    describeCounts(result),
    ...(failing > 0 ? [`${countOf(failing, 'question')} failing`] : []),
    `${countOf(result.questions_on_watch, 'question')} on watch`,
  ];
  return `${STATES[result.state].name}: ${parts.join(', ')}`;
}

/** What a reader must know before trusting the counts: missing runs, failed runs and overrides. */
export function checkNotes({ questions, complete, runs_per_question, overrides }: CheckResult): string[] {
  const runs = questions.flatMap((question) => question.runs);
  const failed = runs.filter(({ result }) => result === 'failed').length;
  const overridden = Object.keys(overrides.tools);
  const planned = countOf(questions.length * runs_per_question, 'run');
  return [
    !complete && `Unfinished: ${formatCount(runs.length)} of ${planned} made.`,
    failed > 0 && `Not counted: ${countOf(failed, 'run')} in which a request to the model failed.`,
    overridden.length > 0 && `The model saw an edited description of ${overridden.join(', ')}.`,
  ].filter((note) => note !== false);
}
