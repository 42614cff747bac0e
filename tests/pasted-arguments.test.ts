import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCli } from './support/cli';
import { serveMcp } from './support/http-server';

test('--url takes an address without its scheme', async () => {
  const server = await serveMcp();
  try {
    const { exitCode, stdout } = await scratchCli().run([
      'probe',
      '--url',
      server.url.replace('http://', ''),
    ]);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining('repeat')]);
  } finally {
    await server.close();
  }
});

test.each(['probe', 'run'])("%s refuses an installer's line, and never starts it", async (command) => {
  const { run, userHome } = scratchCli();
  const [installer, trace] = [join(userHome, 'claude'), join(userHome, 'ran')];
  writeFileSync(installer, `#!/bin/sh\ntouch "${trace}"`, { mode: 0o755 });
  const { exitCode, stderr } = await run([command, '--', installer, 'mcp', 'add', 'notes', '--', 'notes']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('an installer')]);
  expect(existsSync(trace)).toBe(false);
});

test('a gate file in Windows-1252 is refused by name', async () => {
  const { run, userHome } = scratchCli();
  const path = join(userHome, 'weighbridge.gate.json');
  writeFileSync(path, '{"calls": [{"tool": "greet", "arguments": {"name": "José"}}]}', 'latin1');
  const { exitCode, stderr } = await run(['gate', path, '--demo']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Windows-1252')]);
});
