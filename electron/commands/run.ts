import { constants } from 'node:os';
import type { Command } from 'commander';
import { InputError } from '../../shared/errors';
import { parseHeader } from '../../shared/servers/header-lines';
import type { HttpSpec } from '../../shared/servers/server-spec';
import { AUTHORITY_VARIABLES, withScheme } from '../../shared/servers/server-url';
import { startBridge } from '../client/http/bridge';
import { setHomeFolder } from '../files/paths';
import { giveBack } from '../proxy/held-back';
import { STOP_SIGNALS } from '../proxy/process-tree';
import { within } from '../proxy/within';
import { dieOf, SEAL_LIMIT_MS, SIGNALLED_SEAL_LIMIT_MS, warn, written } from './run-ending';
import { declareRun, type RunFlags } from './run-options';

const SIGNALLED_LIMIT_MS = 2 * SIGNALLED_SEAL_LIMIT_MS;

export function register(program: Command): void {
  declareRun(program, runUrl);
}

async function runUrl(flags: RunFlags): Promise<void> {
  const { home, label, redact, bodies } = flags;
  if (home) setHomeFolder(home);
  // Nobody reading our log is no reason to cut the host off.
  process.stderr.on('error', () => {});
  const { env, held } = giveBack([], process.env);
  // A launcher holds these back from Node.
  for (const name of AUTHORITY_VARIABLES) if (held[name]) process.env[name] = held[name];
  const bridge = startBridge(
    remoteServerOf(flags, env),
    { label, redact, bodies, origin: 'run', onWarning: warn },
    { input: process.stdin, output: process.stdout },
  );
  let status = 0;
  const signalled = new Promise<NodeJS.Signals>((resolve) => {
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        status ||= 128 + constants.signals[signal];
        bridge.stop(signal);
        resolve(signal);
      });
    }
  });
  const sealed = bridge.ended.then(() => within(SEAL_LIMIT_MS, bridge.seal()));
  const finished = sealed.then((isSealed) => written(process.stdout).then(() => isSealed));
  const tooLate = signalled.then(() => within(SIGNALLED_LIMIT_MS, finished)).then(() => false);
  if (await Promise.race([finished, tooLate])) process.exit(status);
  warn('Gave up waiting for the disk or the host. The end of this session may be missing.');
  await dieOf(signalled);
}

/** No error quotes a value, since it may be a secret. */
function remoteServerOf(flags: RunFlags, env: NodeJS.ProcessEnv): HttpSpec {
  const required = (name: string, flag: string): string => {
    const value = env[name]?.trim();
    if (value) return value;
    throw new InputError(`The variable that ${flag} names is not set. Set it in the entry's env.`);
  };
  const headers = (flags.header ?? []).map((text) => parseHeader(text, 'A --header'));
  for (const text of flags.headerEnv ?? []) {
    const [, name, variable] = /^([^=:\s]+)=(.+)$/.exec(text) ?? [];
    if (!name || !variable)
      throw new InputError('--header-env takes NAME=VARIABLE, such as --header-env X-Api-Key=EXAMPLE_KEY.');
    // Hosts leave such a header out, and the server may not need it.
    if (!env[variable]?.trim()) warn(`The variable for ${name} is not set, so that header is left out.`);
    else headers.push(parseHeader(`${name}: ${env[variable]}`, 'A --header-env'));
  }
  if (flags.bearerEnv !== undefined) {
    const token = required(flags.bearerEnv, '--bearer-env');
    headers.push(parseHeader(`Authorization: Bearer ${token}`, 'The variable of --bearer-env'));
  }
  const url = withScheme(flags.url ?? required(flags.urlEnv!, '--url-env'));
  return { kind: 'http', url, headers: Object.fromEntries(headers) };
}
