import { constants } from 'node:os';
import type { Command } from 'commander';
import { buildBaseline, serialiseBaseline } from '../../shared/baseline/build-baseline';
import { FailureError, InputError, messageOf } from '../../shared/errors';
import type { Failure } from '../../shared/measure/report';
import { planProbe } from '../../shared/safety/plan-probe';
import type { PlannedCall, ProbePlan } from '../../shared/safety/probe-plan';
import { revealInline } from '../../shared/text/invisible';
import { CALL_TIMEOUT_MS, connect, OPEN_TIMEOUT_MS, type McpClient } from '../client/connect';
import { runCalls, type MadeCall } from '../client/run-calls';
import { withSession } from '../library/open-session';
import { recordingPath } from '../paths';
import { formatProbe } from '../reports/probe-text';
import { formatReport } from '../reports/report-text';
import { parseCall, parseSeconds } from './call-option';
import { addServerOptions, collect, resolveServer, type ServerOptions } from './server-option';

interface ProbeOptions extends ServerOptions {
  label?: string;
  call?: string[];
  timeout: number;
  callTimeout: number;
  json?: boolean;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const EXAMPLES = `
Without --call, it calls the tools that the safe-call rule allows and whose arguments follow from their schemas.

Examples:
  weighbridge probe --demo
  weighbridge probe -- npx -y @modelcontextprotocol/server-memory
  weighbridge probe --call 'get_shipment={"reference":"HG-20417"}' --demo`;

export function register(program: Command): void {
  const command = program
    .command('probe')
    .description('Start a server, list its tools, call the safe ones and weigh the replies')
    .usage('[options] [-- command...]')
    .argument('[command...]', "the server's command line")
    .passThroughOptions()
    .option('--label <label>', 'name the session')
    .option('--call <TOOL={json}>', 'make this call in place of the automatic ones (repeatable)', collect)
    .option(
      '--timeout <seconds>',
      'time allowed for opening and listing',
      parseSeconds,
      OPEN_TIMEOUT_MS / 1000,
    )
    .option('--call-timeout <seconds>', 'time allowed for each call', parseSeconds, CALL_TIMEOUT_MS / 1000)
    .option('--json', "print the session's baseline");
  addServerOptions(command).addHelpText('after', EXAMPLES).action(probe);
}

async function probe(commandWords: string[], options: ProbeOptions): Promise<void> {
  const server = resolveServer(options, commandWords);
  if (!server) throw new InputError('No server is named. Give its command after --, or try --demo.');
  const namedCalls = options.call?.map(parseCall);
  const client = connect(server.spec, {
    origin: 'probe',
    label: options.label ?? server.label,
    timeoutMs: options.timeout * 1000,
    callTimeoutMs: options.callTimeout * 1000,
    onWarning: (warning) => say(`weighbridge: ${warning}`),
  });
  let interruption: (typeof SIGNALS)[number] | undefined;
  for (const signal of SIGNALS) {
    process.once(signal, () => {
      interruption = signal;
      say('Stopping the server…');
      void client.close();
    });
  }

  say(`Opening ${client.label}…`);
  const { plan, made, error } = await exercise(client, namedCalls).finally(() => client.close());
  const { report, calls } = await withSession(recordingPath(client.sessionId), (session) => ({
    report: session.report(),
    calls: session.calls(),
  }));
  const output = options.json
    ? serialiseBaseline(buildBaseline([{ report, calls }], new Date()).baseline).trimEnd()
    : [formatReport({ ...report, failure: null }).trimEnd(), formatProbe(plan, made, calls)]
        .filter(Boolean)
        .join('\n\n');
  process.stdout.write(`${output}\n`);

  if (interruption) process.exitCode = 128 + constants.signals[interruption];
  else if (report.failure) throw new FailureError(describeFailure(report.failure));
  else if (error !== undefined) throw new FailureError(error);
}

async function exercise(
  client: McpClient,
  namedCalls: PlannedCall[] | undefined,
): Promise<{ plan: ProbePlan; made: MadeCall[]; error?: string }> {
  const plan: ProbePlan = { calls: namedCalls ?? [], skipped: [], refused: [] };
  try {
    await client.opened;
  } catch (error) {
    return { plan, made: [], error: messageOf(error) };
  }
  if (!namedCalls) Object.assign(plan, planProbe(client.tools));
  const made = await runCalls(client, plan.calls, {
    onProgress: (done, total, { tool }) => say(`Calling ${tool} (${done + 1} of ${total})…`),
  });
  const cutShort = made.length < plan.calls.length;
  return { plan, made, error: cutShort ? 'The server ended before every call was made.' : undefined };
}

function describeFailure({ reason, hint, stderrTail }: Failure): string {
  const tail = stderrTail.trimEnd();
  const stderr = tail && `Its stderr ends with:\n${tail.replace(/^/gm, '  ')}`;
  return [reason, hint, stderr].filter(Boolean).join('\n');
}

function say(line: string): void {
  process.stderr.write(`${revealInline(line)}\n`);
}
