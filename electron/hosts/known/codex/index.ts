import { isObject } from '../../../../shared/protocol/tool';
import { USUAL, type Folders, type HostFacts, type Place } from '../host-facts';
import { positiveOf, switchesOf, valueAt } from '../host-settings';
import { projectKeys } from '../repository';

const userFile = ({ home, env }: Folders): string => `${env.CODEX_HOME || `${home}/.codex`}/config.toml`;

export const codex: HostFacts = {
  ...USUAL,
  format: 'toml',
  key: 'mcp_servers',
  urlEntries: { passesOn: 'named', notBesideCommand: ['oauth', 'oauth_resource', 'auth'], mergesFiles: true },
  userFiles: (folders) => [userFile(folders)],
  projectFiles: ['.codex/config.toml'],
  listsProjects: true,

  /** Codex merges the entries of one name field by field, and a trusted project's come first. */
  whyOff(candidate) {
    const { name, folder, system, settings } = candidate;
    const ofProject = isTrusted(candidate) ? [`${folder}/.codex/config.toml`] : [];
    for (const path of [...ofProject, userFile(system)]) {
      const enabled = settings.at(path, 'mcp_servers', name, 'enabled');
      if (enabled === false) return `Switched off in ${settings.shown(path)}.`;
      if (enabled === true) break;
    }
    return undefined;
  },

  whyUnapproved: (candidate) =>
    isTrusted(candidate) ? undefined : 'Not approved: its project is not trusted in Codex.',

  ruleSettings({ name, folder, system, settings }) {
    const ofProject =
      folder && isTrusted({ folder, system, settings }) ? [`${folder}/.codex/config.toml`] : [];
    const files = [...ofProject, userFile(system)];
    const field = (key: string): unknown => settings.first(files, 'mcp_servers', name, key);
    const limits = files.toReversed().flatMap((file) => {
      const tools = settings.at(file, 'mcp_servers', name, 'tools');
      return Object.entries(isObject(tools) ? tools : {}).flatMap(([tool, values]) => {
        const limit = positiveOf(valueAt(values, ['output_token_limit']));
        return limit === undefined ? [] : [[tool, limit] as const];
      });
    });
    return {
      maxTokens: positiveOf(settings.first(files, 'tool_output_token_limit')),
      maxTokensOfTool: Object.fromEntries(limits),
      switches: switchesOf(field('enabled_tools'), field('disabled_tools')),
    };
  },
};

function isTrusted({ folder, system, settings }: Place): boolean {
  const levels = projectKeys(folder).map((key) =>
    valueAt(settings.project(userFile(system), key), ['trust_level']),
  );
  return levels.find((level) => level !== undefined) === 'trusted';
}
