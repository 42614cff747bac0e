import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { InputError } from '../../shared/errors';
import type { Handlers } from '../../shared/ipc/procedure';
import type { capabilityProcedures } from '../../shared/ipc/capability-procedures';
import { capabilitiesIn } from '../../shared/servers/client-capabilities';
import type { ServerSettings } from '../../shared/servers/remembered';
import { completeIfDeclared } from '../client/completions';
import { readSettings, settingsOf, updateSettings } from '../settings/settings';
import { choosePaths } from './file-dialogs';
import type { Services } from './services';

export function capabilityHandlers({ window, connections }: Services): Handlers<typeof capabilityProcedures> {
  async function remember(label: string, change: Partial<ServerSettings>): Promise<void> {
    await updateSettings(label, () => change);
    window.emit('settingsChanged', readSettings());
    const offer = capabilitiesIn(settingsOf(label));
    for (const view of connections.list()) {
      if (view.label === label) connections.get(view.id).applyCapabilities(offer);
    }
  }
  return {
    setCapabilities: ({ label, offer: { protocol, elicitation, sampling, roots } }) =>
      remember(label, {
        protocol,
        offer_elicitation: elicitation,
        offer_sampling: sampling,
        roots: [...new Set(roots.map(rootFolder))],
      }),
    setLogLevel: ({ label, level }) => remember(label, { log_level: level }),
    chooseRootFolders: () =>
      choosePaths(window, { title: 'Add root folders', properties: ['openDirectory', 'multiSelections'] }),
    answerElicitation: ({ connection, id, reply }) =>
      connections.get(connection).answerElicitation(id, reply),
    complete: ({ connection, ...request }) => completeIfDeclared(connections.get(connection).client, request),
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
