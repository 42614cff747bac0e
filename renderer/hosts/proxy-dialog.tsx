import { Copy, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { countOf } from '../../shared/text/format';
import { Callout } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { copyText } from '../state/actions';
import { closeDialog } from '../state/dialogs';
import { useLibrary } from '../state/library';
import { showSession, showView } from '../state/navigation';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';
import { attempt } from '../ui/notices';

export function ProxyDialog(given: { upstream?: string; label?: string }): ReactNode {
  const [upstream, setUpstream] = useState(given.upstream ?? '');
  const [label, setLabel] = useState(given.label ?? '');
  const [port, setPort] = useState('');
  const [bodies, setBodies] = useState(true);
  const [error, setError] = useState<string>();

  const start = async (): Promise<void> => {
    try {
      const proxy = await bridge.startProxy({
        upstream: upstream.trim(),
        port: Number(port),
        label: label.trim() || undefined,
        bodies,
      });
      closeDialog();
      showSession(proxy.session, 'frames');
    } catch (cause) {
      setError(messageOf(cause));
    }
  };

  return (
    <Dialog
      title="Proxy an HTTP server"
      description="You get a URL on this computer to give the host in place of the server’s. It works while Weighbridge is open."
      onClose={closeDialog}
      actions={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button look="primary" type="submit" form="proxy-form">
            Start the proxy
          </Button>
        </>
      }
    >
      <form
        id="proxy-form"
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void start();
        }}
      >
        <Field label="The server’s URL">
          <input
            required
            className="input mono"
            placeholder="https://example.com/mcp"
            value={upstream}
            onChange={(event) => setUpstream(event.target.value)}
          />
        </Field>
        <div className="row">
          <Field label="Name">
            <input
              className="input"
              placeholder="Taken from the URL"
              value={label}
              onChange={(event) => setLabel(event.target.value)}
            />
          </Field>
          <Field label="Port">
            <input
              type="number"
              min={0}
              max={65535}
              className="input"
              placeholder="Any free one"
              value={port}
              onChange={(event) => setPort(event.target.value)}
            />
          </Field>
        </div>
        <label className="row muted">
          <input type="checkbox" checked={bodies} onChange={(event) => setBodies(event.target.checked)} />
          Store arguments and results, not only their sizes
        </label>
        {error && <Callout tone="failure">{error}</Callout>}
      </form>
    </Dialog>
  );
}

export function ProxyBar({ session }: { session: string }): ReactNode {
  const proxy = useLibrary(({ proxies }) => proxies.find((running) => running.sessions.includes(session)));
  if (!proxy) return null;
  const stop = async (): Promise<void> => {
    const { frames } = await bridge.getReport({ session });
    // A session that stayed empty is about to be removed.
    if (frames === 0) showView({ name: 'start' });
    await bridge.stopProxy({ session: proxy.session });
  };
  return (
    <section className="row proxy-bar" aria-label="Proxy">
      <span className="grow truncate">
        Point the host at <code>{proxy.localUrl}</code>
      </span>
      {proxy.sessions.length > 1 && (
        <span className="small muted" title="Each client has a session of its own">
          {countOf(proxy.sessions.length, 'session')}
        </span>
      )}
      <Button icon={Copy} onClick={() => attempt(copyText(proxy.localUrl))}>
        Copy
      </Button>
      <Button icon={Square} onClick={() => attempt(stop())}>
        Stop the proxy
      </Button>
    </section>
  );
}
