import type { ProxyView } from '../../../shared/servers/connection-view';
import { startHttpProxy, type HttpProxy, type HttpProxyOptions } from './http-proxy';

interface Listeners {
  onChange(views: ProxyView[]): void;
  onWarning(this: void, text: string): void;
}

/** The proxies that the window runs. */
export class Proxies {
  private readonly running = new Map<string, HttpProxy>();
  private readonly starting = new Set<Promise<unknown>>();

  constructor(private readonly listeners: Listeners) {}

  list(): ProxyView[] {
    return Array.from(this.running.values(), viewOf);
  }

  async start(options: HttpProxyOptions): Promise<ProxyView> {
    const { onWarning } = this.listeners;
    const onSession = (): void => this.listeners.onChange(this.list());
    const started = startHttpProxy({ ...options, onWarning, onSession }).then((proxy) => {
      this.running.set(proxy.session, proxy);
      this.listeners.onChange(this.list());
      return viewOf(proxy);
    });
    this.starting.add(started);
    return started.finally(() => this.starting.delete(started));
  }

  async stop(session: string): Promise<void> {
    await this.running.get(session)?.stop();
    if (this.running.delete(session)) this.listeners.onChange(this.list());
  }

  async stopAll(): Promise<void> {
    await Promise.allSettled(this.starting);
    await Promise.all(Array.from(this.running.keys(), (session) => this.stop(session)));
  }
}

function viewOf({ session, sessions, label, localUrl, upstream }: HttpProxy): ProxyView {
  return { session, sessions: [...sessions], label, localUrl, upstream };
}
