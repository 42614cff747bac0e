import { FolderOpen, Play } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { bridge } from '../bridge';
import { launch } from '../state/actions';
import type { LaunchDraft } from '../state/navigation';
import { attempt } from '../state/notices';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Field } from '../ui/field';
import { fieldsOf, specOf, type LaunchFields } from './launch-fields';

export function LaunchForm({ draft }: { draft?: LaunchDraft }): ReactNode {
  const [fields, setFields] = useState(() => fieldsOf(draft));
  const [save, setSave] = useState(true);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  const update = (change: Partial<LaunchFields>): void => {
    setFields((current) => ({ ...current, ...change }));
    setError(undefined);
  };
  const bind = (name: keyof LaunchFields): object => ({
    value: fields[name],
    spellCheck: false,
    onChange: (event: { target: { value: string } }) => update({ [name]: event.target.value }),
  });

  const submit = async (): Promise<void> => {
    if (busy) return;
    setBusy(true);
    try {
      await launch(specOf(fields), fields.label.trim() || undefined, save);
    } catch (cause) {
      setError(messageOf(cause));
    } finally {
      setBusy(false);
    }
  };
  const submitOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void submit();
  };
  const chooseFolder = async (): Promise<void> => {
    const cwd = await bridge.chooseFolder({});
    if (cwd) update({ cwd });
  };

  return (
    <form
      className="card launch-form"
      aria-label="Launch a server"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      {draft?.message && <Callout>{draft.message}</Callout>}
      <Field label="Command">
        <textarea
          autoFocus
          className="input mono launch-command"
          placeholder="npx -y @modelcontextprotocol/server-filesystem ~/projects"
          onKeyDown={submitOnEnter}
          {...bind('command')}
        />
      </Field>
      <Field label="Environment">
        <textarea className="input mono" placeholder="NAME=value, one on each line" {...bind('env')} />
      </Field>
      <div className="row launch-row">
        <Field label="Working folder">
          <input className="input mono" placeholder="Optional" {...bind('cwd')} />
        </Field>
        <Button
          icon={FolderOpen}
          aria-label="Choose a folder"
          title="Choose a folder"
          onClick={() => attempt(chooseFolder())}
        />
        <Field label="Name">
          <input className="input" placeholder="Taken from the command" {...bind('label')} />
        </Field>
      </div>
      {error && <Callout tone="failure">{error}</Callout>}
      <div className="row">
        <label className="row grow muted">
          <input type="checkbox" checked={save} onChange={(event) => setSave(event.target.checked)} />
          Keep in the sidebar
        </label>
        <span className="muted small">Launching lists the tools and calls none.</span>
        <Button type="submit" look="primary" icon={Play} disabled={busy}>
          Launch
        </Button>
      </div>
    </form>
  );
}
