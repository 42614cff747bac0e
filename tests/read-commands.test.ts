import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import {
  SampleRecording,
  typicalRecording,
  writeOld,
} from '../electron/recording/sample-recording.test-support';
import { scratchCli } from './support/cli';
import { CLI, fixture } from './support/paths';

function withSessions() {
  const cli = scratchCli();
  const store = (id, recording) =>
    writeOld(join(cli.home, 'sessions', `${id}.wbrec`), recording.seal().bytes);
  const path = store('abc123', typicalRecording());
  store('def456', typicalRecording({ id: 'def456', label: 'recent', started_at: new Date().toISOString() }));
  return { ...cli, path, store, json: async (args) => JSON.parse((await cli.run(args)).stdout) };
}

it('lists sessions', async () => {
  const { run, json } = withSessions();
  expect((await run(['sessions'])).stdout).toMatch(/def456 +recent .* ended .*n=2\nabc123/);
  expect(await json(['sessions', '--json'])).toMatchObject([
    { id: 'def456', tool_count: 2 },
    { label: 'sample' },
  ]);
  expect((await scratchCli().run(['sessions', '--json'])).stdout).toBe('[]');
});

it('shows exact figures and flags, and lets no escape reach the terminal', async () => {
  const { run, json } = withSessions();
  const report = await json(['show', 'sample', '--json']);
  expect(report.outcomes).toMatchObject({ attempted: 3, succeeded: 2, errored: 1 });
  const { stdout } = await run(['show', 'sample']);
  expect(report.tokens).toMatchObject({ encoding: 'o200k_base', largest_result: { sampled: false } });
  expect(stdout).toContain(`declared ≈${report.tokens.declared.tokens} tokens (o200k_base)`);
  expect(stdout).toContain(`${report.declared_bytes} B, 2 tools`);
  expect(stdout).toContain(`max ${report.returned_bytes.max.toLocaleString('en-US')} B, n=2`);
  expect(stdout).toMatch(/read_file +you-must +description +"You must/);
  expect(stdout).toContain('wipe‹U+001B›[2J');
  expect(stdout).not.toContain('\u001b');
});

it('shows a failure with the end of stderr', async () => {
  const { run, store } = withSessions();
  const crashed = new SampleRecording().add({ type: 'stderr', t: 1, wire: 5 }, 'boom\n');
  store('fff', crashed.add({ type: 'exit', t: 2, code: 3, signal: null }));
  expect((await run(['show', 'fff'])).stdout).toMatch(/Failed: .*3[^]*│ boom[^]*not observed/);
});

it('filters frames', async () => {
  const { run, json } = withSessions();
  expect((await run(['frames', 'last', '--filter', '-is:request bytes:>2k'])).stdout).toMatch(
    /read_file.*\n1 of 8 frames/,
  );
  expect(await json(['frames', 'last', '--filter', 'is:error', '--json', '--bodies'])).toMatchObject([
    { seq: 8, pair_row: 6, body: expect.stringContaining('refused') },
  ]);
  expect(await json(['frames', 'last', '--filter', 'id:99', '--json'])).toEqual([]);
});

it('ends quietly when its reader leaves', async () => {
  const { store, env } = withSessions();
  const long = new SampleRecording();
  for (let id = 0; id < 5000; id++) long.call(id, 'read', 'text');
  const child = execa(process.execPath, [CLI, 'frames', store('long', long)], {
    env,
    reject: false,
    buffer: { stdout: false },
  });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await child).toMatchObject({ exitCode: 0, stderr: '' });
});

it('exports the chosen sessions as a baseline', async () => {
  const { run, json, userHome, path } = withSessions();
  const servers = async (...args) => (await json(['baseline', ...args])).servers.map(({ server }) => server);
  expect(await servers()).toEqual(['recent', 'sample']);
  expect(await servers('--since', '1h')).toEqual(['recent']);
  expect(await servers('--label', 'sample')).toEqual(['sample']);
  const out = join(userHome, 'baseline.json');
  expect(await run(['baseline', 'sample', path, '--out', out])).toMatchObject({ exitCode: 0, stdout: '' });
  expect(JSON.parse(readFileSync(out, 'utf8')).sample.calls).toBe(2);
});

it('verifies with its exit code', async () => {
  const { run, path } = withSessions();
  expect(await run(['verify', path])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^intact.*\nsha256 [0-9a-f]{64}/),
  });
  writeOld(path, readFileSync(path, 'utf8').replace('xxx', 'xyx'));
  expect(await run(['verify', path])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^altered/),
  });
});

it('opens a recording of format version 1 whole', async () => {
  const { run, json } = withSessions();
  const path = fixture('formats/recording-v1.wbrec');
  const frames = readFileSync(path, 'utf8').match(/^\{"type":"frame"/gm).length;
  expect(await json(['show', path, '--json'])).toMatchObject({ state: 'ended', frames });
  expect((await run(['verify', path])).exitCode).toBe(0);
});

it.each([
  [['frames', 'last', '--filter', 'bytes:>big'], 'takes a number'],
  [['show', 'nobody'], 'No file, label or session id'],
  [['verify', CLI], 'is not a Weighbridge recording'],
  [['baseline', '--since', 'lately'], 'as in 7d'],
  [['baseline', '--label', 'nobody'], 'No session has the label'],
  [['baseline', '--out', 'mine.wbrec'], 'name of a recording'],
])('exits 2 on %j', async (args, message) => {
  const { exitCode, stdout, stderr } = await withSessions().run(args);
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr.split('\n').length).toBeLessThanOrEqual(2);
});
