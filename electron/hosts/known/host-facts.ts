import type { HostRuleSettings } from '../../../shared/hosts/known/rule';
import type { ServerSpec } from '../../../shared/servers/server-spec';
import type { Installed } from './add-on';
import type { HostSettings } from './host-settings';

export interface System {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
}

export interface Folders extends System {
  /** Where desktop apps keep their settings. */
  apps: string;
  /** Where tools keep them that use `~/.config` on macOS too. */
  dotConfig: string;
}

/** An entry that a host is asked about. */
export interface Candidate {
  name: string;
  spec: ServerSpec;
  file: string;
  /** Its project, or the working folder for a server of the user's own. */
  folder: string;
  inProjectFile: boolean;
  system: Folders;
  settings: HostSettings;
}

/** A server whose settings are asked for. `folder` is its project, if that is known. */
export type Configured = Pick<Candidate, 'name' | 'system' | 'settings'> & { folder: string | undefined };

/** Where a question about trust is asked. */
export type Place = Pick<Candidate, 'folder' | 'system' | 'settings'>;

/**
 * `braces`: `${X}` and `${X:-default}`. `bare`: `$X`, and `%X%` on Windows. `env`: `${env:X}`.
 * `editor`: `${workspaceFolder}`, `${input:id}` and their kin. `file`: `${file:path}`.
 * `plain-braces`: `{env:X}` and `{file:path}`.
 */
export type VariableSyntax = 'braces' | 'bare' | 'env' | 'editor' | 'file' | 'plain-braces';

/** The key that holds an entry's URL, and its `type` if it has one. */
export interface UrlForm {
  key: string;
  type?: string;
}

/** What it takes to turn an entry with a URL into one with a command, and back. */
interface UrlEntries {
  /** How it writes one for Streamable HTTP, if not as `url` with an optional `type` of `http`. */
  form?: UrlForm;
  /** A server gets all of the host's environment, what `env_vars` names, or what `env` refers to. Otherwise, next to none. */
  passesOn?: 'all' | 'named' | 'referenced';
  /** `command` holds the arguments too, beside `environment` and a `type` of `local`. */
  isOneList?: boolean;
  notBesideCommand?: string[];
  /** It merges the entries of one name in several files, key by key. */
  mergesFiles?: boolean;
}

export interface HostFacts {
  format: 'json' | 'toml';
  /** The key that holds the servers. */
  key: string;
  /** Tells a server from a setting, where other hosts keep settings under the same key. */
  isEntry?: (value: unknown) => boolean;
  /** The keys that led to them in earlier versions. */
  olderKeys?: string[];
  /** A key under which an entry may keep its fields. */
  fieldsUnder?: string;
  /**
   * Known only second-hand: that Claude Desktop, Zed and LM Studio have none, Windsurf's, Copilot CLI's, Cursor's
   * `envFile`, and VS Code's beyond `${userHome}`, `${workspaceFolder}` and `envFile`.
   */
  variables: VariableSyntax[];
  urlEntries?: UrlEntries;
  /** A `*` stands for the rest of one folder's name. */
  userFiles: (folders: Folders) => string[];
  /** Relative to a project's folder. */
  projectFiles: string[];
  /** Its plugins, extensions or bundles. `installed` throws if their list cannot be read. */
  addOns?: { folder: (folders: Folders) => string; installed: (place: Place) => Installed[] };
  /** The profile that one of the user's files belongs to. */
  partOf?: (file: string, settings: HostSettings) => string | undefined;
  /** Whether its user's file names the folders that it has worked in, as the keys of `projects`. */
  listsProjects?: boolean;
  /** The keys that lead to such a folder's own servers. */
  keysOfProject?: (folder: string) => string[];
  /** What to know before wrapping a file with this text. It follows the file's name. */
  caution?: (text: string) => string | false;
  /** Whether a list in the entry's own file switches it off, wherever that file lies. */
  isListedOff?: (root: Record<string, unknown>, jsonPath: string[]) => boolean;
  /** A sentence, if the host's other settings switch the entry off or reject it. */
  whyOff?: (candidate: Candidate) => string | undefined;
  /** A sentence, unless the user has approved this entry of a project's file. Absent if we cannot read that. */
  whyUnapproved?: (candidate: Candidate) => string | undefined;
  /** What the user has set that changes what the model gets of a server. */
  ruleSettings?: (server: Configured) => HostRuleSettings;
}

export const USUAL = {
  format: 'json',
  key: 'mcpServers',
  variables: [],
  projectFiles: [],
} satisfies Partial<HostFacts>;
