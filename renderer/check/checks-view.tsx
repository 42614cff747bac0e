import { Download, FolderOpen, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CheckListing } from '../../shared/check/setup';
import { revealInline } from '../../shared/text/invisible';
import { Term } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { showView } from '../state/navigation';
import { attempt, notify } from '../ui/notices';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { ConfirmActions, Dialog } from '../ui/dialog';
import { Awaiting } from '../ui/empty-state';
import { Menu, MenuItem } from '../ui/menu';
import { formatDateTime } from '../ui/time';
import { CheckResultView } from './check-result';
import { NewCheck } from './setup/new-check';
import { SideBySide } from './side-by-side';
import { useCheckList } from './use-checks';

const NEW_CHECK = 'new';

function nameOf({ label, model, checked_at, example, hasOverrides }: CheckListing): string {
  const parts = [
    example ? `Example: ${label}` : label,
    hasOverrides && 'edited',
    model,
    formatDateTime(checked_at),
  ];
  return revealInline(parts.filter(Boolean).join(' · '));
}

export function ChecksView({ check, against }: { check?: string; against?: string }): ReactNode {
  const { data: checks, error } = useCheckList();
  const model = useQuery('getModel', {});
  if (!checks || model.loading) return <Awaiting what="the checks" error={error} />;

  const id = check ?? checks.find(({ example }) => !example || !model.data)?.id ?? NEW_CHECK;
  const shown = checks.find((each) => each.id === id);
  const options = (except?: string): ReactNode =>
    checks
      .filter((each) => each.id !== except)
      .map((each) => (
        <option key={each.id} value={each.id}>
          {nameOf(each)}
        </option>
      ));
  return (
    <>
      <header className="view-header checks-header">
        <h1>
          <Term of="check">Checks</Term>
        </h1>
        {against && <span className="side-letter">B</span>}
        <select
          className="input"
          aria-label="Check"
          value={id}
          onChange={(event) => showView({ name: 'checks', check: event.target.value })}
        >
          {id === NEW_CHECK && <option value={NEW_CHECK}>A new check</option>}
          {options()}
        </select>
        {against && <span className="muted">against</span>}
        {against && <span className="side-letter">A</span>}
        {id !== NEW_CHECK && checks.length > 1 && (
          <select
            className="input"
            aria-label="Compare with"
            value={against ?? ''}
            onChange={(event) =>
              showView({ name: 'checks', check: id, against: event.target.value || undefined })
            }
          >
            <option value="">Compare with…</option>
            {options(id)}
          </select>
        )}
        <span className="grow" />
        {id !== NEW_CHECK && (
          <Button look="primary" icon={Plus} onClick={() => showView({ name: 'checks', check: NEW_CHECK })}>
            New check
          </Button>
        )}
        <CheckMenu check={shown} />
      </header>
      {id === NEW_CHECK ? (
        <NewCheck />
      ) : against ? (
        <SideBySide a={against} b={id} />
      ) : (
        <CheckResultView id={id} example={shown?.example ?? false} />
      )}
    </>
  );
}

function CheckMenu({ check }: { check: CheckListing | undefined }): ReactNode {
  const [deleting, setDeleting] = useState(false);
  const open = async (): Promise<void> => {
    const id = await bridge.openCheck({});
    if (id) showView({ name: 'checks', check: id });
  };
  const save = async (id: string): Promise<void> => {
    const path = await bridge.exportCheck({ id });
    if (path) notify(`Check saved to ${path}`);
  };
  const remove = async (id: string): Promise<void> => {
    await bridge.removeCheck({ id });
    showView({ name: 'checks', check: NEW_CHECK });
  };
  return (
    <>
      <Menu label="More actions">
        <MenuItem icon={FolderOpen} onSelect={() => attempt(open())}>
          Open a result…
        </MenuItem>
        <MenuItem icon={Download} disabled={!check} onSelect={() => check && attempt(save(check.id))}>
          Export as JSON or HTML…
        </MenuItem>
        <MenuItem icon={Trash2} disabled={!check || check.example} onSelect={() => setDeleting(true)}>
          Delete this check…
        </MenuItem>
      </Menu>
      {deleting && check && (
        <Dialog
          title="Delete this check?"
          description="Its questions and its session stay."
          onClose={() => setDeleting(false)}
          actions={
            <ConfirmActions
              label="Delete"
              onConfirm={() => remove(check.id)}
              onClose={() => setDeleting(false)}
            />
          }
        />
      )}
    </>
  );
}
