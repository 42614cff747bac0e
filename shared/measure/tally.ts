import { Distribution } from './distribution';
import type { CallTable } from './call-table';
import type { CallOutcome, Outcomes, ToolReport } from './report';

export function noOutcomes(): Outcomes {
  return { attempted: 0, succeeded: 0, errored: 0, unanswered: 0, cancelled: 0 };
}

export type Figures = Pick<ToolReport, 'delivered' | 'ms' | 'outcomes'>;

/** The running figures of one tool's calls, or of all. */
export class Tally {
  deliveredBytes = 0;
  private readonly outcomes = noOutcomes();
  private readonly delivered = new Distribution();
  private readonly ms = new Distribution();
  private cached: Figures | undefined;

  attempt(): void {
    this.outcomes.attempted++;
    this.outcomes.unanswered++;
    this.cached = undefined;
  }

  /** Success is final, so nothing ever leaves a distribution. */
  move(calls: CallTable, call: number, from: CallOutcome): void {
    const outcome = calls.outcome(call);
    this.outcomes[from]--;
    this.outcomes[outcome]++;
    this.cached = undefined;
    if (outcome !== 'succeeded') return;
    const bytes = calls.returnedBytes(call);
    this.deliveredBytes += bytes;
    this.delivered.add(bytes);
    this.ms.add(calls.ms(call) ?? 0);
  }

  figures(): Figures {
    this.cached ??= {
      delivered: this.delivered.spread(),
      ms: this.ms.spread(),
      outcomes: { ...this.outcomes },
    };
    return this.cached;
  }
}
