import { dialog } from 'electron';
import type { Handlers } from '../../shared/ipc/call';
import type { gateCalls } from '../../shared/ipc/gate-calls';
import type { Services } from './services';

export function gateHandlers({ window, library }: Services): Handlers<typeof gateCalls> {
  return {
    async exportGate({ session }) {
      const { canceled, filePath } = await dialog.showSaveDialog(window.show(), {
        title: 'Export Gate File',
        defaultPath: 'weighbridge.gate.json',
        filters: [{ name: 'Gate files', extensions: ['json'] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? null : library.call('writeGate', { session, path: filePath });
    },
  };
}
