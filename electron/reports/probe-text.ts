import type { Call } from '../../shared/measure/report';
import { describeNeeds } from '../../shared/safety/needs-text';
import type { ProbePlan } from '../../shared/safety/probe-plan';
import { formatExactBytes, formatMs } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import type { MadeCall } from '../client/run-calls';

const WIDEST_NAME = 40;

/** What a probe called, and what it left alone and why. `recorded` are the same calls as `made`, measured. */
export function formatProbe(plan: ProbePlan, made: MadeCall[], recorded: Call[]): string {
  const called = recorded.map((call, index) => ({
    tool: call.tool,
    reason: describeCall(call, made[index]),
  }));
  const notMade = plan.calls.slice(made.length).map(({ tool }) => ({ tool, reason: 'the server had ended' }));
  const sections = Object.entries({
    Called: called,
    'Not called': notMade,
    Skipped: plan.skipped,
    'Refused by the safe-call rule': plan.refused,
  }).filter(([, entries]) => entries.length > 0);
  const names = sections.flatMap(([, entries]) => entries.map(({ tool }) => revealInline(tool)));
  const width = Math.min(
    WIDEST_NAME,
    names.reduce((widest, name) => Math.max(widest, name.length), 0),
  );
  const blocks = sections.map(([title, entries]) =>
    [
      `${title} (${entries.length})`,
      ...entries.map(({ tool, reason }) => `  ${revealInline(tool).padEnd(width)}  ${revealInline(reason)}`),
    ].join('\n'),
  );
  if (plan.skipped.length + plan.refused.length > 0)
    blocks.push(`To call one of these, add --call 'TOOL={json}'.`);
  const needs = describeNeeds(plan);
  if (needs.length > 0) blocks.push(needs.join('\n'));
  return blocks.join('\n\n');
}

function describeCall({ outcome, returnedBytes, ms }: Call, made: MadeCall | undefined): string {
  if (made?.timedOut) return 'timed out';
  if (outcome === 'cancelled' || outcome === 'unanswered') return outcome;
  const figures = `${formatExactBytes(returnedBytes).padStart(12)}  ${formatMs(ms ?? 0).padStart(7)}`;
  return outcome === 'errored' ? `${figures}  error` : figures;
}
