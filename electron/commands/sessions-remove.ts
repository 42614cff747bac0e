import type { Command } from 'commander';
import { countOf, formatBytes } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import {
  localSessionId,
  pruneSessions,
  removeSessions,
  unpinSessions,
  type Removed,
} from '../library/remove-sessions';
import { resolveSession, SESSION_HELP } from '../library/resolve-session';
import { SessionDigests } from '../library/session-digests';
import { print, warn } from '../reports/terminal';
import { parseDuration } from './duration';

export function registerRemoval(sessions: Command): void {
  sessions
    .command('rm')
    .description('Delete sessions for good. Live ones are skipped')
    .argument('<SESSION...>', SESSION_HELP)
    .addHelpText('after', '\nExample:\n  weighbridge sessions rm last files~1')
    .action(async (references: string[]) => {
      // All are resolved first: a slip then deletes nothing, and "last" does not move on.
      const ids = [];
      for (const reference of references) ids.push(localSessionId(await resolveSession(reference)));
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

async function conclude({ ids, bytes, live }: Removed, dryRun = false): Promise<void> {
  warn(live.map((id) => `${id} is live, so it stays. Stop its server first.`));
  const total = `${dryRun ? 'Would delete' : 'Deleted'} ${countOf(ids.length, 'session')}, ${formatBytes(bytes)}.`;
  await print(`${[...ids.map(revealInline), total].join('\n')}\n`);
  if (!dryRun) await unpinSessions(ids);
}
