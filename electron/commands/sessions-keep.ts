import type { Command } from 'commander';
import { InputError, messageOf } from '../../shared/errors';
import { MAX_RETENTION_DAYS } from '../../shared/overview/overview';
import { countOf, formatBytes, formatCount } from '../../shared/text/format';
import { print, warn } from '../reports/terminal';
import { SessionDigests } from '../sessions/session-digests';
import { expireSessions, type Expired } from '../settings/retention';
import { readRetentionDays, saveRetentionDays } from '../settings/settings';

const EXAMPLES = `
Live, pinned and named sessions stay, and so do those of a census or a check.

Examples:
  weighbridge sessions keep 90d
  weighbridge sessions keep 90d --yes
  weighbridge sessions keep forever`;

export function registerRetention(sessions: Command): void {
  sessions
    .command('keep')
    .description('Show or set how long sessions are kept')
    .argument('[AGE]', 'days, such as 90d, or "forever"')
    .option('--yes', 'set it and delete what is older, instead of saying what would go')
    .addHelpText('after', EXAMPLES)
    .action(async (age: string | undefined, { yes = false }: { yes?: boolean }) => {
      if (age === 'forever') await saveRetentionDays(null);
      if (age === undefined || age === 'forever')
        return void (await print(`${describeSetting(readRetentionDays())}\n`));
      const days = parseDays(age);
      if (yes) await saveRetentionDays(days);
      const expired = await expireSessions(new SessionDigests(), days, !yes);
      const lines = yes
        ? [describeSetting(days), `Deleted ${describeExpired(expired)}`]
        : [
            `Keeping ${countOf(days, 'day')} would now delete ${describeExpired(expired)}`,
            'Nothing has changed. Add --yes to set it.',
          ];
      await print(`${lines.join('\n')}\n`);
    });
}

/** For the commands that list sessions, so that the setting holds without the window. A failure does not stop them. */
export async function applyRetention(): Promise<void> {
  let days: number | null = null;
  try {
    days = readRetentionDays();
    const expired = days === null ? undefined : await expireSessions(new SessionDigests(), days, false);
    if (expired?.ids.length) warn([`${describeSetting(days)} Deleted ${describeExpired(expired)}`]);
  } catch (error) {
    if (days !== null) warn([`Old sessions were not deleted. ${messageOf(error)}`]);
  }
}

function parseDays(age: string): number {
  const days = Number(/^(\d+)d$/.exec(age)?.[1]);
  if (days >= 1 && days <= MAX_RETENTION_DAYS) return days;
  throw new InputError(`Give whole days from 1d to ${MAX_RETENTION_DAYS}d, or "forever", not "${age}".`);
}

function describeSetting(days: number | null): string {
  return `Sessions are kept ${days === null ? 'forever' : `for ${countOf(days, 'day')}`}.`;
}

function describeExpired({ ids, bytes, spared }: Expired): string {
  const kept = spared > 0 ? ` Kept as pinned, named, or of a census or a check: ${formatCount(spared)}.` : '';
  return `${countOf(ids.length, 'session')}, ${formatBytes(bytes)}.${kept}`;
}
