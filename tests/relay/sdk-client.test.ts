import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { scratchCli } from '../support/cli';
import { CLI, fixtureServer } from '../support/paths';
import { recordingsIn } from '../support/wrapper';

test.each([
  { era: 'legacy', options: {} },
  { era: 'modern', options: { versionNegotiation: { mode: 'auto' } } },
])('the official client works through run in the $era era', async ({ era, options }) => {
  const { home, env } = scratchCli();
  const client = new Client({ name: 'test-host', version: '1.0.0' }, options);
  const args = [CLI, 'run', '--label', 'echo', '--', ...fixtureServer('sdk-echo')];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  try {
    expect(client.getProtocolEra()).toBe(era);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['repeat']);
    const { content } = await client.callTool({ name: 'repeat', arguments: { text: '€😀', times: 100_000 } });
    expect(content[0].text === '€😀'.repeat(100_000)).toBe(true);
  } finally {
    await client.close();
  }

  await expect.poll(() => recordingsIn(home).at(-1).sealed, { timeout: 20_000 }).toBe(true);
  const { header, frames } = recordingsIn(home).at(-1);
  expect(header).toMatchObject({ label: 'echo', origin: 'run', transport: 'stdio' });
  const methods = frames('client').map(({ messages }) => messages[0].method);
  expect(methods.includes('initialize')).toBe(era === 'legacy');
  expect(methods.slice(-2)).toEqual(['tools/list', 'tools/call']);
  expect(frames('server').at(-1).wire).toBeGreaterThan(700_000);
});
