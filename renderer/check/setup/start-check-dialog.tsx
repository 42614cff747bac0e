import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { OUTPUT_TOKENS, type CheckEstimate, type Overrides } from '../../../shared/check/check';
import { addressOf } from '../../../shared/check/model-choice';
import { messageOf } from '../../../shared/errors';
import { formatCount } from '../../../shared/text/format';
import { revealInline } from '../../../shared/text/invisible';
import { Callout } from '../../../shared/views/parts';
import { bridge } from '../../bridge';
import { useQuery } from '../../state/use-query';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Awaiting } from '../../ui/empty-state';
import { attempt } from '../../ui/notices';
import { CheckFailure } from '../check-failure';
import { CountField, countIn } from './count-field';
import './setup.css';

const USUAL_TRIALS = 6;
const MOST_TRIALS = 100;
const TRIALS_FOR_A_STATE = 3;

interface StartCheckDialogProps {
  /** The connection's id. */
  connection: string;
  overrides?: Overrides;
  /** The id of a check whose questions, and number of runs, are used again. */
  questionsOf?: string;
  onStarted: (id: string) => void;
  onClose: () => void;
}

export function StartCheckDialog(props: StartCheckDialogProps): ReactNode {
  const { connection, overrides = { tools: {} }, questionsOf, onStarted, onClose } = props;
  const earlier = useQuery('getCheck', questionsOf ? { id: questionsOf } : null).data;
  const [typed, setTyped] = useState<string>();
  const [isStarting, setStarting] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const shown = typed ?? String(earlier?.result.runs_per_question ?? USUAL_TRIALS);
  const runs = countIn(shown, MOST_TRIALS);
  const [typedLimit, setTypedLimit] = useState<string>();
  const limit = typedLimit ?? String(earlier?.result.max_output_tokens ?? OUTPUT_TOKENS.usual);
  const maxOutputTokens = countIn(limit, OUTPUT_TOKENS.most);
  const request = runs === null ? null : { connection, runs, overrides, questionsOf };
  const model = useQuery('getModel', {}).data;
  const { data: estimate, error, loading } = useQuery('estimateCheck', request);
  const problem =
    runs === null
      ? `Give a number of runs from 1 to ${MOST_TRIALS}.`
      : maxOutputTokens === null
        ? `Give a token limit from 1 to ${formatCount(OUTPUT_TOKENS.most)}.`
        : (refusal ?? error);

  const start = (): void => {
    setStarting(true);
    setRefusal(undefined);
    bridge
      .startCheck({ ...request!, maxOutputTokens: maxOutputTokens! })
      .then(onStarted, (cause: unknown) => {
        setRefusal(messageOf(cause));
        setStarting(false);
      });
  };

  const close = (): void => {
    // Its server may still be starting.
    if (isStarting) attempt(bridge.cancelCheck({}));
    onClose();
  };

  return (
    <Dialog
      title="Start the check"
      description="Each run starts fresh, with one question and all of the server’s tools."
      onClose={close}
      actions={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button
            look="primary"
            icon={Play}
            disabled={!estimate || !model || loading || isStarting || maxOutputTokens === null}
            onClick={start}
          >
            {isStarting ? 'Starting…' : 'Start'}
          </Button>
        </>
      }
    >
      <div className="row wrap">
        <CountField label="Runs per question" value={shown} max={MOST_TRIALS} onChange={setTyped} />
        <CountField
          label="Token limit per reply"
          value={limit}
          max={OUTPUT_TOKENS.most}
          onChange={setTypedLimit}
        />
        {runs !== null && runs < TRIALS_FOR_A_STATE && (
          <span className="small muted">
            With fewer than {TRIALS_FOR_A_STATE}, each question ends as unsure.
          </span>
        )}
      </div>
      {problem !== undefined && (
        <CheckFailure reason={problem} isItsServer={({ id }) => id === connection} onSignedIn={start} />
      )}
      {estimate ? <Estimate {...estimate} /> : problem === undefined && <Awaiting what="the tools" />}
      {model && (
        <Callout>
          The questions, the tools’ definitions and the server’s replies go to{' '}
          <strong>{revealInline(model.choice.model)}</strong> at <code>{addressOf(model.choice)}</code>.
        </Callout>
      )}
    </Dialog>
  );
}

function Estimate({ runs, requests, tokens }: CheckEstimate): ReactNode {
  const figures = [
    ['Runs', formatCount(runs), 'One at a time'],
    [
      'Model requests',
      `${formatCount(requests.least)} to ${formatCount(requests.most)}`,
      'Before any retries',
    ],
    [
      'Input tokens',
      `About ${formatCount(Number(tokens.toPrecision(2)))}`,
      'One call a run, without replies',
    ],
  ];
  return (
    <dl className="setup-estimate">
      {figures.map(([name, value, note]) => (
        <div key={name}>
          <dt className="eyebrow">{name}</dt>
          <dd className="verdict">{value}</dd>
          <dd className="small muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
