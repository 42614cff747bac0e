import { parseArgs } from 'node:util';
import { builtFile } from '../files/paths';
import { stringsOf } from './known/host-settings';
import { launcherPath, wrapperStart } from './launcher';

const OUR_NAME = /(?:^|[\\/])weighbridge(?:\.cmd|\.exe|@[\w.^~-]+)?$/i;
const BUILT_ENTRY = /[\\/]dist[\\/]cli\.cjs$/;
const RUNNER = /(?:^|[\\/])(?:node|npx|bunx|pnpx|cmd)(?:\.cmd|\.exe)?$/i;
const FLAG_WITH_VALUE = /^--(?:label|home)$/;
const FLAG = /^--(?:no-redact$|no-bodies$|label=|home=)/;

/** The command with `weighbridge run` in front of it, once. It can be started after `installLauncher`. */
export function wrapCommand(argv: readonly string[], label: string, setsRuntime = false): string[] {
  if (unwrapCommand(argv)) return [...argv];
  return [...wrapperStart(setsRuntime), '--label', label, '--', ...argv];
}

/** The server's own command, if any install of Weighbridge stands in front of it. */
export function unwrapCommand(argv: readonly string[]): string[] | undefined {
  const run = indexOfRun(argv);
  if (run === undefined) return undefined;
  let at = run + 1;
  while (FLAG_WITH_VALUE.test(argv[at] ?? '') || FLAG.test(argv[at] ?? ''))
    at += FLAG.test(argv[at]!) ? 1 : 2;
  const separated = argv[at] === '--';
  if (!isOurs(argv[run - 1]!, separated && at > run + 1)) return undefined;
  const server = argv.slice(separated ? at + 1 : at);
  return server.length > 0 && !server[0]!.startsWith('-') ? server : undefined;
}

/** The options of `run --url`. Headers go by name, to a value or to the variable that holds one. */
export interface Bridge {
  url?: string;
  urlVariable?: string;
  headers: Record<string, string>;
  headerVariables: Record<string, string>;
  bearerVariable?: string;
}

/** It never writes a header's value, since anyone can read a command line. */
export function bridgeCommand(
  label: string,
  { url, urlVariable, headerVariables, bearerVariable }: Bridge,
): string[] {
  return [
    ...[launcherPath(), 'run', '--label', label],
    ...(url === undefined ? ['--url-env', urlVariable!] : ['--url', url]),
    ...Object.entries(headerVariables).flatMap(([header, name]) => ['--header-env', `${header}=${name}`]),
    ...(bearerVariable ? ['--bearer-env', bearerVariable] : []),
  ];
}

/** Its options, if the command is `run --url` of any install of Weighbridge. */
export function bridgeIn(argv: readonly string[]): Bridge | undefined {
  const run = indexOfRun(argv);
  if (run === undefined || !isOurs(argv[run - 1]!, argv.includes('--label')) || unwrapCommand(argv))
    return undefined;
  const [one, many] = [{ type: 'string' }, { type: 'string', multiple: true }] as const;
  const { values } = parseArgs({
    args: argv.slice(run + 1),
    options: {
      label: one,
      home: one,
      url: one,
      'url-env': one,
      'bearer-env': one,
      header: many,
      'header-env': many,
    },
    strict: false,
  });
  const [[url], [urlVariable], [bearerVariable]] = [
    stringsOf([values.url]),
    stringsOf([values['url-env']]),
    stringsOf([values['bearer-env']]),
  ];
  const table = (lines: unknown, pair: RegExp): Record<string, string> =>
    Object.fromEntries(
      stringsOf(lines).map((line) => (pair.exec(line)?.slice(1) ?? [line, '']) as [string, string]),
    );
  if (url === undefined && urlVariable === undefined) return undefined;
  return {
    url,
    urlVariable,
    headers: table(values.header, /^([^:]+):\s*(.*)$/s),
    headerVariables: table(values['header-env'], /^([^=]+)=(.*)$/s),
    bearerVariable,
  };
}

function indexOfRun(argv: readonly string[]): number | undefined {
  const run = argv.indexOf('run');
  // Behind `docker exec` or `ssh`, the wrapper is part of the server's own command.
  return run < 1 || (run > 1 && !RUNNER.test(argv[0]!) && argv[0] !== process.execPath) ? undefined : run;
}

/** Other packages have a `dist/cli.cjs`, so that name alone is not enough. */
function isOurs(program: string, hasOurFlags: boolean): boolean {
  if (OUR_NAME.test(program) || program === builtFile('cli.cjs')) return true;
  return BUILT_ENTRY.test(program) && (hasOurFlags || /[\\/]weighbridge[\\/]dist[\\/]/i.test(program));
}
