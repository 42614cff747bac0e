// The hosts that are known from their documentation alone.
import { existsSync } from 'node:fs';
import { readTextFile } from '../../files/read-text-file';
import { USUAL, type Folders, type HostFacts } from './host-facts';
import { projectKeys } from './repository';

export const cursor: HostFacts = {
  ...USUAL,
  variables: ['env', 'editor'],
  urlEntries: { passesOn: 'referenced' },
  userFiles: ({ home }) => [`${home}/.cursor/mcp.json`],
  projectFiles: ['.cursor/mcp.json'],
  // Its command line keeps this list, by second-hand accounts. The editor keeps switches and approvals in a database.
  whyOff({ name, folder, system, settings }) {
    const path = projectKeys(folder)
      .map((each) =>
        each
          .split(/[^a-z0-9]+/i)
          .filter(Boolean)
          .join('-'),
      )
      .map((slug) => `${system.home}/.cursor/projects/${slug}/mcp-disabled.json`)
      .find((file) => settings.list(file).includes(name));
    return path && "Switched off for this folder in Cursor's mcp-disabled.json.";
  },
};

export const windsurf: HostFacts = {
  ...USUAL,
  variables: ['env', 'file'],
  urlEntries: { form: { key: 'serverUrl' }, passesOn: 'referenced' },
  userFiles: ({ home, dotConfig }) => [
    `${home}/.codeium/windsurf/mcp_config.json`,
    `${dotConfig}/devin/mcp_config.json`,
  ],
};

export const zed: HostFacts = {
  ...USUAL,
  key: 'context_servers',
  userFiles: ({ dotConfig, platform }) => [
    `${dotConfig}/${platform === 'win32' ? 'Zed' : 'zed'}/settings.json`,
  ],
  projectFiles: ['.zed/settings.json'],
};

export const cline: HostFacts = {
  ...USUAL,
  variables: ['env'],
  userFiles: ({ home, apps }) =>
    [`${home}/.cline/data`, `${apps}/Code/User/globalStorage/saoudrizwan.claude-dev`].map(
      (folder) => `${folder}/settings/cline_mcp_settings.json`,
    ),
  fieldsUnder: 'transport',
  urlEntries: { form: { key: 'url', type: 'streamableHttp' }, passesOn: 'referenced' },
};

export const kiro: HostFacts = {
  ...USUAL,
  // Kiro itself fills in only those that the user has approved there.
  variables: ['braces'],
  userFiles: ({ home }) => [`${home}/.kiro/settings/mcp.json`],
  projectFiles: ['.kiro/settings/mcp.json'],
};

export const lmStudio: HostFacts = {
  ...USUAL,
  userFiles: (folders) => [`${lmStudioHome(folders)}/mcp.json`],
};

/** In the order in which its own SDK looks. */
function lmStudioHome({ home, env }: Folders): string {
  if (env.LMSTUDIO_HOME) return env.LMSTUDIO_HOME;
  try {
    return readTextFile(`${home}/.lmstudio-home-pointer`).trim() || `${home}/.lmstudio`;
  } catch {
    return existsSync(`${home}/.cache/lm-studio`) ? `${home}/.cache/lm-studio` : `${home}/.lmstudio`;
  }
}
