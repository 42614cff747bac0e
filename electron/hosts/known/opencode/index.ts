import type { ToolSwitch } from '../../../../shared/hosts/known/listing-rule';
import { isObject } from '../../../../shared/protocol/tool';
import { USUAL, type Folders, type HostFacts } from '../host-facts';
import { positiveOf } from '../host-settings';

const NAMES = ['opencode.jsonc', 'opencode.json'];
/** In each list, the file that takes precedence comes first. */
const PROJECT_FILES = [...NAMES.map((name) => `.opencode/${name}`), ...NAMES];

/** It uses `~/.config` on every system. */
const userFiles = ({ home, env }: Folders): string[] => [
  ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
  ...[...NAMES, 'config.json'].map((name) => `${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode/${name}`),
];

/** opencode merges its files field by field. */
const layersOf = (system: Folders, folder: string | undefined): string[] => [
  ...(folder === undefined ? [] : PROJECT_FILES.map((file) => `${folder}/${file}`)),
  ...userFiles(system),
];

export const opencode: HostFacts = {
  ...USUAL,
  key: 'mcp',
  // An entry with `enabled` alone switches one of another file.
  isEntry: (value) => isObject(value) && ['type', 'command', 'url'].some((field) => isGiven(value[field])),
  variables: ['plain-braces'],
  urlEntries: {
    form: { key: 'url', type: 'remote' },
    passesOn: 'all',
    isOneList: true,
    notBesideCommand: ['oauth'],
    mergesFiles: true,
  },
  userFiles,
  projectFiles: PROJECT_FILES,

  whyOff({ name, folder, system, settings }) {
    for (const path of layersOf(system, folder)) {
      const enabled = settings.at(path, 'mcp', name, 'enabled');
      if (enabled === false) return `Switched off in ${settings.shown(path)}.`;
      if (enabled === true) break;
    }
    return undefined;
  },

  whyUnapproved: () => "Not known to be approved: opencode starts a project's servers without asking you.",

  ruleSettings({ folder, system, settings }) {
    const files = layersOf(system, folder);
    const switchesUnder = (key: string, isOn: (value: unknown) => boolean): ToolSwitch[] => {
      const tables = files
        .toReversed()
        .map((file) => settings.at(file, key))
        .filter(isObject);
      const merged = new Map(tables.flatMap((table) => Object.entries(table)));
      return [...merged].map(([pattern, value]) => ({ pattern, of: 'model', on: isOn(value) }));
    };
    return {
      maxBytes: positiveOf(settings.first(files, 'tool_output', 'max_bytes')),
      maxLines: positiveOf(settings.first(files, 'tool_output', 'max_lines')),
      switches: [
        ...switchesUnder('tools', (value) => value !== false),
        ...switchesUnder('permission', (value) => value !== 'deny'),
      ],
    };
  },
};

/** An object there would be a server of that name, in VS Code's `mcp.servers`. */
const isGiven = (field: unknown): boolean => field !== undefined && !isObject(field);
