import { isAbsolute } from 'node:path';
import { USUAL, type Folders, type HostFacts, type Place } from '../host-facts';
import { positiveOf, realFolder, stringsOf, switchesOf, valueAt } from '../host-settings';
import { foldersUp, projectKeys } from '../repository';

const ownFolder = ({ home, env }: Folders): string => env.COPILOT_HOME || `${home}/.copilot`;
const userFile = (system: Folders): string => `${ownFolder(system)}/mcp-config.json`;
const PROJECT_FILES = ['.mcp.json', '.github/mcp.json'];

export const copilotCli: HostFacts = {
  ...USUAL,
  variables: ['braces'],
  urlEntries: { form: { key: 'url', type: 'http' }, passesOn: 'all' },
  userFiles: (folders) => [userFile(folders)],
  projectFiles: PROJECT_FILES,

  whyOff(candidate) {
    const { name, folder, system, settings } = candidate;
    const projects = isTrusted(candidate) ? projectKeys(folder) : [];
    // Earlier versions kept settings in config.json, and spelt keys with underscores.
    const path = [
      ...['settings.json', 'config.json'].map((file) => `${ownFolder(system)}/${file}`),
      ...projects.flatMap((each) =>
        ['settings.json', 'settings.local.json'].map((file) => `${each}/.github/copilot/${file}`),
      ),
    ].find((file) =>
      ['disabledMcpServers', 'disabled_mcp_servers'].some((key) => settings.list(file, key).includes(name)),
    );
    return path && `Switched off by disabledMcpServers in ${settings.shown(path)}.`;
  },

  whyUnapproved: (candidate) =>
    isTrusted(candidate) ? undefined : 'Not approved: its folder is not trusted in Copilot CLI.',

  ruleSettings({ name, folder, system, settings }) {
    const ofProject = folder && isTrusted({ folder, system, settings }) ? PROJECT_FILES : [];
    const files = [...ofProject.map((file) => `${folder}/${file}`), userFile(system)];
    const tools = valueAt(settings.first(files, 'mcpServers', name), ['tools']);
    return {
      maxBytes: positiveOf(system.env.COPILOT_LARGE_OUTPUT_THRESHOLD_BYTES),
      switches: stringsOf(tools).includes('*') ? [] : switchesOf(tools),
    };
  },
};

function isTrusted({ folder, system, settings }: Place): boolean {
  const above = foldersUp(folder);
  return ['trustedFolders', 'trusted_folders']
    .flatMap((key) => settings.list(`${ownFolder(system)}/config.json`, key))
    .some((trusted) => isAbsolute(trusted) && above.includes(realFolder(trusted)));
}
