import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { dialog } from 'electron';
import { InputError } from '../../shared/errors';
import type { Handlers } from '../../shared/ipc/procedure';
import type { capabilityProcedures } from '../../shared/ipc/capability-procedures';
import { completeArgument } from '../client/completions';
import { readSettings, updateSettings } from '../settings/settings';
import type { Services } from './services';

export function capabilityHandlers({ window, connections }: Services): Handlers<typeof capabilityProcedures> {
  return {
    async setCapabilities({ label, offer: { elicitation, roots: typed } }) {
      const roots = [...new Set(typed.map(rootFolder))];
      await updateSettings(label, () => ({ offer_elicitation: elicitation, roots }));
      window.emit('settingsChanged', readSettings());
      for (const view of connections.list()) {
        if (view.label === label) connections.get(view.id).applyCapabilities({ elicitation, roots });
      }
    },
    async chooseRootFolders() {
      const { canceled, filePaths } = await dialog.showOpenDialog({
        title: 'Add root folders',
        properties: ['openDirectory', 'multiSelections'],
      });
      return canceled ? [] : filePaths;
    },
    answerElicitation: ({ connection, id, reply }) =>
      connections.get(connection).answerElicitation(id, reply),
    complete: ({ connection, ...request }) => completeArgument(connections.get(connection), request),
  };
}

function rootFolder(typed: string): string {
  const path = typed.replace(/^~(?=$|[\\/])/, () => homedir());
  if (!isAbsolute(path)) throw new InputError(`${typed} is a relative path. Give the folder's full path.`);
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`${typed} is not a folder. Correct it or take it off the list.`);
  }
  return resolve(path);
}
