import type { Command } from 'commander';
import type { SessionSummary } from '../../shared/measure/report';
import { clip, formatBytes, formatCount, formatSpread } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { NO_SESSIONS } from '../sessions/resolve-session';
import { namesOrNone } from '../sessions/session-names';
import { listSessions } from '../sessions/sessions-folder';
import { summaryJson } from '../reports/report-json';
import { formatTime } from '../reports/report-text';
import { paint, print, printJson, table, warn, type Column } from '../reports/terminal';
import { applyRetention, registerRetention } from './sessions-keep';
import { registerRemoval } from './sessions-remove';

const COLUMNS: Column[] = [
  { title: 'ID' },
  { title: 'LABEL' },
  { title: 'STARTED' },
  { title: 'STATE' },
  { title: 'DECLARED', right: true },
  { title: 'TOOLS', right: true },
  { title: 'DELIVERED' },
];

export function register(program: Command): void {
  const sessions = program
    .command('sessions')
    .description('List the recorded sessions, newest first, or delete some')
    .option('--json', 'print one JSON array')
    .addHelpText('after', '\nExample:\n  weighbridge sessions --json')
    .action(async ({ json }: { json?: boolean }) => {
      await applyRetention();
      const { sessions: all, warnings } = await listSessions();
      const listed = all.filter((session) => !session.discoveryOnly);
      const names = namesOrNone((message) => warnings.push(message));
      warn(warnings);
      if (json)
        await printJson(listed.map((each) => ({ ...summaryJson(each), name: names.get(each.id) ?? null })));
      else await print(`${listed.length > 0 ? tableOf(listed, names).join('\n') : NO_SESSIONS}\n`);
    });
  registerRemoval(sessions);
  registerRetention(sessions);
}

/** The column of names is there once a session has one. */
function tableOf(sessions: SessionSummary[], names: Map<string, string>): string[] {
  if (!sessions.some(({ id }) => names.has(id))) return table(COLUMNS, sessions.map(cellsOf));
  return table(
    COLUMNS.toSpliced(2, 0, { title: 'NAME' }),
    sessions.map((each) => cellsOf(each).toSpliced(2, 0, revealInline(names.get(each.id) ?? ''))),
  );
}

function cellsOf(session: SessionSummary): string[] {
  const { state, failure, declaredBytes } = session;
  return [
    revealInline(session.id),
    revealInline(clip(session.label, 60)),
    formatTime(session.startedAt),
    state === 'live' ? paint('green', state) : failure ? paint('red', 'failed') : state,
    declaredBytes === null ? 'not observed' : formatBytes(declaredBytes),
    formatCount(session.toolCount),
    formatSpread(session.delivered),
  ];
}
