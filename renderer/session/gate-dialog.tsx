import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { NOTE_TITLES, type ExportedGate, type GateNotes } from '../../shared/gate/gate-file';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Term } from '../../shared/views/parts';
import { copyText } from '../state/actions';
import { closeDialog } from '../state/dialogs';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { attempt } from '../ui/notices';

export function GateDialog({ exported }: { exported: ExportedGate }): ReactNode {
  const { fileName, command, needs, calls, tools, notes } = exported;
  const kinds = (Object.keys(NOTE_TITLES) as (keyof GateNotes)[]).filter((kind) => notes[kind].length > 0);
  return (
    <Dialog
      title={`Saved ${fileName}`}
      description={
        <>
          This <Term of="gate">gate file</Term> holds {countOf(calls, 'call')} and{' '}
          {countOf(tools, 'tool definition')}, with their sizes and no results.
        </>
      }
      onClose={closeDialog}
      actions={
        <Button autoFocus look="primary" onClick={closeDialog}>
          Done
        </Button>
      }
    >
      <section>
        <h3 className="eyebrow">Commit it, and run in its folder</h3>
        <div className="row gate-command">
          <code className="grow prose">{revealInline(command)}</code>
          <IconButton icon={Copy} label="Copy the command" onClick={() => attempt(copyText(command))} />
        </div>
        {needs.length > 0 && (
          <p className="small muted prose">
            The server was also given <code>{revealInline(needs.join(' '))}</code>
          </p>
        )}
      </section>
      {kinds.map((kind) => (
        <section key={kind} aria-label={NOTE_TITLES[kind]}>
          <h3 className="eyebrow">
            {NOTE_TITLES[kind]} · {notes[kind].length}
          </h3>
          <table className="table plan-table">
            <tbody>
              {notes[kind].map(({ tool, reason }, index) => (
                <tr key={index}>
                  <td className="truncate mono">{revealInline(tool)}</td>
                  <td className="muted prose">{revealInline(reason)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      ))}
    </Dialog>
  );
}
