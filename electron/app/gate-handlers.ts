import type { Handlers } from '../../shared/ipc/call';
import type { gateCalls } from '../../shared/ipc/gate-calls';
import { chooseSavePath } from './file-dialogs';
import type { Services } from './services';

export function gateHandlers({ window, library }: Services): Handlers<typeof gateCalls> {
  return {
    async exportGate({ session }) {
      const path = await chooseSavePath(window, {
        title: 'Export Gate File',
        defaultPath: 'weighbridge.gate.json',
        filters: [{ name: 'Gate files', extensions: ['json'] }],
      });
      return path === null ? null : library.call('writeGate', { session, path });
    },
  };
}
