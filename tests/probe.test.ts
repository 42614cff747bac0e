import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchCli } from './support/cli';
import { fixtureServer, officialServer } from './support/paths';

const quirky = (...quirks) => ['--', ...fixtureServer('quirky', ...quirks)];

async function measure(args, cli = scratchCli()) {
  const { exitCode, stdout, stderr } = await cli.run(['probe', '--json', ...args]);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout).servers[0];
}

const sizeOf = (server, name) => server.calls.find(({ tool }) => tool === name).returned_bytes;

test.each([
  ['filesystem', 13_018],
  ['memory', 10_795],
  ['everything', 7_698],
])('server-%s declares its published %i bytes', async (name, bytes) => {
  const cli = scratchCli();
  const server = await measure(
    ['--', ...officialServer(name, ...(name === 'filesystem' ? [cli.userHome] : []))],
    cli,
  );
  expect(server.declared_bytes).toBe(bytes);
  expect(server.outcomes.succeeded).toBeGreaterThan(0);
});

describe('the demo server', () => {
  test('one probe shows a huge reply, an error, a skipped tool and a refused one', async () => {
    const { exitCode, stdout, stderr } = await scratchCli().run(['probe', '--demo']);
    expect(exitCode).toBe(0);
    expect(stderr).toContain('Calling list_shipments (3 of 6)');
    expect(stdout).toMatch(/check_customs_queue .* error/);
    expect(stdout).toMatch(/get_shipment +it needs a value for "reference"/);
    expect(stdout).toMatch(/cancel_shipment +"cancel" is a write word/);
  });

  test('its second version differs in a description, a tool and two replies', async () => {
    const [first, second] = [await measure(['--demo']), await measure(['--demo-version', '2'])];
    const flagged = (server) =>
      server.tools.filter((tool) => tool.census_flags.length > 0).map(({ name }) => name);
    expect(first.returned_over_declared.max).toBeGreaterThan(100);
    expect([flagged(first), flagged(second)]).toEqual([['list_shipments'], []]);
    expect(second.tool_count).toBe(first.tool_count + 1);
    expect(sizeOf(second, 'list_shipments')).toBeLessThan(sizeOf(first, 'list_shipments') / 50);
    expect(sizeOf(second, 'get_rate_card') / sizeOf(first, 'get_rate_card')).toBeCloseTo(3, 0);
    expect(sizeOf(second, 'list_weighings')).toBe(sizeOf(first, 'list_weighings'));
  });

  test('named calls replace the automatic ones, whatever the rule says', async () => {
    const server = await measure([
      '--label',
      'mine',
      '--call',
      'cancel_shipment={"reference":"a=b"}',
      '--demo',
    ]);
    expect(server).toMatchObject({ server: 'mine', calls: [{ tool: 'cancel_shipment' }] });
  });
});

describe('a faulty server', () => {
  test.each([
    ['crashes', quirky('crash'), /code 3[^]*the depot database is locked/],
    ['hangs', ['--timeout', '0.5', ...quirky('hang')], /did not answer initialize within 0.5 s/],
    ['dies in a call', ['--call', 'quit={"code":4}', ...quirky()], /code 4[^]*out of pallets/],
    ['is missing', ['--', 'weighbridge-no-such-command'], /weighbridge: .*weighbridge-no-such-command/],
  ])('that %s exits 1 with the cause', async (_, args, cause) => {
    const { exitCode, stderr } = await scratchCli().run(['probe', ...args]);
    expect(stderr).toMatch(cause);
    expect(exitCode).toBe(1);
  });

  test('a banner is reported, and weighs nothing', async () => {
    expect((await scratchCli().run(['probe', ...quirky('banner')])).stdout).toMatch(/JSON-RPC|stray/i);
    expect((await measure(quirky('banner'))).declared_bytes).toBe((await measure(quirky())).declared_bytes);
  });

  test('a call that hangs costs its time limit, and the next is made', async () => {
    const args = ['probe', '--call-timeout', '1', '--call', 'hang', '--call', 'get_a', ...quirky()];
    expect((await scratchCli().run(args)).stdout).toMatch(/hang +timed out\n +get_a /);
  });
});

test.skipIf(process.platform === 'win32')('Ctrl+C stops the server and seals the recording', async () => {
  const { run, home } = scratchCli();
  const probing = run(['probe', '--call', 'hang', ...quirky()]);
  probing.stderr.on('data', (chunk) => String(chunk).includes('Calling hang') && probing.kill('SIGINT'));
  expect((await probing).exitCode).toBe(130);
  const file = readdirSync(join(home, 'sessions')).find((name) => name.endsWith('.wbrec'));
  const records = readFileSync(join(home, 'sessions', file), 'utf8')
    .trimEnd()
    .split('\n');
  expect(records.some((line) => line.includes('"type":"exit"'))).toBe(true);
  expect(JSON.parse(records.at(-1)).type).toBe('seal');
});

test.each([
  [[], 'No server is named'],
  [['--demo', '--', 'node'], 'More than one server'],
  [['--demo', '--call', 'a=[1]'], 'must be a JSON object'],
  [['--demo', '--call', 'a={x}'], 'are not JSON'],
  [['--demo', '--timeout', 'soon'], 'number of seconds'],
  [['--env', 'NAME', '--', 'node'], 'NAME=VALUE'],
])('probe %j is bad usage', async (args, message) => {
  expect(await scratchCli().run(['probe', ...args])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});

test('makes no call, and fails, when it cannot record', async () => {
  const { run } = scratchCli();
  const { exitCode, stdout, stderr } = await run(['probe', '--demo'], {
    env: { WEIGHBRIDGE_HOME: process.execPath },
  });
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toContain('could not be recorded');
  expect(stderr).not.toContain('Calling');
});
