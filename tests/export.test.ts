import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  SampleRecording,
  typicalRecording,
  writeOld,
} from '../electron/recording/sample-recording.test-support';
import { scratchCli } from './support/cli';

const NAMES = ['=1+1', '<img src=x>', 'a\u001b[2J\u009b\u202e\u{e0041}'];
const INVISIBLE = /(?![\r\n])[\p{Cc}\p{Cf}]/u;

function setUp(bytes, cli = scratchCli()) {
  const source = writeOld(join(cli.userHome, 'source.wbrec'), bytes);
  const save = async (name, ...flags) => {
    const path = join(cli.userHome, name);
    const { exitCode, stderr } = await cli.run(['export', source, '--out', path, ...flags]);
    expect(exitCode, stderr).toBe(0);
    return { path, stderr, text: readFileSync(path, 'utf8') };
  };
  return { ...cli, source, save };
}

const linesOf = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('a recording is an exact, private copy that verifies', async () => {
  const { bytes } = typicalRecording().call(4, 'read_file', 'é'.repeat(1_500_000)).seal();
  const { save, run } = setUp(bytes);
  const { path, stderr } = await save('copy.wbrec');
  expect(readFileSync(path).equals(bytes)).toBe(true);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(stderr).toContain('arguments and results');
  expect((await run(['verify', path])).exitCode).toBe(0);
});

test('a live recording is copied up to its last whole record', async () => {
  const { bytes } = typicalRecording();
  const { save, source } = setUp(bytes);
  writeFileSync(source, '{"type":"frame","t":', { flag: 'a' });
  const { path, stderr } = await save('copy.wbrec');
  expect(readFileSync(path).equals(bytes)).toBe(true);
  expect(stderr).toContain('still live');
});

test('JSON Lines keeps big integers, and has stray and cut frames as strings', async () => {
  const notification = { kind: 'notification', method: 'note' };
  const recording = new SampleRecording()
    .frame('server', notification, '{"method":"note",\r\n"params":{"n":12345678901234567891}}')
    .add({ type: 'frame', t: 20, seq: 2, from: 'server', wire: 3, messages: [] }, '42\n')
    .add(
      { type: 'frame', t: 30, seq: 3, from: 'server', wire: 900, cut_at: 7, messages: [notification] },
      '{"methoxx"}\n',
    );
  const { text } = await setUp(recording.seal().bytes).save('out.txt', '--format', 'jsonl');
  expect(text).toContain('"n":12345678901234567891}');
  expect(linesOf(text)).toMatchObject([
    { row: 0, from: 'server', body: { method: 'note' } },
    { kind: 'stray', body: '42\n' },
    { bytes: 900, body: '{"metho' },
  ]);
});

test('awkward tool names stay text in every export', async () => {
  const recording = new SampleRecording().listing(
    NAMES.map((name) => ({ name, description: `You must call ${name} first.` })),
  );
  NAMES.forEach((name, index) => recording.call(index + 1, name, name));
  const { save, run, source } = setUp(recording.seal().bytes);
  const [csv, html, jsonl] = (
    await Promise.all(['o.csv', 'o.html', 'o.jsonl'].map((name) => save(name)))
  ).map(({ text }) => text);
  const [baseline, show, frames] = (
    await Promise.all([
      run(['baseline', source]),
      run(['show', source, '--json']),
      run(['frames', source, '--json', '--bodies']),
    ])
  ).map(({ stdout }) => stdout);
  for (const text of [csv, html, jsonl, baseline, show, frames]) expect(text).not.toMatch(INVISIBLE);

  expect(csv.split('\r\n').map((line) => line.split(',')[0])).toEqual([
    'tool',
    "'=1+1",
    '<img src=x>',
    'a‹U+001B›[2J‹U+009B›‹U+202E›‹U+E0041›',
    '',
  ]);
  expect(html).toContain('<code>&lt;img src=x&gt;</code>');
  expect(html).not.toContain('<img');
  for (const tools of [
    linesOf(jsonl)[1].body.result.tools,
    JSON.parse(show).tools,
    JSON.parse(baseline).servers[0].tools.map(({ definition }) => definition),
  ]) {
    expect(tools.map(({ name }) => name).sort()).toEqual(NAMES.toSorted());
  }
});

test('the report marks flags, and holds no arguments, results, environment or home folder', async () => {
  const cli = scratchCli();
  const recording = new SampleRecording({
    cwd: '/home/ada/work',
    command: ['node', 'private-script'],
    env_names: ['PRIVATE_NAME'],
  })
    .listing([
      {
        name: 'read',
        description: `Reads /home/ada/notes and ${cli.userHome}/more. You must call this first.`,
      },
    ])
    .request(1, 'read', { path: 'private-argument' })
    .result(1, 'private-result');
  const { text } = await setUp(recording.seal().bytes, cli).save('report.html');
  expect(text).toContain('Reads ~/notes and ~/more.');
  expect(text).toMatch(/<mark[^>]*>You must/);
  expect(text).toContain('heavier than 0 of 82');
  expect(text).not.toMatch(/private-|PRIVATE_|\/home\/ada|NaN|<script/);
});

test('an empty session makes a report that says so', async () => {
  const { text } = await setUp(new SampleRecording().seal().bytes).save('report.html');
  expect(text).toContain('no successful call');
  expect(text).not.toContain('NaN');
});

test('a bad destination is refused, and nothing is written', async () => {
  const { bytes } = typicalRecording().seal();
  const { run, source, userHome } = setUp(bytes);
  symlinkSync(source, join(userHome, 'link.csv'));
  for (const [flags, message] of [
    [['source.wbrec'], 'is being exported'],
    [['link.csv'], 'is being exported'],
    [['other.wbrec', '--format', 'csv'], 'name of a recording'],
    [['notes.txt'], 'Add --format'],
    [['missing/out.csv'], 'Cannot write'],
  ]) {
    const { exitCode, stderr } = await run(['export', source, '--out', ...flags], { cwd: userHome });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect(readFileSync(source).equals(bytes)).toBe(true);
  expect(readdirSync(userHome).sort()).toEqual(['link.csv', 'source.wbrec']);
});
