import type { ReactNode } from 'react';
import type { CheckResult, CheckState } from '../check/check';
import { choiceMatrix, NO_CALL } from '../check/matrix';
import { STATES } from '../check/wording';
import { revealInline } from '../text/invisible';
import { Badge, Card, type Tone } from './parts';
const STATE_TONES: Record<CheckState, Tone> = {
  ok: 'live',
  watch: 'flag',
  fail: 'failure',
  unsure: 'neutral',
};

export function StateBadge({ state }: { state: CheckState }): ReactNode {
  return (
    <Badge tone={STATE_TONES[state]} title={STATES[state].question}>
      {STATES[state].name}
    </Badge>
  );
}

function outcomeOf(count: number, isRight: boolean, counted: number): string | undefined {
  if (count > 0) return isRight ? 'right' : 'wrong';
  return isRight && counted > 0 ? 'missed' : undefined;
}

export function ChoiceMatrix({ result }: { result: CheckResult }): ReactNode {
  const { columns, rows } = choiceMatrix(result);
  return (
    <Card title="Right tool against first choice" aside="Each column is what the model called first">
      <div className="choice-matrix" tabIndex={0}>
        <table className="table">
          <thead>
            <tr>
              <th>Right tool</th>
              {columns.map((tool, index) => (
                <th key={index} scope="col">
                  <span className={tool === null ? '' : 'mono truncate'}>
                    {revealInline(tool ?? NO_CALL)}
                  </span>
                </th>
              ))}
              <th className="number">Runs</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ rightTools, counted, cells }, line) => (
              <tr key={line}>
                <th scope="row" className="mono">
                  {revealInline(rightTools.join(' or '))}
                </th>
                {cells.map(({ count, right }, index) => (
                  <td key={index} className="muted" data-choice={outcomeOf(count, right, counted)}>
                    {count > 0 || right ? count : '·'}
                  </td>
                ))}
                <td className="muted">{counted}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
