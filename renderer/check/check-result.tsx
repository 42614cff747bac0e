import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CheckResult } from '../../shared/check/check';
import type { CheckView } from '../../shared/check/setup';
import { checkNotes, describeCheck, describeTokenLimit, uncoveredTools } from '../../shared/check/wording';
import { formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { ChoiceMatrix } from '../../shared/views/check';
import { Callout } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { Button } from '../ui/button';
import { Awaiting } from '../ui/empty-state';
import { attempt } from '../ui/notices';
import { formatDateTime } from '../ui/time';
import { CheckFailure } from './check-failure';
import { QuestionGroups } from './question-groups';
import { connectionFor, useCheck } from './use-checks';

export function CheckResultView({ id, example }: { id: string; example: boolean }): ReactNode {
  const { data: view, error } = useCheck(id);
  if (!view) return <Awaiting what="the check" error={error} />;
  const { result } = view;
  // The progress bar says how far it has got.
  const notes = checkNotes({ ...result, complete: true });
  return (
    <div className="scroll" tabIndex={0}>
      <div className="page check-page">
        {example && (
          <Callout>
            <strong>This is an example</strong>: a real check of the demo server with a small local model. A
            check asks a model questions, gives it only your server’s tools, and sees whether it calls the
            right one first. For your own, choose <strong>New check</strong> and a model: Anthropic’s with an
            API key, or one on this computer through Ollama, LM Studio or llama.cpp, which needs no account.
          </Callout>
        )}
        <div>
          <h2 className="verdict">{describeCheck(result)}</h2>
          <Provenance result={result} />
        </div>
        <CheckProgress id={id} view={view} />
        {notes.length > 0 && <Callout tone="flag">{revealInline(notes.join(' '))}</Callout>}
        <QuestionGroups id={id} result={result} canEdit={!example && !view.running} />
        <ChoiceMatrix result={result} />
        <UncoveredTools result={result} />
        <section className="card" aria-label="Cautions">
          <ul className="muted cautions">
            {result.cautions.map((caution) => (
              <li key={caution}>{revealInline(caution)}</li>
            ))}
          </ul>
        </section>
      </div>
    </div>
  );
}

function UncoveredTools({ result }: { result: CheckResult }): ReactNode {
  const uncovered = uncoveredTools(result);
  if (uncovered.length === 0) return null;
  return (
    <section className="card" aria-label="Tools not covered">
      <h2>Tools not covered</h2>
      <ul>
        {uncovered.map(({ name, why }) => (
          <li key={name} className="prose">
            <code>{revealInline(name)}</code> <span className="muted">· {revealInline(why)}</span>
          </li>
        ))}
      </ul>
      {result.tools_not_called.length > 0 && (
        <p className="small muted">
          To check refused tools that change nothing, mark them as read-only under the questions of a new
          check.
        </p>
      )}
    </section>
  );
}

export function Provenance({ result }: { result: CheckResult }): ReactNode {
  const { server, model, checked_at } = result;
  const parts = [
    `${server.name} ${server.version}`,
    model,
    describeTokenLimit(result),
    formatDateTime(checked_at),
  ];
  return <p className="small muted prose">{revealInline(parts.filter(Boolean).join(' · '))}</p>;
}

export function CheckProgress({
  id,
  view: { result, running, error },
}: {
  id: string;
  view: CheckView;
}): ReactNode {
  if (result.complete && !running) return null;
  const done = result.questions.reduce((sum, { runs }) => sum + runs.length, 0);
  const total = result.questions.length * result.runs_per_question;
  const resume = async (): Promise<void> =>
    bridge.resumeCheck({ id, connection: connectionFor(result.label).id });
  return (
    <>
      {error && (
        <CheckFailure
          reason={error}
          isItsServer={({ label }) => label === result.label}
          onSignedIn={() => attempt(resume())}
        />
      )}
      <div className="row check-progress">
        <progress aria-label="Runs" value={done} max={total} />
        <span className="grow muted">
          {formatCount(done)} of {formatCount(total)} runs{!running && ', stopped'}
        </span>
        {running ? (
          <Button icon={Square} onClick={() => attempt(bridge.cancelCheck({}))}>
            Cancel
          </Button>
        ) : (
          <Button icon={Play} onClick={() => attempt(resume())}>
            Resume
          </Button>
        )}
      </div>
    </>
  );
}
