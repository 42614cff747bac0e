import { FolderOpen, Play, Waypoints } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { secretValuesOf } from '../../shared/secrets';
import { plainUrl } from '../../shared/servers/paste/pieces';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { launch } from '../state/actions';
import { openDialog } from '../state/dialogs';
import { useLibrary } from '../state/library';
import type { LaunchDraft } from '../state/navigation';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { attempt } from '../ui/notices';
import { fieldsOf, kindOf, specOf, type LaunchFields } from './launch-fields';
import { isReady, Placeholders, SnippetServers, type PastedServer } from './snippet-servers';

export function LaunchForm({ draft }: { draft?: LaunchDraft }): ReactNode {
  const [fields, setFields] = useState(() => fieldsOf(draft));
  const [save, setSave] = useState(!draft?.edits || draft.replaces !== undefined);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const [message, setMessage] = useState(draft?.message);
  const hasKeyring = useLibrary(({ info }) => info?.hasKeyring ?? true);
  const kind = kindOf(fields);
  const pasted = useQuery('readSnippet', kind === 'snippet' ? { text: fields.command } : null);
  const typed = kind === 'snippet' ? undefined : specSoFar(fields);
  const specs = typed ? [typed] : (pasted.data ?? []).map(({ spec }) => spec);

  const update = (change: Partial<LaunchFields>): void => {
    setFields((current) => ({ ...current, ...change }));
    setError(undefined);
  };
  const bind = (name: keyof LaunchFields): object => ({
    value: fields[name],
    spellCheck: false,
    onChange: (event: { target: { value: string } }) => update({ [name]: event.target.value }),
  });

  const start = async (server?: PastedServer): Promise<void> => {
    if (busy || (kind === 'snippet' && !server)) return;
    setBusy(true);
    try {
      const label = fields.label.trim() || undefined;
      await launch(
        server?.spec ?? specOf(fields),
        server?.name ?? label,
        save,
        draft?.replaces,
        draft?.edits,
      );
    } catch (cause) {
      setError(messageOf(cause));
    } finally {
      setBusy(false);
    }
  };
  const startOnEnter = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key !== 'Enter' || event.shiftKey) return;
    const [only, other] = kind === 'snippet' && !pasted.loading ? (pasted.data ?? []) : [];
    // Inside a snippet, Enter makes a new line.
    const isAtEnd = event.currentTarget.selectionStart === fields.command.length;
    if (kind === 'snippet' && !(only && !other && isReady(only) && isAtEnd)) return;
    event.preventDefault();
    void start(only);
  };
  const edit = ({ name, spec, problem }: PastedServer): void => {
    // What was typed into the other fields stays, unless the paste has its own.
    const filled = Object.entries(fieldsOf({ spec, label: name })).filter(([, text]) => text !== '');
    update(Object.fromEntries(filled));
    setMessage(problem ?? undefined);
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
        void start();
      }}
    >
      {message && <Callout>{revealInvisible(message)}</Callout>}
      <Field label="Command, URL, config or install link">
        <textarea
          autoFocus
          className="input mono launch-command"
          placeholder="npx -y @modelcontextprotocol/server-filesystem ~/projects"
          onKeyDown={startOnEnter}
          {...bind('command')}
        />
      </Field>
      {typed?.kind === 'http' && typed.url !== fields.command.trim() && (
        <p className="small muted prose">
          Connects to <span className="mono">{revealInline(typed.url)}</span>
        </p>
      )}
      {pasted.error && <Callout tone="failure">{revealInvisible(pasted.error)}</Callout>}
      {pasted.data && (
        <SnippetServers
          servers={pasted.data}
          disabled={busy || pasted.loading}
          onEdit={edit}
          onLaunch={(server) => void start(server)}
        />
      )}
      {kind === 'command' && (
        <Field label="Environment">
          <textarea className="input mono" placeholder="NAME=value, one on each line" {...bind('env')} />
        </Field>
      )}
      {kind === 'url' && (
        <Field label="Headers">
          <textarea className="input mono" placeholder="Authorization: Bearer …" {...bind('headers')} />
        </Field>
      )}
      {kind !== 'snippet' && (
        <div className="row launch-row">
          {kind === 'command' && (
            <>
              <Field label="Working folder">
                <input className="input mono" placeholder="Optional" {...bind('cwd')} />
              </Field>
              <Button
                icon={FolderOpen}
                aria-label="Choose a folder"
                title="Choose a folder"
                onClick={() => attempt(chooseFolder())}
              />
            </>
          )}
          <Field label="Name">
            <input className="input" placeholder="Optional" {...bind('label')} />
          </Field>
        </div>
      )}
      {typed && <Placeholders spec={typed} />}
      {save && !hasKeyring && specs.some(holdsSecrets) && (
        <Callout>This system has no keyring, so the secrets are kept only until Weighbridge quits.</Callout>
      )}
      {error && <Callout tone="failure">{error}</Callout>}
      <div className="row">
        <label className="row grow muted">
          <input type="checkbox" checked={save} onChange={(event) => setSave(event.target.checked)} />
          Keep in the sidebar
        </label>
        {kind === 'url' ? (
          <Button
            icon={Waypoints}
            onClick={() =>
              openDialog({ name: 'proxy', upstream: plainUrl(fields.command)!, label: fields.label })
            }
          >
            Proxy for a host
          </Button>
        ) : (
          <span className="muted small">
            {draft?.edits
              ? 'Replaces its process, and repeats its calls.'
              : 'Launching lists the tools and calls none.'}
          </span>
        )}
        {kind !== 'snippet' && (
          <Button type="submit" look="primary" icon={Play} disabled={busy}>
            {kind === 'url' ? 'Connect' : 'Launch'}
          </Button>
        )}
      </div>
    </form>
  );
}

/** Undefined while the form cannot be read. */
function specSoFar(fields: LaunchFields): ServerSpec | undefined {
  try {
    return specOf(fields);
  } catch {
    return undefined;
  }
}

function holdsSecrets(spec: ServerSpec): boolean {
  if (spec.kind === 'http' && Object.keys(spec.headers).length > 0) return true;
  return spec.kind !== 'demo' && secretValuesOf(spec).length > 0;
}
