import { USUAL, type HostFacts } from '../host-facts';
import { numberOf, stringsOf, switchesOf, valueAt } from '../host-settings';
import { extensionsFolder, installedExtensions, shippedEntries } from './extensions';
import { isTrusted, ownFolder, usersSettings } from './layers';

const normalised = (name: string): string => name.trim().toLowerCase();

export const geminiCli: HostFacts = {
  ...USUAL,
  variables: ['braces', 'bare'],
  // It withholds any variable whose name has CERT in it, or whose value has a password.
  urlEntries: { passesOn: 'referenced' },
  userFiles: (folders) => [`${ownFolder(folders)}/settings.json`],
  projectFiles: ['.gemini/settings.json'],
  addOns: { folder: extensionsFolder, installed: installedExtensions },

  isListedOff: (root, jsonPath) => whyListed(root, jsonPath.at(-1)!) !== undefined,

  whyOff(candidate) {
    const { name, folder, inProjectFile, system, settings } = candidate;
    const switches = `${ownFolder(system)}/mcp-server-enablement.json`;
    if (settings.at(switches, normalised(name), 'enabled') === false)
      return `Switched off in ${settings.shown(switches)}.`;
    const ofProject = inProjectFile || isTrusted(candidate) ? [`${folder}/.gemini/settings.json`] : [];
    for (const path of [...usersSettings(system), ...ofProject]) {
      const why = whyListed(settings.at(path), name);
      if (why) return `${why} in ${settings.shown(path)}.`;
    }
    return undefined;
  },

  whyUnapproved: (candidate) =>
    isTrusted(candidate) ? undefined : 'Not approved: its folder is not trusted in Gemini CLI.',

  ruleSettings({ name, folder, system, settings }) {
    const ofProject =
      folder && isTrusted({ folder, system, settings }) ? [`${folder}/.gemini/settings.json`] : [];
    // Only the system's own file comes before a project's.
    const files = usersSettings(system).toSpliced(1, 0, ...ofProject);
    const shipped = shippedEntries(name, system, settings);
    // An extension's entry and the user's both narrow the tools.
    const entries = [settings.first(files, 'mcpServers', name), ...shipped];
    const [only, ...alsoOnly] = entries
      .map((entry) => valueAt(entry, ['includeTools']))
      .filter(Array.isArray)
      // An item may go on with arguments, in brackets.
      .map((included) => stringsOf(included).map((tool) => tool.split('(')[0]));
    return {
      maxCharacters: numberOf(settings.first(files, 'tools', 'truncateToolOutputThreshold')),
      switches: switchesOf(
        only?.filter((tool) => alsoOnly.every((list) => list.includes(tool))),
        entries.flatMap((entry) => stringsOf(valueAt(entry, ['excludeTools']))),
      ),
    };
  },
};

function whyListed(root: unknown, name: string): string | undefined {
  const lists = (list: unknown): boolean => stringsOf(list).map(normalised).includes(normalised(name));
  if (lists(valueAt(root, ['mcp', 'excluded']))) return 'Switched off by mcp.excluded';
  const allowed = valueAt(root, ['mcp', 'allowed']);
  return stringsOf(allowed).length > 0 && !lists(allowed) ? 'Not among mcp.allowed' : undefined;
}
