import type { Command } from 'commander';
import { ceilingsOf } from '../../shared/compare/limits';
import { FailureError, InputError } from '../../shared/errors';
import { throwIfFailed } from '../client/with-server';
import { planGate, runGate, sidesOfGate } from '../gate/run-gate';
import { DEFAULT_GROWTH_PERCENT, limitsOfGate, measureSession } from '../gate/side-of-gate';
import { updateGate } from '../gate/update-gate';
import { withSession } from '../sessions/open-session';
import { describeGatedHosts } from '../reports/report-model';
import { print } from '../reports/terminal';
import { addHostOption } from './host-option';
import { ARG_OPTION, parseCall, parseValues } from './option-values';
import {
  addCompareOptions,
  ceilingBreaches,
  judgeAndPrint,
  limitsOf,
  throwIfBreached,
  type CompareOptions,
} from './compare-options';
import { addServerOptions, collect, type ServerOptions } from './server-option';
import { addTimeoutOptions, launchOf, requireServer, say, type RunOptions } from './progress';

interface GateOptions extends ServerOptions, RunOptions, CompareOptions {
  update?: boolean;
  arg?: string[];
  call?: string[];
}

const EXAMPLES = `
The file's calls are made as written. In their arguments, \${ROOT} is the file's own folder.
A limit given here overrides the file's. Without either, --max-growth is ${DEFAULT_GROWTH_PERCENT}.

Examples:
  weighbridge gate demo.gate.json --update --demo
  weighbridge gate demo.gate.json --demo-version 2
  weighbridge gate demo.gate.json --host claude-code,codex --max-result 5kt --demo
  weighbridge gate gate.json --update --call 'read_file={"path":"\${ROOT}/README.md"}' -- node server.js`;

export function register(program: Command): void {
  const command = program
    .command('gate')
    .description("Make a gate file's calls, and fail if the server grew or broke")
    .usage('FILE [options] [-- command...]')
    .argument('<FILE>', 'the gate file')
    .argument('[command...]', "the server's command line")
    .option('--update', "write the file: its calls and those of --call, else a probe's, and any ceiling")
    .option('--call <TOOL={json}>', 'with --update: a call to add to the file (repeatable)', collect)
    .option(ARG_OPTION[0], `with --update: ${ARG_OPTION[1]}`, collect)
    .option('--label <label>', 'name the session');
  addCompareOptions(command);
  addHostOption(
    command,
    'exit 1 if a result is newly cut, spilled or dropped there; ceilings apply at its model',
  );
  addServerOptions(addTimeoutOptions(command)).addHelpText('after', EXAMPLES).action(gate);
}

async function gate(path: string, commandWords: string[], options: GateOptions): Promise<void> {
  const server = requireServer(options, commandWords);
  if ((options.call ?? options.arg) && !options.update)
    throw new InputError(
      `${options.call ? '--call' : '--arg'} changes the file's calls, so it needs --update.`,
    );
  const plan = planGate(path, options.call?.map(parseCall), parseValues(options));
  const { existing, root } = plan;
  if (!existing && !options.update) throw new InputError(`${path} does not exist. Add --update to write it.`);
  const run = await runGate(launchOf(server, options, 'gate'), plan, say);
  if (run.interrupted) return;
  await withSession(run.path, async (session) => {
    const report = session.report();
    if (options.update || !report.declared) throwIfFailed(run, report);
    if (!report.declared || report.declared.partial || report.unrecordedBytes > 0)
      throw new FailureError(
        `The server was not measured in full. See why with: weighbridge show ${report.header.id}`,
      );
    if (options.update) {
      const { gate, summary } = await updateGate(session, { ...plan, calls: run.calls }, options);
      await print(summary);
      if (options.maxGrowth !== undefined)
        say(`--max-growth is not stored. To keep it, write "max_growth": ${options.maxGrowth} in ${path}.`);
      const limits = limitsOfGate(gate, limitsOf(options));
      if (ceilingsOf(limits).length === 0) return;
      const { side } = await measureSession(session, root, gate.calls);
      return throwIfBreached(await ceilingBreaches(side, limits));
    }
    // A breach would otherwise hide why the server ended.
    if (report.failure)
      say(`${report.failure.reason} See its stderr with: weighbridge show ${report.header.id}`);
    const file = existing!;
    if (file.strayLines === undefined && file.declaredBytes > 0)
      say(
        `${path} holds no sizes of errors, schema breaches or stray output. To guard those too, run --update.`,
      );
    const limits = limitsOfGate(file, limitsOf(options));
    if (limits.hosts) say(describeGatedHosts(limits.hosts));
    if (limits.hosts && file.calls.some(({ figures }) => figures && !figures.fates))
      say(
        `${path} holds no fates, so whether a result was already cut, spilled or dropped could not be checked. Run --update.`,
      );
    const { before, after, unchecked } = await sidesOfGate(session, file, plan);
    await judgeAndPrint(before, after, options, { limits, ownBreaches: unchecked });
    throwIfFailed(run, report);
  });
}
