import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCli, scratchFolder } from './support/cli';
import { writeServer } from './support/editable-server';

async function recorded(calls, { options = [], words = [] } = {}) {
  const cli = scratchCli();
  const folder = scratchFolder();
  const command = writeServer(folder);
  const named = calls.flatMap((call) => ['--call', call]);
  const probe = await cli.run(
    ['probe', '--label', 'pages', ...options, ...named, '--', ...command, ...words],
    { cwd: folder },
  );
  expect(probe.exitCode).toBe(0);
  return { ...cli, folder, command, notes: () => readFileSync(join(folder, 'notes.txt'), 'utf8') };
}

test('replays against the edited server, and writes only with --allow-writes', async () => {
  const { run, folder, notes } = await recorded(['read_page={"page":1}', 'save_note={"text":"a"}']);
  writeServer(folder, { scale: 3 });
  const { stdout, exitCode } = await run(['replay', 'pages']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Refused by the safe-call rule \(1\)\n {2}save_note: "save" is a write word/);
  expect(stdout).toMatch(/read_page.*grew/);
  expect(notes()).toBe('a\n');
  expect((await run(['replay', 'pages~1', '--allow-writes', '--max-growth', '10'])).exitCode).toBe(1);
  expect(notes()).toBe('a\na\n');
});

test('judges by the annotations of the server that is called now, and skips masked arguments', async () => {
  const { run, folder } = await recorded(['read_page={}', 'get_setting={"password":"hunter2hunter2"}']);
  writeServer(folder, { annotations: { destructiveHint: true } });
  const { stdout, stderr } = await run(['replay', 'last', '--json']);
  expect(stderr).toContain('read_page: the server says destructiveHint: true');
  expect(stderr).toContain('get_setting: a secret in its arguments was masked');
  expect(JSON.parse(stdout).servers[0].b.outcomes.attempted).toBe(0);
});

test('names a missing variable, then runs with it in the same folder', async () => {
  const { run } = await recorded(['get_setting={}'], { options: ['--env', 'PAGES_MODE=thorough'] });
  expect(await run(['replay', 'last'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('with PAGES_MODE'),
  });
  const { stdout } = await run(['replay', 'last', '--json'], { env: { PAGES_MODE: 'thorough' } });
  expect(JSON.parse(stdout).servers[0].calls.paired).toMatchObject([{ change: 'same' }]);
});

test('needs the server for an outside file and for a masked command', async () => {
  const { run, home, folder, command } = await recorded(['read_page={}'], {
    words: ['--token', 'hunter2hunter2'],
  });
  const file = join(folder, 'copy.wbrec');
  const name = readdirSync(join(home, 'sessions')).find((entry) => entry.endsWith('.wbrec'));
  copyFileSync(join(home, 'sessions', name), file);
  expect(await run(['replay', file])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is not run'),
  });
  expect(await run(['replay', 'last'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('masked'),
  });
  const { stdout } = await run(['replay', file, '--json', '--', ...command]);
  expect(JSON.parse(stdout).servers[0].calls.paired).toMatchObject([{ change: 'same' }]);
});

test('exits 1 with the cause when the server no longer starts', async () => {
  const { run, folder } = await recorded(['read_page={}']);
  writeServer(folder, { broken: true });
  expect(await run(['replay', 'last'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('a slip of the keyboard'),
  });
});

test('replays the demo', async () => {
  const { run } = scratchCli();
  await run(['probe', '--call', 'get_shipment={"reference":"HG-20417"}', '--demo']);
  const { stdout } = await run(['replay', 'last', '--json']);
  expect(JSON.parse(stdout).servers[0]).toMatchObject({
    findings: [],
    calls: { paired: [{ change: 'same' }] },
  });
});
