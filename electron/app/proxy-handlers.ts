import type { Handlers } from '../../shared/ipc/call';
import type { proxyCalls } from '../../shared/ipc/proxy-calls';
import type { Services } from './services';

export function proxyHandlers({ proxies }: Services): Handlers<typeof proxyCalls> {
  return {
    startProxy: (options) => proxies.start(options),
    stopProxy: ({ session }) => proxies.stop(session),
    listProxies: () => proxies.list(),
  };
}
