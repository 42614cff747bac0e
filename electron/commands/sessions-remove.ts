import type { Command } from 'commander';
import { InputError } from '../../shared/errors';
import type { SessionSummary } from '../../shared/measure/report';
import { countOf, formatBytes } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { print, warn } from '../reports/terminal';
import { localSessionId, pruneSessions, removeSessions, type Removed } from '../sessions/remove-sessions';
import { resolveSession, SESSION_HELP } from '../sessions/resolve-session';
import { SessionDigests } from '../sessions/session-digests';
import { dropNames, namesOrNone } from '../sessions/session-names';
import { listSessions } from '../sessions/sessions-folder';
import { unpinSessions } from '../settings/settings';
import { parseDuration } from './option-values';

/** Fewer may be a row's number, or a slip. */
const MIN_ID_LENGTH = 4;

export function registerRemoval(sessions: Command): void {
  sessions
    .command('rm')
    .description('Delete sessions for good. Live ones are skipped')
    .argument('<SESSION...>', `${SESSION_HELP} of at least ${MIN_ID_LENGTH} characters`)
    .addHelpText('after', '\nExample:\n  weighbridge sessions rm last files~1')
    .action(async (references: string[]) => {
      // All are resolved first: a slip then deletes nothing, and "last" does not move on.
      const ids = [];
      const { sessions: all } = await listSessions();
      for (const reference of references) ids.push(await clearlyNamed(reference, all));
      await conclude(removeSessions(ids));
    });
  sessions
    .command('prune')
    .description('Delete the sessions that ended long ago. Live ones are skipped')
    .requiredOption('--older-than <AGE>', 'such as 12h or 30d')
    .option('--dry-run', 'list them, and delete nothing')
    .addHelpText('after', '\nExample:\n  weighbridge sessions prune --older-than 30d --dry-run')
    .action(async ({ olderThan, dryRun = false }: { olderThan: string; dryRun?: boolean }) => {
      const olderThanMs = parseDuration('--older-than', olderThan);
      await conclude(await pruneSessions(new SessionDigests(), olderThanMs, dryRun), dryRun);
    });
}

/** The id that `reference` names. What would do for reading a session may be too loose for deleting it. */
async function clearlyNamed(reference: string, all: SessionSummary[]): Promise<string> {
  const id = localSessionId(await resolveSession(reference));
  if (id === reference) return id;
  const isName = !id.startsWith(reference) && namesOrNone().get(id) === reference;
  const isLabel = isName || all.some((session) => session.id === id && session.label === reference);
  const isLoose = isLabel ? /^\d+$/.test(reference) : id.startsWith(reference);
  if (isLoose && reference.length < MIN_ID_LENGTH) {
    throw new InputError(
      `"${reference}" is too short to delete by. Give at least ${MIN_ID_LENGTH} characters of an id from "weighbridge sessions".`,
    );
  }
  const other = all.find((session) => session.id !== id && session.id.startsWith(reference));
  if (!isLabel || !other || reference.length < MIN_ID_LENGTH) return id;
  throw new InputError(
    `"${reference}" is the ${isName ? 'name' : 'label'} of ${id} and the start of ${other.id}. Give a whole id.`,
  );
}

async function conclude({ ids, bytes, live }: Removed, dryRun = false): Promise<void> {
  warn(live.map((id) => `${id} is live, so it stays. Stop its server first.`));
  const total = `${dryRun ? 'Would delete' : 'Deleted'} ${countOf(ids.length, 'session')}, ${formatBytes(bytes)}.`;
  await print(`${[...ids.map(revealInline), total].join('\n')}\n`);
  if (dryRun) return;
  await unpinSessions(ids);
  await dropNames(ids);
}
