import { Option, type Command } from 'commander';
import { buildBaseline, serialiseBaseline } from '../../shared/baseline/build-baseline';
import { hasLimit } from '../../shared/compare/limits';
import type { Call } from '../../shared/measure/report';
import { REVISIONS, type Revision } from '../../shared/protocol/revisions';
import { NO_CAPABILITIES } from '../../shared/servers/client-capabilities';
import { throwIfFailed } from '../client/with-server';
import { probeServer, uncheckedCeilings } from '../probe/probe-server';
import { storedCallList } from '../settings/kept-calls';
import { serverIdentity } from '../settings/server-identity';
import { allowedTools, settingsOf } from '../settings/settings';
import { sideOfOpenSession } from '../compare/load-side';
import { AtModel } from '../sessions/at-model';
import { weighSession } from '../sessions/session-at-model';
import { withSession } from '../sessions/open-session';
import { formatFailedCalls } from '../reports/failure-text';
import { formatProbe } from '../reports/probe-text';
import { formatAtModel } from '../reports/report-model';
import { formatReport } from '../reports/report-text';
import { print, printError } from '../reports/terminal';
import { addHostOption, hostsToShow, usersSettings } from './host-option';
import { ARG_OPTION, parseCall, parseValues } from './option-values';
import {
  addCeilingOptions,
  ceilingBreaches,
  limitsOf,
  throwIfBreached,
  type CeilingOptions,
} from './compare-options';
import { addServerOptions, collect, type ServerOptions } from './server-option';
import { addTimeoutOptions, launchOf, requireServer, say, type RunOptions } from './progress';

interface ProbeOptions extends ServerOptions, RunOptions, CeilingOptions {
  arg?: string[];
  call?: string[];
  json?: boolean;
  protocol?: Revision;
}

const EXAMPLES = `
Without --call, it calls the tools that the safe-call rule allows and whose arguments follow from their schemas
and from --arg. With --server, it makes that server's list of calls, as it was saved in the window.

Examples:
  weighbridge probe --demo
  weighbridge probe --url https://example.com/mcp --header 'Authorization: Bearer TOKEN'
  weighbridge probe -- npx -y @modelcontextprotocol/server-memory
  weighbridge probe --arg path=. --arg 'read_*.path=README.md' -- npx -y @modelcontextprotocol/server-filesystem .
  weighbridge probe --call 'get_shipment={"reference":"HG-20417"}' --demo`;

export function register(program: Command): void {
  const command = program
    .command('probe')
    .description('Start a server, list its tools, call the safe ones and weigh the replies')
    .usage('[options] [-- command...]')
    .argument('[command...]', "the server's command line")
    .passThroughOptions()
    .option('--label <label>', 'name the session')
    .option(...ARG_OPTION, collect)
    .option('--call <TOOL={json}>', 'make this call in place of the automatic ones (repeatable)', collect)
    .addOption(
      new Option('--protocol <revision>', 'ask for this protocol revision, and no other').choices(REVISIONS),
    )
    .option('--json', "print the session's baseline");
  addHostOption(command, 'predict what its model gets, and apply the ceilings to that');
  addServerOptions(addTimeoutOptions(addCeilingOptions(command)))
    .addHelpText('after', EXAMPLES)
    .action(probe);
}

async function probe(commandWords: string[], options: ProbeOptions): Promise<void> {
  const server = requireServer(options, commandWords);
  const named = options.call?.map(parseCall);
  const owner = options.server === undefined || named ? undefined : { ...server, label: server.label! };
  const offer = { ...NO_CAPABILITIES, protocol: options.protocol };
  const launch = { ...launchOf(server, options, 'probe'), capabilitiesFor: () => offer };
  const run = await probeServer(launch, {
    named,
    values: parseValues(options),
    list: owner ? storedCallList(owner) : { calls: [], values: {} },
    consented: owner ? allowedTools(settingsOf(owner.label), serverIdentity(owner.spec)) : [],
    onNote: say,
  });
  const { findInSession } = await import('../sessions/findings/find-in-session');
  const { measuredSession } = await import('../sessions/findings/call-details');
  const limits = limitsOf(options);
  await withSession(run.path, async (session) => {
    const [report, calls] = [session.report(), session.calls()];
    const [hosts, settings] = [hostsToShow(options), usersSettings(session)];
    const model = new AtModel(session, settings);
    const failed = formatFailedCalls(session).trim();
    // A baseline is for sharing, and holds no error's text.
    if (options.json && failed) printError(failed);
    const sections = options.json
      ? [serialiseBaseline(buildBaseline([measuredSession(session)], new Date()).baseline)]
      : [
          formatReport({ ...report, failure: null }, await findInSession(session, { hosts, ...settings })),
          formatProbe(run.plan, run.made, calls),
          failed,
          formatAtModel(report, await weighSession(model, hosts ?? [])),
        ];
    await print(
      `${sections
        .map((text) => text.trim())
        .filter(Boolean)
        .join('\n\n')}\n`,
    );
    throwIfFailed(run, report);
    if (!hasLimit(limits) || run.interrupted) return;
    const side = sideOfOpenSession(session);
    side.servers[0]!.model = {
      resultOf: (call, host) => model.result(call as Call, host),
      definitionsOf: (host) => model.listing(host)?.loaded ?? null,
    };
    throwIfBreached([...(await ceilingBreaches(side, limits)), ...uncheckedCeilings(side, calls, limits)]);
  });
}
