import { Copy, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { bridge } from '../bridge';
import { copyText } from '../state/actions';
import { useLibrary } from '../state/library';
import { attempt } from '../state/notices';
import { Button } from '../ui/button';

export function ProxyBar({ session }: { session: string }): ReactNode {
  const proxy = useLibrary(({ proxies }) => proxies.find((running) => running.session === session));
  if (!proxy) return null;
  return (
    <section className="row proxy-bar" aria-label="Proxy">
      <span className="grow truncate">
        Point the host at <code>{proxy.localUrl}</code>
      </span>
      <Button icon={Copy} onClick={() => attempt(copyText(proxy.localUrl))}>
        Copy
      </Button>
      <Button icon={Square} onClick={() => attempt(bridge.stopProxy({ session }))}>
        Stop the proxy
      </Button>
    </section>
  );
}
