import { existsSync, readdirSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { recordingPath, sessionsFolder } from '../electron/files/paths';
import { storeAged, typicalRecording, writeOld } from '../electron/recording/sample-recording.test-support';
import { SessionDigests } from '../electron/sessions/session-digests';
import { nameSession } from '../electron/sessions/session-names';
import { expireSessions } from '../electron/settings/retention';
import { saveRetentionDays, updateSettings } from '../electron/settings/settings';
import { scratchCli, scratchFolder } from './support/cli';

const left = () =>
  readdirSync(sessionsFolder())
    .map((name) => name.replace('.wbrec', ''))
    .sort();
const expire = (dryRun = false) => expireSessions(new SessionDigests(), 30, dryRun);

test('only old sessions that nothing needs go, and the count beforehand is theirs', async () => {
  vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder());
  const bytes = statSync(storeAged(recordingPath('old'), 31)).size;
  storeAged(recordingPath('young'), 29);
  for (const id of ['pinned', 'named']) storeAged(recordingPath(id), 400);
  for (const origin of ['census', 'check']) storeAged(recordingPath(origin), 400, { origin });
  utimesSync(storeAged(recordingPath('copied'), 400), new Date(), new Date());
  writeFileSync(recordingPath('live'), typicalRecording({ started_at: '2001-01-01T00:00:00Z' }).bytes);
  utimesSync(writeOld(recordingPath('unreadable'), 'nonsense\n'), 1, 1);
  await updateSettings('sample', () => ({ pinned_session: 'pinned' }));
  await nameSession('named', 'before the rewrite', []);
  const all = left();

  expect(await expire(true)).toMatchObject({ ids: ['old'], bytes, spared: 4 });
  expect((await expire()).ids, 'while the setting is off').toEqual([]);
  expect(left()).toEqual(all);
  await saveRetentionDays(30);
  expect(await expire()).toMatchObject({ ids: ['old'], bytes });
  expect(left()).toEqual(all.filter((id) => id !== 'old'));

  const outside = storeAged(join(scratchFolder(), 'outside.wbrec'), 400);
  symlinkSync(outside, recordingPath('linked'));
  await expire();
  expect(existsSync(outside)).toBe(true);
});

test.each(['names.json', 'settings.json'])('nothing goes while %s is damaged', async (file) => {
  const home = scratchFolder();
  vi.stubEnv('WEIGHBRIDGE_HOME', home);
  storeAged(recordingPath('old'), 400);
  await saveRetentionDays(30);
  writeFileSync(join(home, file), '{"format":');
  await expect(expire()).rejects.toThrow(file);
  expect(left()).toEqual(['old']);
});

test('the terminal says what would go, sets it with --yes, and applies it in a listing but not in `run`', async () => {
  const cli = scratchCli();
  vi.stubEnv('WEIGHBRIDGE_HOME', cli.home);
  const keep = (...args) => cli.run(['sessions', 'keep', ...args]);
  storeAged(recordingPath('first'), 100);
  expect((await keep('90d')).stdout).toMatch(/would now delete 1 session, [\d.]+ kB/);
  expect(await keep('0d', '--yes')).toMatchObject({ exitCode: 2 });
  expect([left(), existsSync(join(cli.home, 'settings.json'))]).toEqual([['first'], false]);
  expect((await keep('90d', '--yes')).stdout).toContain('kept for 90 days.\nDeleted 1 session');

  storeAged(recordingPath('second'), 100);
  await cli.run(['run', '--', process.execPath, '-e', ''], { input: '' });
  expect(left()).toContain('second');
  expect((await cli.run(['sessions', '--json'])).stderr).toContain('Deleted 1 session');
  expect(left()).not.toContain('second');
  expect((await keep('forever')).stdout).toContain('kept forever');
});
