import { join } from 'node:path';
import { fitsPattern } from '../../../../shared/hosts/predict-listing';
import { USUAL, type Candidate, type HostFacts } from '../host-facts';
import { positiveOf, stringsOf, valueAt } from '../host-settings';
import { isUsersOwn, layersOf, LOCAL, SHARED, stateFile, userSettings } from './layers';
import { installedPlugins, pluginsFolder } from './plugins';

export const claudeCode: HostFacts = {
  ...USUAL,
  variables: ['braces'],
  urlEntries: { form: { key: 'url', type: 'http' }, passesOn: 'all' },
  userFiles: (folders) => [stateFile(folders)],
  projectFiles: ['.mcp.json'],
  addOns: { folder: pluginsFolder, installed: installedPlugins },
  listsProjects: true,
  keysOfProject: (folder) => ['projects', folder, 'mcpServers'],

  isListedOff: (root, [top, folder, , name]) =>
    top === 'projects' && stringsOf(valueAt(root, [top, folder!, 'disabledMcpServers'])).includes(name!),

  whyOff(candidate) {
    const { name, inProjectFile, system, settings } = candidate;
    const layers = layersOf(candidate);
    for (const { path, values } of layers) {
      const lists = (key: string): boolean => stringsOf(valueAt(values, [key])).includes(name);
      if (inProjectFile && lists('disabledMcpjsonServers'))
        return `Rejected by disabledMcpjsonServers in ${settings.shown(path)}.`;
      if (path === stateFile(system) && lists('disabledMcpServers'))
        return `Switched off for this folder by disabledMcpServers in ${settings.shown(path)}.`;
      // A server of the user's own is shadowed in this folder at most, and starts in any other.
      if (inProjectFile && path === stateFile(system) && valueAt(values, ['mcpServers', name]))
        return `Shadowed by this project's server of the same name in ${settings.shown(path)}.`;
      if (isCovered(candidate, rulesOf(values, 'deniedMcpServers') ?? []))
        return `Blocked by deniedMcpServers in ${settings.shown(path)}.`;
    }
    const limiting = layers.find(({ values }) => rulesOf(values, 'allowedMcpServers'));
    const allowed = layers.flatMap(({ values }) => rulesOf(values, 'allowedMcpServers') ?? []);
    if (!limiting || isAllowed(candidate, allowed)) return undefined;
    return `Not among allowedMcpServers in ${settings.shown(limiting.path)}.`;
  },

  whyUnapproved(candidate) {
    const { name, settings } = candidate;
    let takesAll: unknown;
    let ignored: string | undefined;
    for (const layer of layersOf(candidate)) {
      const all = valueAt(layer.values, ['enableAllProjectMcpServers']);
      const isNamed = stringsOf(valueAt(layer.values, ['enabledMcpjsonServers'])).includes(name);
      if ((isNamed || all === true) && !isUsersOwn(layer, candidate)) ignored = layer.path;
      else if (isNamed) return undefined;
      else takesAll ??= all;
    }
    if (takesAll === true) return undefined;
    return ignored === undefined
      ? 'Not approved in Claude Code.'
      : `Not approved by you: ${settings.shown(ignored)} may have come with the project.`;
  },

  ruleSettings({ name, folder, system, settings }) {
    const inProject = (...names: string[]): string[] =>
      folder ? names.map((file) => join(folder, file)) : [];
    const files = [...inProject(LOCAL, SHARED), userSettings(system)];
    const variable = (key: string): unknown => settings.first(files, 'env', key) ?? system.env[key];
    const loadsAlways = settings.first(
      [...inProject('.mcp.json'), stateFile(system)],
      'mcpServers',
      name,
      'alwaysLoad',
    );
    const denied = files.flatMap((file) => settings.list(file, 'permissions', 'deny'));
    return {
      maxTokens: positiveOf(variable('MAX_MCP_OUTPUT_TOKENS')),
      defers: loadsAlways !== true && searchesTools(variable) ? undefined : false,
      switches: denied
        .filter((rule) => rule.startsWith('mcp__'))
        // A rule that names only the server covers all of its tools.
        .map((rule) => ({
          pattern: rule.split('__').length === 2 && !rule.includes('*') ? `${rule}__*` : rule,
          of: 'model',
          on: false,
        })),
    };
  },
};

/** Unless it is told, it does so only at Anthropic's own address. */
function searchesTools(variable: (key: string) => unknown): boolean {
  const [told, address] = [variable('ENABLE_TOOL_SEARCH'), variable('ANTHROPIC_BASE_URL')];
  if (told === false || (typeof told === 'string' && /^(false|0|no|off)$/i.test(told))) return false;
  if (told || typeof address !== 'string' || address === '') return true;
  return /^https:\/\/api\.anthropic\.com(\/|$)/.test(address);
}

function rulesOf(values: unknown, key: string): unknown[] | undefined {
  const rules = valueAt(values, [key]);
  return Array.isArray(rules) ? rules : undefined;
}

/** Once any rule gives a command or a URL, a name no longer admits a server of that kind. */
function isAllowed(candidate: Candidate, rules: unknown[]): boolean {
  const key = candidate.spec.kind === 'stdio' ? 'serverCommand' : 'serverUrl';
  const exact = rules.filter((rule) => valueAt(rule, [key]) !== undefined);
  return isCovered(candidate, exact.length > 0 ? exact : rules);
}

function isCovered({ name, spec }: Candidate, rules: unknown[]): boolean {
  return rules.some((rule) => {
    if (valueAt(rule, ['serverName']) === name) return true;
    if (spec.kind === 'stdio')
      return JSON.stringify(valueAt(rule, ['serverCommand'])) === JSON.stringify(spec.command);
    const pattern = valueAt(rule, ['serverUrl']);
    if (spec.kind !== 'http' || typeof pattern !== 'string') return false;
    // A pattern without a path covers every path.
    return [pattern, `${pattern}/*`].some((each) => fitsPattern(spec.url.toLowerCase(), each.toLowerCase()));
  });
}
