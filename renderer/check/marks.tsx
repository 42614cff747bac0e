import { Circle, CircleDashed, Minus, Triangle, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CheckState, Run, RunResult } from '../../shared/check/check';
import { RUN_RESULTS, STATES } from '../../shared/check/wording';
import { Badge, type Tone } from '../ui/badge';
import './check.css';

const STATE_TONES: Record<CheckState, Tone> = {
  ok: 'live',
  watch: 'flag',
  fail: 'failure',
  unsure: 'neutral',
};
const SHAPES: Record<RunResult, LucideIcon> = {
  'right-first': Circle,
  'wrong-turn': Triangle,
  'never-right': X,
  failed: Minus,
};

export function StateBadge({ state }: { state: CheckState }): ReactNode {
  return (
    <Badge tone={STATE_TONES[state]} title={STATES[state].question}>
      {STATES[state].name}
    </Badge>
  );
}

export function RunMark({ result }: { result: RunResult }): ReactNode {
  const Shape = SHAPES[result];
  return <Shape className="run-mark" data-result={result} />;
}

interface RunCellsProps {
  runs: Run[];
  planned: number;
  onOpen: (run: number) => void;
}

export function RunCells({ runs, planned, onOpen }: RunCellsProps): ReactNode {
  return (
    <span className="run-cells">
      {runs.map(({ result }, index) => {
        const name = `Run ${index + 1}: ${RUN_RESULTS[result].name}`;
        return (
          <button key={index} aria-label={name} title={name} onClick={() => onOpen(index)}>
            <RunMark result={result} />
          </button>
        );
      })}
      {Array.from({ length: Math.max(0, planned - runs.length) }, (_, index) => (
        <span key={index} title="Not run yet">
          <CircleDashed className="run-mark" />
        </span>
      ))}
    </span>
  );
}

export function RunLegend(): ReactNode {
  return (
    <ul className="row wrap run-legend small muted" aria-label="Legend">
      {(Object.keys(SHAPES) as RunResult[]).map((result) => (
        <li key={result} className="row" title={RUN_RESULTS[result].meaning}>
          <RunMark result={result} /> {RUN_RESULTS[result].name}
        </li>
      ))}
    </ul>
  );
}
