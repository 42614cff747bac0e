import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import { HOSTS, type Host, type HostId } from '../../shared/hosts/hosts';
import type { VariableSyntax } from './variables';

export { hostOfClient, type Host, type HostId } from '../../shared/hosts/hosts';

export interface System {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
}

export const thisSystem = (): System => ({ platform: process.platform, home: homedir(), env: process.env });

interface Folders extends System {
  /** Where desktop apps keep their settings. */
  apps: string;
  /** Where tools keep them that use `~/.config` on macOS too. */
  dotConfig: string;
}

interface ConfigFacts {
  format: 'json' | 'toml';
  /** The key that holds the servers. */
  key: string;
  variables: VariableSyntax[];
  /** A `*` stands for the rest of one folder's name. */
  userFiles: (folders: Folders) => string[];
  /** Relative to a project's folder. */
  projectFiles: string[];
}

export type KnownHost = Host & ConfigFacts;

const USUAL = {
  format: 'json',
  key: 'mcpServers',
  variables: [],
  projectFiles: [],
} satisfies Partial<ConfigFacts>;

const CONFIGS: Record<HostId, ConfigFacts> = {
  'claude-desktop': {
    ...USUAL,
    userFiles: ({ apps, platform, env, home }) => {
      const local = env.LOCALAPPDATA || `${home}/AppData/Local`;
      const store = platform === 'win32' ? [`${local}/Packages/Claude_*/LocalCache/Roaming`] : [];
      return [apps, ...store].map((folder) => `${folder}/Claude/claude_desktop_config.json`);
    },
  },
  'claude-code': {
    ...USUAL,
    variables: ['braces'],
    userFiles: ({ home, env }) => [`${env.CLAUDE_CONFIG_DIR || home}/.claude.json`],
    projectFiles: ['.mcp.json'],
  },
  cursor: {
    ...USUAL,
    variables: ['env', 'editor'],
    userFiles: ({ home }) => [`${home}/.cursor/mcp.json`],
    projectFiles: ['.cursor/mcp.json'],
  },
  vscode: {
    ...USUAL,
    key: 'servers',
    variables: ['env', 'editor'],
    userFiles: ({ apps }) => [`${apps}/Code/User/mcp.json`, `${apps}/Code - Insiders/User/mcp.json`],
    projectFiles: ['.vscode/mcp.json'],
  },
  windsurf: {
    ...USUAL,
    variables: ['env', 'file'],
    userFiles: ({ home, dotConfig }) => [
      `${home}/.codeium/windsurf/mcp_config.json`,
      `${dotConfig}/devin/mcp_config.json`,
    ],
  },
  zed: {
    ...USUAL,
    key: 'context_servers',
    userFiles: ({ dotConfig, platform }) => [
      `${dotConfig}/${platform === 'win32' ? 'Zed' : 'zed'}/settings.json`,
    ],
    projectFiles: ['.zed/settings.json'],
  },
  codex: {
    ...USUAL,
    format: 'toml',
    key: 'mcp_servers',
    userFiles: ({ home, env }) => [`${env.CODEX_HOME || `${home}/.codex`}/config.toml`],
    projectFiles: ['.codex/config.toml'],
  },
  'gemini-cli': {
    ...USUAL,
    variables: ['braces', 'bare'],
    userFiles: ({ home }) => [`${home}/.gemini/settings.json`],
    projectFiles: ['.gemini/settings.json'],
  },
  cline: {
    ...USUAL,
    variables: ['env'],
    userFiles: ({ home, apps }) =>
      [`${home}/.cline/data`, `${apps}/Code/User/globalStorage/saoudrizwan.claude-dev`].map(
        (folder) => `${folder}/settings/cline_mcp_settings.json`,
      ),
  },
  'copilot-cli': {
    ...USUAL,
    variables: ['braces'],
    userFiles: ({ home }) => [`${home}/.copilot/mcp-config.json`],
    projectFiles: ['.mcp.json', '.github/mcp.json'],
  },
};

export const KNOWN_HOSTS: readonly KnownHost[] = HOSTS.map((host) => ({ ...host, ...CONFIGS[host.id] }));

export interface ConfigLocation {
  path: string;
  host: KnownHost;
  /** The folder of a per-project file. */
  project: string | null;
}

/** Where configs may lie: every host's own files, then each project's. It does not look at the disk. */
export function configLocations(system: System, projects: readonly string[] = []): ConfigLocation[] {
  const paths = system.platform === 'win32' ? win32 : posix;
  const folders = foldersOf(system);
  return [
    ...KNOWN_HOSTS.flatMap((host) =>
      host.userFiles(folders).map((file) => ({ path: paths.join(file), host, project: null })),
    ),
    ...projects.flatMap((project) =>
      KNOWN_HOSTS.flatMap((host) =>
        host.projectFiles.map((file) => ({ path: paths.join(project, file), host, project })),
      ),
    ),
  ];
}

function foldersOf(system: System): Folders {
  const { platform, home, env } = system;
  if (platform === 'darwin') {
    return { ...system, apps: `${home}/Library/Application Support`, dotConfig: `${home}/.config` };
  }
  const apps =
    platform === 'win32'
      ? env.APPDATA || `${home}/AppData/Roaming`
      : env.XDG_CONFIG_HOME || `${home}/.config`;
  return { ...system, apps, dotConfig: apps };
}
