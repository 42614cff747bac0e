import { extname, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../../shared/errors';
import { whyNotStarted } from '../../shared/hosts/found-servers';
import { buildOverview } from '../../shared/overview/build-overview';
import { serverPage } from '../../shared/overview/server-page';
import { countOf } from '../../shared/text/format';
import { OPEN_TIMEOUT_MS } from '../client/connect';
import { exportServer, type ServerFormat } from '../export/export-server';
import { realPathOf } from '../files/file-names';
import { expandTilde } from '../files/paths';
import { currentConfigs, type HostEntry } from '../hosts/find-servers';
import { completeSources } from '../overview/overview-builder';
import { weighServers } from '../overview/weigh-servers';
import { formatOverview } from '../reports/overview-text';
import { formatServerPage } from '../reports/server-text';
import { print, printJson, warn } from '../reports/terminal';
import { addHostOption, hostsToShow, type HostOptions } from './host-option';
import { parseDuration, parseSeconds } from './option-values';
import { applyRetention } from './sessions-keep';
import { interruption, say } from './progress';
import { collect } from './server-option';

interface Options extends HostOptions {
  since?: string;
  project?: string;
  server?: string;
  out?: string;
  config?: string[];
  weigh?: boolean;
  timeout: number;
  json?: boolean;
}

export function register(program: Command): void {
  addHostOption(program.command('overview'), 'only this host')
    .description("Rank each host's servers by what the model got, with the wire beside it")
    .option('--since <AGE>', 'only the traffic within this time, such as 12h or 7d')
    .option('--project <DIR>', 'only the conversations and sessions in this folder, or below it')
    .addOption(new Option('--server <NAME>', "one server's tools and largest calls").conflicts('json'))
    .option(
      '--out <FILE>',
      'with --server, write its page as .html or its calls as .csv, to send to its author',
    )
    .option('--config <FILE>', "read this host's config too, as approved (repeatable)", collect)
    .option('--weigh', 'first launch each server that its host would start, list its tools and stop it')
    .option('--timeout <seconds>', 'time allowed for weighing each', parseSeconds, OPEN_TIMEOUT_MS / 1000)
    .option('--json', 'print one JSON object')
    .addHelpText(
      'after',
      '\nExample:\n  weighbridge overview --weigh --since 7d\n  weighbridge overview --server browser --out browser.html',
    )
    .action(showOverview);
}

async function showOverview(options: Options): Promise<void> {
  const sinceMs = options.since === undefined ? null : parseDuration('--since', options.since);
  const out = options.out === undefined ? undefined : destinationOf(options.out, options);
  await applyRetention();
  const configs = currentConfigs({ extraFiles: options.config });
  // `all` also covers the clients that are no known host.
  const hosts = options.host?.includes('all')
    ? null
    : (hostsToShow(options)?.map(({ name }) => name) ?? null);
  const entries = configs
    .filter(({ host }) => hosts?.includes(host) ?? true)
    .flatMap(({ servers }) => servers);
  if (options.weigh) await weigh(entries, options.timeout);
  // Hosts note the folder that they run in, which has no links in it.
  const project = options.project === undefined ? null : realPathOf(resolve(expandTilde(options.project)));
  const sources = await completeSources({ configs, sinceMs, hosts, project });
  if (options.server !== undefined) {
    warn(sources.warnings);
    const page = serverPage(sources, { server: options.server });
    await (out ? exportServer(page, out.format, out.path) : print(formatServerPage(page)));
    return;
  }
  const overview = buildOverview(sources);
  warn(overview.warnings);
  await (options.json ? printJson(overview) : print(formatOverview(overview)));
}

function destinationOf(path: string, { server }: Options): { path: string; format: ServerFormat } {
  if (server === undefined) throw new InputError("--out writes one server's page. Name it with --server.");
  const format = extname(path).slice(1).toLowerCase();
  if (format === 'html' || format === 'csv') return { path, format };
  throw new InputError(`--out takes a file that ends in .html or .csv, not "${path}".`);
}

function announce(entries: HostEntry[]): void {
  const starting = entries.filter((entry) => whyNotStarted(entry) === null);
  say(starting.length > 0 ? `About to start ${countOf(starting.length, 'server')}:` : 'No server to start.');
  for (const { name, target, project } of starting)
    say(`  ${name}: ${target}${project === null ? '' : ` (in ${project})`}`);
  if (entries.some(({ held, disabled }) => held !== null && !disabled))
    say(
      "A project's servers start once they are approved in their host, or their file is named with --config.",
    );
}

async function weigh(entries: HostEntry[], timeoutSeconds: number): Promise<void> {
  announce(entries);
  const { signal, release } = interruption('Stopping the server…');
  await weighServers(entries, {
    baseEnv: Promise.resolve(process.env),
    timeoutMs: timeoutSeconds * 1000,
    signal,
    onWarning: (warning) => warn([warning]),
    onSignInNeeded: (reason) => reason.split('\n').forEach((line) => say(`  ${line}`)),
    onProgress: ({ waiting, total }, name) =>
      say(`Weighing ${name} (${total - waiting.length + 1} of ${total})…`),
  });
  release();
}
