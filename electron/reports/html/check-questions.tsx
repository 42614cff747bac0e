import type { ReactNode } from 'react';
import { questionsOfGroup } from '../../../shared/check/assemble-check';
import type {
  CheckedQuestion,
  CheckResult,
  Trial,
  TrialCall,
  TrialResult,
} from '../../../shared/check/check';
import { countTrials, worstFirst } from '../../../shared/check/states';
import { describeCounts, NOT_RUN_REASONS, TRIAL_RESULTS } from '../../../shared/check/wording';
import { clip, countOf, formatExactBytes, formatMs } from '../../../shared/text/format';
import { revealInline, revealInvisible } from '../../../shared/text/invisible';
import { StateBadge } from '../../../shared/views/check';
import { Name, Table } from './parts';

const MAX_ARGUMENTS = 2000;

const SHAPES: Record<TrialResult, ReactNode> = {
  'right-first': <circle cx={10} cy={10} r={4.5} fill="currentColor" />,
  'wrong-turn': <path d="M10 5l5.5 9.5h-11z" fill="currentColor" />,
  'never-right': <path d="M6 6l8 8m0-8l-8 8" stroke="currentColor" strokeWidth={2} />,
  failed: <circle cx={10} cy={10} r={4} fill="none" stroke="currentColor" strokeWidth={1.5} />,
};

export function TrialCell({ result }: { result: TrialResult }): ReactNode {
  return (
    <svg className={`cell ${result}`} viewBox="0 0 20 20" role="img">
      <title>{TRIAL_RESULTS[result].name}</title>
      {SHAPES[result]}
    </svg>
  );
}

export function Groups({ groups, questions }: CheckResult): ReactNode {
  return worstFirst(groups).map(({ tool, state }) => {
    const members = questionsOfGroup(questions, tool);
    return (
      <section key={tool} className="card">
        <header className="card-head">
          <h2>
            <StateBadge state={state} /> <Name text={tool} />
          </h2>
          <p className="small muted">{describeCounts(countTrials(members.flatMap(({ runs }) => runs)))}</p>
        </header>
        {members.map((question, index) => (
          <QuestionRow key={index} {...question} />
        ))}
      </section>
    );
  });
}

function QuestionRow({
  text,
  state,
  right_tools,
  runs,
  median_seconds,
  median_calls,
}: CheckedQuestion): ReactNode {
  const medians =
    median_seconds === null || median_calls === null
      ? 'no runs'
      : `median ${formatMs(median_seconds * 1000)}, ${median_calls} ${median_calls === 1 ? 'call' : 'calls'}, of ${countOf(countTrials(runs).counted, 'run')}`;
  return (
    <details className="question entry">
      <summary>
        <StateBadge state={state} />
        <span>
          {revealInvisible(text)}
          {right_tools.length > 1 && (
            <span className="small muted"> Right: {revealInline(right_tools.join(' or '))}</span>
          )}
        </span>
        <span className="cells">
          {runs.map(({ result }, index) => (
            <TrialCell key={index} result={result} />
          ))}
        </span>
        <span className="small muted number">{medians}</span>
      </summary>
      {runs.map((run, index) => (
        <TrialDetails key={index} run={run} number={index + 1} />
      ))}
    </details>
  );
}

function replyOf({ executed, returned_bytes, not_run }: TrialCall): string {
  if (!executed) return not_run ? `not run: ${NOT_RUN_REASONS[not_run]}` : 'not run';
  return returned_bytes === null ? 'no reply' : formatExactBytes(returned_bytes);
}

function argumentsOf({ arguments: given }: TrialCall): string {
  return clip(typeof given === 'string' ? given : JSON.stringify(given ?? {}), MAX_ARGUMENTS);
}

function TrialDetails({ run, number }: { run: Trial; number: number }): ReactNode {
  const { result, seconds, calls, answer, error } = run;
  return (
    <details className="run">
      <summary>
        <TrialCell result={result} /> <b>Trial {number}</b> {TRIAL_RESULTS[result].name}{' '}
        <span className="muted">
          · {formatMs(seconds * 1000)}, {countOf(calls.length, 'call')}
        </span>
      </summary>
      <div className="stack">
        {calls.length > 0 && (
          <Table
            columns={[{ title: 'Tool' }, { title: 'Arguments' }, { title: 'Reply', right: true }]}
            items={calls}
            cells={(call) => [<Name text={call.tool} />, <Name text={argumentsOf(call)} />, replyOf(call)]}
          />
        )}
        {error && <p className="failure">{revealInvisible(error)}</p>}
        <p className="label">Answer</p>
        <p className={answer ? 'prose' : 'muted'}>{revealInvisible(answer) || 'None.'}</p>
      </div>
    </details>
  );
}
