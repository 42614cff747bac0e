import { basename, dirname, join } from 'node:path';
import { textOf } from '../add-on';
import { USUAL, type HostFacts } from '../host-facts';
import { positiveOf, valueAt, type HostSettings } from '../host-settings';

export const vscode: HostFacts = {
  ...USUAL,
  key: 'servers',
  variables: ['env', 'editor'],
  urlEntries: { passesOn: 'all', notBesideCommand: ['oauth'] },
  userFiles: ({ apps }) =>
    ['Code', 'Code - Insiders'].flatMap((edition) =>
      ['mcp.json', 'profiles/*/mcp.json'].map((file) => `${apps}/${edition}/User/${file}`),
    ),
  projectFiles: ['.vscode/mcp.json'],
  olderKeys: ['mcp', 'servers'],

  partOf(file, settings) {
    const name = isInProfile(file) ? textOf(valueAt(profileOf(file, settings), ['name'])) : undefined;
    return name && `${name} profile`;
  },

  whyOff({ file, settings }) {
    if (!isInProfile(file)) return undefined;
    const profile = profileOf(file, settings);
    if (profile === undefined) return 'VS Code no longer has this profile.';
    return valueAt(profile, ['useDefaultFlags', 'mcp'])
      ? 'This profile uses the default profile’s servers instead.'
      : undefined;
  },

  ruleSettings({ folder, system, settings }) {
    const files = [
      ...(folder ? [`${folder}/.vscode/settings.json`] : []),
      `${system.apps}/Code/User/settings.json`,
    ];
    return {
      maxBytes: positiveOf(settings.first(files, 'chat.agent.largeToolResultsToDisk.thresholdBytes')),
    };
  },

  caution: (text) =>
    /"sandboxEnabled"\s*:\s*true/.test(text) &&
    "turns on VS Code's sandbox, which may keep Weighbridge from writing its recordings. Allow writes to Weighbridge's home folder there.",
};

const isInProfile = (file: string): boolean => /[\\/]User[\\/]profiles[\\/][^\\/]+[\\/]mcp\.json$/.test(file);

/** A profile's location is its folder's name, or in earlier versions a URI. */
function profileOf(file: string, settings: HostSettings): unknown {
  const folder = dirname(file);
  const profiles = settings.at(join(folder, '..', '..', 'globalStorage', 'storage.json'), 'userDataProfiles');
  return [profiles].flat().find((profile) => {
    const location = textOf(valueAt(profile, ['location'])) ?? textOf(valueAt(profile, ['location', 'path']));
    return location !== undefined && basename(location) === basename(folder);
  });
}
