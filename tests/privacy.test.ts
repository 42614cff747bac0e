import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { answer } from './fixtures/servers/leaky.mjs';
import { scratchCli } from './support/cli';
import { serveHttp } from './support/http-server';
import { fixtureServer } from './support/paths';
import { filesUnder, leaksUnder, planted } from './support/planted-secrets';
import { recordingsIn } from './support/wrapper';

const ARGUMENTS = { note: 'ordinary-argument', password: planted('argument') };
const MESSAGES = [
  { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', clientInfo: { name: 'host' } } },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
  { id: 3, method: 'tools/call', params: { name: 'get_account', arguments: ARGUMENTS } },
].map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }));
const COMMAND = fixtureServer(
  'leaky',
  '--api-key',
  planted('argv'),
  '--headers',
  'Authorization',
  planted('flag'),
);
const ENV = { SERVICE_TOKEN: planted('env') };
const HEADERS = { Authorization: `Bearer ${planted('header')}`, Cookie: `a=1; sid=${planted('cookie')}` };
const HEADER_FLAGS = Object.entries(HEADERS).flatMap((header) => ['--header', header.join(': ')]);
const SLOW = { timeout: 120_000 };

async function leakyUrl() {
  const { url, close } = await serveHttp(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const credentials = JSON.stringify([request.url, request.headers]).match(/canary-[\w-]+/g);
    const reply = answer(JSON.parse(await text(request)), credentials);
    response.writeHead(reply ? 200 : 202, { 'content-type': 'application/json' }).end(reply);
  });
  onTestFinished(close);
  return `${url}?api_key=${planted('url')}`;
}

/** Each records one session, and gives what the host received. */
const RELAYS = {
  async run({ run }, flags = []) {
    const input = `${MESSAGES.join('\n')}\n`;
    return (await run(['run', ...flags, '--label', 'leaky', '--', ...COMMAND], { env: ENV, input })).stdout;
  },
  async proxy({ run }, flags = []) {
    const proxy = run(['proxy', ...flags, '--label', 'leaky', '--upstream', await leakyUrl()]);
    onTestFinished(() => void proxy.kill('SIGKILL'));
    const url = String(await once(proxy.stdout, 'data')).trim();
    const headers = { ...HEADERS, 'content-type': 'application/json' };
    let received = '';
    for (const body of MESSAGES)
      received += await (await fetch(url, { method: 'POST', headers, body })).text();
    proxy.kill('SIGTERM');
    await proxy;
    return received;
  },
};

async function succeed({ run, userHome }, args) {
  const { exitCode, stdout, stderr } = await run(args, { cwd: userHome });
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

/** Writes every export beside WEIGHBRIDGE_HOME, and searches both. */
async function expectNoLeak(cli) {
  const files = ['a.wbrec', 'a.jsonl', 'a.csv', 'a.html'];
  const outputs = await Promise.all(
    [
      ...files.map((file) => ['export', 'last', '--out', file]),
      ['baseline'],
      ['compare', 'last', 'last', '--format', 'html'],
      ['compare', 'last', 'last', '--format', 'json'],
    ].map((args) => succeed(cli, args)),
  );
  writeFileSync(join(cli.userHome, 'printed.txt'), outputs.join('\n'));
  expect(readFileSync(join(cli.userHome, 'a.jsonl'), 'utf8')).toContain('ordinary-result');
  expect(leaksUnder(cli.userHome)).toEqual([]);
}

describe.each(Object.entries(RELAYS))('%s', (_, record) => {
  test('hands every secret on, and stores and exports none', SLOW, async () => {
    const cli = scratchCli();
    expect(await record(cli)).toContain(planted('result'));
    await expectNoLeak(cli);
  });

  test('measures the same without masking, and without bodies', SLOW, async () => {
    const [masked, bare, bodiless] = [scratchCli(), scratchCli(), scratchCli()];
    await Promise.all([record(masked), record(bare, ['--no-redact']), record(bodiless, ['--no-bodies'])]);
    expect(leaksUnder(bare.home).length).toBeGreaterThanOrEqual(5);
    // What a request carried as a credential is masked even so, where a reply quotes it.
    expect(leaksUnder(bare.home).join()).not.toMatch(/canary-(header|cookie)/);
    const stored = filesUnder(bodiless.home)
      .map((path) => readFileSync(path, 'utf8'))
      .join();
    expect(stored).toContain('get_account');
    expect(stored).not.toMatch(/ordinary-|canary/);

    const sizes = ({ home }) =>
      ['client', 'server'].flatMap((from) =>
        recordingsIn(home)[0]
          .frames(from)
          .map(({ wire, messages: [{ args, payload }] }) => ({ wire, args, payload })),
      );
    expect(sizes(masked)).toHaveLength(7);
    expect(sizes(bare)).toEqual(sizes(masked));
    expect(sizes(bodiless)).toEqual(sizes(masked));

    const [withBodies, without] = await Promise.all(
      [masked, bodiless].map(async (cli) =>
        JSON.parse(await succeed(cli, ['baseline']), (key, value) =>
          // The call holds a secret, so each home folder hashes it under its own key.
          // Two fields are read from a reply's body, and are unknown without one.
          /_at$|_ms$|^ms$|_sha256$|^result_bytes$|^breaks_schema$/.test(key) ? undefined : value,
        ),
      ),
    );
    expect(withBodies.sample.calls).toBe(1);
    expect(without).toEqual(withBodies);
  });
});

test('probe --url stores and exports no secret', SLOW, async () => {
  const cli = scratchCli();
  const call = `get_account=${JSON.stringify(ARGUMENTS)}`;
  await succeed(cli, ['probe', '--url', await leakyUrl(), ...HEADER_FLAGS, '--call', call]);
  await expectNoLeak(cli);
});

test('a gate file holds no secret of its server', SLOW, async () => {
  const cli = scratchCli();
  await succeed(cli, ['gate', 'http.json', '--update', '--url', await leakyUrl(), ...HEADER_FLAGS]);
  await succeed(cli, [
    'gate',
    'stdio.json',
    '--update',
    '--env',
    `SERVICE_TOKEN=${ENV.SERVICE_TOKEN}`,
    '--',
    ...COMMAND,
  ]);
  expect(readFileSync(join(cli.userHome, 'http.json'), 'utf8')).toContain('get_account');
  expect(leaksUnder(cli.userHome)).toEqual([]);
});

test('a secret in the arguments of a gate call is not written', SLOW, async () => {
  const cli = scratchCli();
  const call = `get_account=${JSON.stringify(ARGUMENTS)}`;
  const { stdout, stderr } = await cli.run(
    ['gate', 'gate.json', '--update', '--call', call, '--', ...COMMAND],
    { cwd: cli.userHome },
  );
  expect(stdout + stderr).toContain('secret');
  expect(leaksUnder(cli.userHome)).toEqual([]);
});
