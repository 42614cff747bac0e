import { countOf, formatCount } from '../text/format';
import type { CheckResult, CheckState, Cut, TrialCall, TrialResult } from './check';
import { answered, FEWEST_TRIALS, type TrialCounts } from './states';

/** In a legend's order. The glyphs tell results apart without colour. */
export const TRIAL_RESULTS: Record<TrialResult, { name: string; meaning: string; glyph: string }> = {
  'right-first': { name: 'Right first', meaning: 'The model began with a right tool.', glyph: '●' },
  'wrong-turn': { name: 'Wrong turn', meaning: 'It reached a right tool after trying another.', glyph: '▲' },
  'never-right': { name: 'Never right', meaning: 'It called only other tools, or none.', glyph: '×' },
  failed: {
    name: 'Request failed',
    meaning: 'A request to the model failed or was cut short, so the run is not counted.',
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
  unsure: {
    name: 'Unsure',
    question: 'Under 3 counted runs.',
    server: 'Half of the questions or more are unsure.',
  },
  ok: { name: 'OK', question: 'Right-first runs only.', server: '90% right first or more.' },
};

export const NOT_RUN_REASONS: Record<NonNullable<TrialCall['not_run']>, string> = {
  refused: 'not known to be read-only',
  'unknown-tool': 'the server has no such tool',
  'malformed-arguments': 'its arguments were malformed',
};

export const CUTS: Record<Cut, string> = {
  'token-limit': 'the model’s reply was cut at the token limit',
  'content-filter': 'the provider’s content filter stopped the model’s reply',
  context: 'the conversation outgrew the model’s context, and the question was dropped',
};

export const CAUTIONS: readonly string[] = [
  'A state belongs to these questions, this model and this date. It is not a grade for the server.',
  'The number of runs is chosen for cost. A model that was right six times can be wrong the seventh.',
  'If one model drafted the questions and named their right tools, an OK may flatter the server.',
  'Reading the questions over weeds out bad ones. It does not make them an independent test.',
];

/** `right first in 17 of 18 runs`. */
export function describeCounts({ right_first, counted }: TrialCounts): string {
  if (counted === 0) return 'no counted runs';
  return `right first in ${formatCount(right_first)} of ${countOf(counted, 'run')}`;
}

function coveredTools({ questions }: CheckResult): Set<string> {
  return new Set(answered(questions).flatMap(({ right_tools }) => right_tools));
}

/** `covers 2 of 3 tools`. */
function describeCoverage(result: CheckResult): string {
  const { tools, groups, tools_not_called } = result;
  const named = new Set([...groups.map(({ tool }) => tool), ...tools_not_called]);
  const total = tools ? countOf(tools.length, 'tool') : `at least ${countOf(named.size, 'tool')}`;
  return `covers ${formatCount(coveredTools(result).size)} of ${total}`;
}

/** `OK: right first in 17 of 18 runs, 1 question on watch; covers 2 of 3 tools`. */
export function describeCheck(result: CheckResult): string {
  const { questions, questions_on_watch } = result;
  const failing = questions.filter(({ state }) => state === 'fail').length;
  const sure = answered(questions).length;
  const parts = [
    describeCounts(result),
    sure < questions.length &&
      `${formatCount(sure)} of ${countOf(questions.length, 'question')} answered often enough`,
    failing > 0 && `${countOf(failing, 'question')} failing`,
    questions_on_watch > 0 && `${countOf(questions_on_watch, 'question')} on watch`,
  ];
  return `${STATES[result.state].name}: ${parts.filter(Boolean).join(', ')}; ${describeCoverage(result)}`;
}

/** The tools that the state says nothing about, as far as the result names them. */
export function uncoveredTools(result: CheckResult): { name: string; why: string }[] {
  const covered = coveredTools(result);
  const asked = new Set(result.groups.map(({ tool }) => tool));
  const refused = new Set(result.tools_not_called);
  const refusals = new Map(result.tools?.map(({ name, refusal }) => [name, refusal]));
  const whyOf = (name: string): string => {
    if (refused.has(name)) return `never called: ${refusals.get(name) ?? NOT_RUN_REASONS.refused}`;
    return asked.has(name) ? 'too few counted runs' : 'no question asks for it';
  };
  return [...new Set([...refusals.keys(), ...asked, ...refused])]
    .filter((name) => !covered.has(name))
    .map((name) => ({ name, why: whyOf(name) }));
}

export const HOW_TO_MARK =
  'To check refused tools that change nothing, mark them with --read-only TOOL,TOOL and give them questions.';

function failureNotes({ questions, max_output_tokens: limit }: CheckResult): string[] {
  const counts = new Map<string, number>();
  for (const { result, cut } of questions.flatMap(({ runs }) => runs)) {
    if (result !== 'failed') continue;
    const size = cut === 'token-limit' && limit !== null ? ` of ${formatCount(limit)}` : '';
    const cause = cut ? `${CUTS[cut]}${size}` : 'a request to the model failed';
    counts.set(cause, (counts.get(cause) ?? 0) + 1);
  }
  return Array.from(counts, ([cause, count]) => `Not counted: ${countOf(count, 'run')} in which ${cause}.`);
}

/** What a reader must know before trusting the counts: missing runs, failed runs and overrides. */
export function checkNotes(result: CheckResult): string[] {
  const { questions, complete, runs_per_question, overrides } = result;
  const runs = questions.flatMap((question) => question.runs);
  const overridden = Object.keys(overrides.tools);
  const planned = countOf(questions.length * runs_per_question, 'run');
  return [
    !complete && `Unfinished: ${formatCount(runs.length)} of ${planned} made.`,
    runs_per_question < FEWEST_TRIALS &&
      `Each question was given ${countOf(runs_per_question, 'run')}, and needs ${FEWEST_TRIALS} for a state.`,
    ...failureNotes(result),
    overridden.length > 0 && `The model saw an edited description of ${overridden.join(', ')}.`,
  ].filter((note) => note !== false);
}

/** Empty if the result does not record it. */
export function describeTokenLimit({ max_output_tokens: limit }: CheckResult): string {
  return limit === null ? '' : `token limit ${formatCount(limit)}`;
}
