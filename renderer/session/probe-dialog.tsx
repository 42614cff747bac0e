import { Radar, ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { riskOf } from '../../shared/safety/safe-call';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Badge, LinkButton } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { closeDialog } from '../state/dialogs';
import { useLibrary } from '../state/library';
import { showTab } from '../state/navigation';
import { useQuery } from '../state/use-query';
import { showTools } from '../state/workbench';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Awaiting } from '../ui/empty-state';
import { attempt } from '../ui/notices';

export function ProbeDialog({ connection }: { connection: string }): ReactNode {
  const { data: plan, error } = useQuery('planProbe', { connection });
  const label = useLibrary(({ connections }) => connections.find(({ id }) => id === connection)?.label ?? '');
  const count = plan?.calls.filter(({ on }) => on).length ?? 0;

  const run = (): void => {
    closeDialog();
    showTab('budget');
    attempt(bridge.runProbe({ connection }));
  };
  const openTool = (tool: string): void => {
    closeDialog();
    showTools(label, 'all', tool);
  };

  return (
    <Dialog
      title={`Probe ${revealInline(label)}`}
      description="Calls each tool whose name says that it only reads. A name cannot prove a tool harmless."
      onClose={closeDialog}
      actions={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button key={count} autoFocus look="primary" icon={Radar} disabled={count === 0} onClick={run}>
            {count === 0 ? 'Nothing to call' : `Make ${countOf(count, 'call')}`}
          </Button>
        </>
      }
    >
      {plan ? (
        <>
          <PlanGroup
            title="Saved"
            note="Made as you saved them"
            entries={plan.calls
              .filter(({ source }) => source !== 'probe')
              .map(({ tool, argumentsJson, refusal }) => ({
                tool,
                reason: argumentsJson,
                refusal,
              }))}
            mono
            onOpen={openTool}
          />
          <PlanGroup
            title="Will call"
            entries={plan.calls
              .filter(({ source }) => source === 'probe')
              .map(({ tool, argumentsJson }) => ({ tool, reason: argumentsJson }))}
            mono
            onOpen={openTool}
          />
          <PlanGroup
            title="Skipped"
            note="Open one to call it by hand"
            entries={plan.skipped}
            onOpen={openTool}
          />
          <PlanGroup
            title="Refused"
            note="Never called automatically"
            entries={plan.refused}
            onOpen={openTool}
          />
        </>
      ) : (
        <Awaiting what="the tools" error={error} />
      )}
    </Dialog>
  );
}

interface PlanGroupProps {
  title: string;
  note?: string;
  entries: { tool: string; reason: string; refusal?: string }[];
  mono?: boolean;
  onOpen: (tool: string) => void;
}

function PlanGroup({ title, note, entries, mono, onOpen }: PlanGroupProps): ReactNode {
  if (entries.length === 0) return null;
  return (
    <section aria-label={title}>
      <div className="row">
        <h3 className="eyebrow grow">
          {title} · {entries.length}
        </h3>
        <span className="small muted">{note}</span>
      </div>
      <table className="table plan-table">
        <tbody>
          {entries.map(({ tool, reason, refusal }, index) => (
            <tr key={index}>
              <td className="truncate">
                <LinkButton className="mono" onClick={() => onOpen(tool)}>
                  {revealInline(tool)}
                </LinkButton>
              </td>
              <td className={mono ? 'muted mono prose' : 'muted prose'}>
                {revealInline(reason)}
                {refusal && (
                  <div>
                    <Badge tone="flag" icon={ShieldAlert} title={revealInline(refusal)}>
                      {riskOf(refusal)}
                    </Badge>
                  </div>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
