// Lines that install a server or open it in another client. They are read, and never run.
import { InputError } from '../../errors';
import { splitAssignment } from '../command-line';
import { parseHeader } from '../header-lines';
import { withScheme } from '../server-url';
import { findInstaller, FROM_README, type InstallerForm } from './find-installer';

/** What an installer's line or link says of its server: an entry as a host's config would hold it, or its JSON. */
export interface Installed {
  name?: string;
  entry: Record<string, unknown> | string;
}

const READERS: Record<InstallerForm, (words: string[]) => Installed> = {
  json: readJson,
  named: (words) => readFlags(words, true),
  unnamed: (words) => ({ entry: readFlags(['', ...words], true).entry }),
  source: readSource,
};

export function isInstaller(command: string[]): boolean {
  return findInstaller(command) !== undefined;
}

/** @throws InputError for an installer's line, where only a server's own command will do. */
export function refuseInstaller(command: string[]): void {
  const read = findInstaller(command)?.read;
  if (read === undefined) return;
  throw notRun(
    typeof read === 'string'
      ? read
      : "Give only the server's own command or URL, or paste the whole line into the window.",
  );
}

/** Undefined for any other command. @throws InputError if the line does not say how its server starts. */
export function readInstaller(command: string[]): Installed | undefined {
  const found = findInstaller(command);
  if (!found) return undefined;
  if (typeof found.read === 'string') throw notRun(found.read);
  return READERS[found.read.form](found.words);
}

function notRun(advice: string): InputError {
  return new InputError(
    `That command is an installer or a client, not a server, so it is not run. ${advice}`,
  );
}

function readJson(words: string[]): Installed {
  const isJson = (word: string): boolean => word.trimStart().startsWith('{');
  const json = words.find(isJson);
  if (json === undefined) throw notRun("It lacks the server's JSON, in quotes.");
  const name = words.find(
    (word, at) => !isJson(word) && !word.startsWith('-') && !FLAGS.has(words[at - 1] ?? ''),
  );
  // For PowerShell and cmd, READMEs triple each quote or escape it.
  return { name, entry: /^\s*\{\s*(?:"""|\\")/.test(json) ? json.replace(/"""|\\"/g, '"') : json };
}

/** `add-mcp` and `install-mcp` take a URL, a whole command or an npm package. */
function readSource(words: string[]): Installed {
  const installed = readFlags(words, false);
  const { command } = installed.entry;
  if (Array.isArray(command) && command.length === 1 && !String(command[0]).includes(' '))
    installed.entry.command = ['npx', '-y', String(command[0])];
  return installed;
}

type Meaning = 'env' | 'header' | 'url' | 'bearer' | 'name' | 'command' | 'args' | 'cwd' | 'other';

/** The flags that take a value, in Claude Code, Codex, Gemini CLI and the hosts that follow them. */
const FLAGS = new Map(
  Object.entries({
    env: '-e --env',
    header: '-H --header',
    url: '--url',
    bearer: '--bearer-token-env-var',
    name: '-n --name',
    command: '--command',
    args: '--args',
    cwd: '--cwd',
    other:
      '-s --scope -t --transport --type --timeout --description --include-tools --exclude-tools --tools ' +
      '--client-id --callback-port -c --config --enable --disable --oauth-client-id --oauth-client-secret ' +
      '--oauth-client-registration --oauth-resource --client -a --agent --oauth --project',
  }).flatMap(([meaning, flags]) => flags.split(' ').map((flag) => [flag, meaning as Meaning])),
);
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
/** Claude Code takes several values after one flag. */
const FURTHER_VALUE: Partial<Record<Meaning, RegExp>> = {
  env: ASSIGNMENT,
  header: /^[\w-]+: /,
  args: /^(?!--)/,
};
/** Without `--`, these are the installer's even after the server's command has begun. */
const TRAILING_FLAG =
  /^(?:(?:-e|--env) \w+=|(?:-s|--scope) (?:user|project|local)$|(?:-t|--transport) stdio$|--trust )/;

const isAddress = (word = ''): boolean => /^https?:\/\//i.test(withScheme(word));

function readFlags(words: string[], startsWithName: boolean): Installed & { entry: Record<string, unknown> } {
  const given: Partial<Record<Meaning, string[]>> = {};
  const plain: string[] = [];
  const rest = [...words];
  for (let word; (word = rest.shift()) !== undefined && word !== '--';) {
    const [flag, joined] = /^--[\w-]+=/.test(word) ? splitAssignment(word) : [word];
    const hasBegun = startsWithName && plain.length > 1 && !isAddress(plain[1]);
    const isOwn = hasBegun ? TRAILING_FLAG.test(`${flag} ${joined ?? rest[0] ?? ''}`) : flag.startsWith('-');
    const meaning = FLAGS.get(flag);
    if (!isOwn) plain.push(word);
    else if (meaning) {
      const values = (given[meaning] ??= []);
      values.push(joined ?? rest.shift() ?? '');
      while (rest.length > 0 && FURTHER_VALUE[meaning]?.test(rest[0]!)) values.push(rest.shift()!);
    }
  }
  const name = given.name?.[0] ?? (startsWithName && !isAddress(plain[0]) ? plain.shift() : undefined);
  const command = [...(given.command ?? []), ...plain, ...(given.args ?? []), ...rest];
  const url = given.url?.[0] ?? (isAddress(command[0]) ? command[0] : undefined);
  if (url !== undefined) {
    // Amp writes NAME=VALUE.
    const headers = (given.header ?? []).map((text) =>
      parseHeader(text.replace(/^([\w-]+)=/, '$1:'), 'A --header'),
    );
    return {
      name,
      entry: { url, headers: Object.fromEntries(headers), bearer_token_env_var: given.bearer?.[0] },
    };
  }
  if (command.length === 0) throw notRun(`It gives neither a command nor a URL. ${FROM_README}`);
  // A name alone passes the variable on, as the server's environment does anyway.
  const variables = (given.env ?? []).filter((text) => text.includes('=')).map(splitAssignment);
  return { name, entry: { command, environment: Object.fromEntries(variables), cwd: given.cwd?.[0] } };
}
