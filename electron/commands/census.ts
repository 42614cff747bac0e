import { Option, type Command } from 'commander';
import type { CensusEntry } from '../../shared/census/catalogue-entry';
import { InputError } from '../../shared/errors';
import type { CatalogueSource } from '../../shared/census/setup';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { censusPath } from '../census/census-file';
import { loadCatalogue } from '../census/load-catalogue';
import { refuseOtherDocuments } from '../census/own-documents';
import { planServers } from '../census/plan-servers';
import { runCensus } from '../census/run-census';
import { describeRow, formatReconciliation } from '../reports/census-text';
import { print, warn } from '../reports/terminal';
import { addTimeoutOptions, interruption, say, type RunOptions } from './progress';

interface Options extends RunOptions {
  out?: string;
  catalogue?: string;
  quick?: boolean;
  hosts?: boolean;
  root?: string;
  only?: string;
  resume?: boolean;
  dryRun?: boolean;
  from?: string;
}

const EXAMPLES = `
A census runs other people's code with your permissions. See the commands first with --dry-run.

Examples:
  weighbridge census --quick --out census
  weighbridge census --catalogue servers.json --root ~/project --out census --resume
  weighbridge census --from census/census.jsonl --out census`;

export function register(program: Command): void {
  const command = program
    .command('census')
    .description('Measure a catalogue of servers, and write a report to publish')
    .option('--out <dir>', 'the folder for census.jsonl, baseline.json and report.html')
    .option('--catalogue <file>', "a catalogue or a host's config, in place of the built-in catalogue")
    .addOption(new Option('--quick', 'a few servers of the built-in catalogue').conflicts('catalogue'))
    .addOption(new Option('--hosts', "the servers in your hosts' configs").conflicts(['catalogue', 'quick']))
    .option('--only <text>', 'servers with this in their name or package (comma-separated)')
    .option('--root <dir>', 'the folder that CENSUS_ROOT stands for (default: a small sample)')
    .option('--resume', 'go on with the servers that have not run yet')
    .option('--dry-run', 'list the commands, and run none')
    .addOption(
      new Option('--from <file>', 'rebuild the documents from a census.jsonl, and run nothing').conflicts([
        'catalogue',
        'quick',
        'hosts',
        'only',
        'root',
        'resume',
        'dryRun',
      ]),
    );
  addTimeoutOptions(command).addHelpText('after', EXAMPLES).action(census);
}

async function census(options: Options): Promise<void> {
  if (options.dryRun) return listCommands(loadCatalogue(sourceOf(options), options));
  const { out } = options;
  if (!out) throw new InputError('No folder is named for the results. Add --out DIR.');
  refuseOtherDocuments(options.from ?? censusPath(out), out);
  if (options.from !== undefined) return publish(options.from, out);

  const entries = loadCatalogue(sourceOf(options), options);
  const { signal } = interruption('Stopping the census…');
  let done = 0;
  const sayOf = (server: string, text: string): void =>
    say(`[${done + 1}/${entries.length}] ${server}: ${text}`);
  const rows = await runCensus({
    entries,
    choice: { source: sourceOf(options), only: options.only },
    folder: out,
    root: options.root,
    resume: options.resume,
    timeoutMs: options.timeout * 1000,
    callTimeoutMs: options.callTimeout * 1000,
    signal,
    onWarning: (warning) => warn([warning]),
    onStart: (remaining) => {
      done = entries.length - remaining.length;
      const { length } = remaining.filter(({ problem }) => problem === null);
      if (done > 0) say(`Resuming: ${done} of ${countOf(entries.length, 'server')} finished before.`);
      if (length > 0)
        say(
          `Running ${countOf(length, 'server')}: other people's code, with your permissions. --dry-run lists the commands.`,
        );
    },
    onProgress: (activity, server) => sayOf(server, `${activity}…`),
    onRow: (row) => {
      const [outcome = '', ...advice] = describeRow(row).split('\n');
      sayOf(row.server, outcome);
      for (const line of advice) say(`  ${line}`);
      done++;
    },
  });
  if (rows.length > 0) await publish(censusPath(out), out);
  if (done < entries.length)
    say(`Stopped with ${countOf(entries.length - done, 'server')} to go. Add --resume to go on.`);
}

function sourceOf({ catalogue, quick, hosts }: Options): CatalogueSource {
  if (catalogue !== undefined) return { kind: 'file', path: catalogue };
  return { kind: hosts ? 'hosts' : quick ? 'quick' : 'built-in' };
}

async function listCommands(entries: CensusEntry[]): Promise<void> {
  const planned = planServers(entries);
  await print(
    planned
      .filter(({ notStarted }) => !notStarted)
      .map(({ server, commandLine }) => `${revealInline(`${server}: ${commandLine}`)}\n`)
      .join(''),
  );
  for (const { server, notStarted } of planned)
    if (notStarted) say(`${server} will not start. ${notStarted}`);
  warn([
    ...new Set(
      planned.flatMap(({ missingRunner }) => (missingRunner ? `A runner is missing. ${missingRunner}` : [])),
    ),
  ]);
}

async function publish(jsonlPath: string, folder: string): Promise<void> {
  const { writeCensusDocuments } = await import('../export/census-documents');
  const { summary, reportPath, warnings } = await writeCensusDocuments(jsonlPath, folder);
  warn(warnings);
  await print(`${formatReconciliation(summary)}\n\nReport: ${reportPath}\n`);
}
