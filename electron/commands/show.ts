import type { Command } from 'commander';
import { standingOf } from '../../shared/standing/standing';
import { failedCallsJson, formatFailedCalls } from '../reports/failure-text';
import { reportJson, tokensJson } from '../reports/report-json';
import { formatAtModel } from '../reports/report-model';
import { formatReport, formatSessionTokens, formatStanding } from '../reports/report-text';
import { print, printJson } from '../reports/terminal';
import { AtModel, ownHost } from '../sessions/at-model';
import { withSession } from '../sessions/open-session';
import { resolveSession, SESSION_HELP } from '../sessions/resolve-session';
import { weighSession } from '../sessions/session-at-model';
import { sessionTokens } from '../sessions/tokens/session-tokens';
import { addHostOption, hostsToShow, usersSettings, type HostOptions } from './host-option';

export function register(program: Command): void {
  const command = program
    .command('show')
    .description("Print a session's figures: declared, delivered, at the model, findings and flags")
    .argument('<SESSION>', SESSION_HELP)
    .option('--json', 'print one JSON object');
  addHostOption(command, "predict what this host's model gets, in place of the session's own host")
    .addHelpText('after', '\nExamples:\n  weighbridge show last\n  weighbridge show last --host all')
    .action(show);
}

async function show(reference: string, options: HostOptions & { json?: boolean }): Promise<void> {
  await withSession(await resolveSession(reference), async (session) => {
    const { findInSession } = await import('../sessions/findings/find-in-session');
    const [report, own] = [session.report(), ownHost(session)];
    const [hosts, settings] = [hostsToShow(options), usersSettings(session)];
    const found = await findInSession(session, { hosts, ...settings });
    const weighed = await weighSession(new AtModel(session, settings), hosts ?? (own ? [own] : []));
    const chosen = weighed.length === 1 ? weighed[0] : weighed.find(({ host }) => host === own);
    const tokens = await sessionTokens(session, chosen);
    return options.json
      ? printJson({
          ...reportJson(report, session.calls(), found, { weighed, chosen }),
          failed_calls: failedCallsJson(session),
          tokens: tokensJson(tokens),
        })
      : print(
          formatReport(report, found) +
            formatFailedCalls(session) +
            formatAtModel(report, weighed) +
            formatSessionTokens(tokens) +
            formatStanding(standingOf(report)),
        );
  });
}
