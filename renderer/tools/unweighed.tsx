import { useEffect, type ReactNode } from 'react';
import type { ToolReport } from '../../shared/measure/report';
import { formatCount } from '../../shared/text/format';
import { LinkButton } from '../../shared/views/parts';
import { openDialog } from '../state/dialogs';
import { useConnection, type SessionProps } from '../state/library';
import { updateBench, useBench } from '../state/workbench';

/** With nothing weighed, a failure is what there is to look at. */
function heaviestOf(tools: ToolReport[]): ToolReport | undefined {
  const weighed = tools.filter(({ delivered }) => delivered.n > 0);
  weighed.sort((a, b) => b.delivered.max - a.delivered.max);
  return weighed[0] ?? tools.find(({ outcomes }) => outcomes.errored > 0);
}

/** What a probe leaves behind: its heaviest result open, and the way to the tools that it did not weigh. */
export function Unweighed({ session, report }: SessionProps): ReactNode {
  const { label } = report.header;
  const connection = useConnection(session);
  const heaviest = useBench(label).follows === session ? heaviestOf(report.tools)?.name : undefined;
  useEffect(() => {
    if (heaviest !== undefined) updateBench(label, { tool: heaviest, follows: session });
  }, [heaviest, label, session]);

  const listed = report.tools.filter(({ definition }) => definition);
  const weighed = listed.filter(({ delivered }) => delivered.n > 0).length;
  const left = listed.filter(({ autoCall, delivered }) => autoCall.allowed && delivered.n === 0).length;
  if (connection?.phase !== 'ready' || report.outcomes.attempted === 0) return null;
  return (
    <section className="status-bar" aria-label="Coverage">
      <span className="grow truncate">
        {formatCount(weighed)} of {formatCount(listed.length)} weighed
      </span>
      {left > 0 && !connection.batch && (
        <LinkButton
          aria-label={`Weigh ${formatCount(left)} more…`}
          onClick={() => openDialog({ name: 'probe', connection: connection.id })}
        >
          {formatCount(left)} more…
        </LinkButton>
      )}
    </section>
  );
}
