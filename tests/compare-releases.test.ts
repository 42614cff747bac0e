import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, it } from 'vitest';
import { scratchCli } from './support/cli';
import { officialServer, ROOT } from './support/paths';

it('compares server-filesystem 2025.8.21 with 2026.8.31 as their raw listings differ', async () => {
  const { run, userHome } = scratchCli();
  const path = join(userHome, 'a.txt');
  writeFileSync(path, 'hello\n');
  async function listedTools(label, command) {
    await run([
      'probe',
      '--label',
      label,
      '--call',
      `read_text_file=${JSON.stringify({ path })}`,
      '--',
      ...command,
    ]);
    const { stdout } = await run(['frames', label, '--filter', 'is:declared', '--bodies', '--json']);
    return JSON.parse(JSON.parse(stdout)[0].body).result.tools;
  }
  const [before, after] = await Promise.all([
    listedTools('old', [
      process.execPath,
      join(ROOT, 'node_modules/server-filesystem-2025/dist/index.js'),
      userHome,
    ]),
    listedTools('new', officialServer('filesystem', userHome)),
  ]);

  const { stdout, exitCode } = await run(['compare', 'old', 'new', '--json', '--max-growth', '10']);
  const [{ tools, declared, calls, b }] = JSON.parse(stdout).servers;
  const weigh = (listing) => listing.reduce((sum, tool) => sum + Buffer.byteLength(JSON.stringify(tool)), 0);
  expect(declared).toMatchObject({ basis: 'tools', a: weigh(before), b: weigh(after) });
  expect(b.declared_bytes).toBe(13018);
  expect(tools.changes).toHaveLength(14);
  for (const { name, fields } of tools.changes) {
    const [was, is] = [before, after].map((listing) => listing.find((tool) => tool.name === name));
    const differing = Object.keys({ ...was, ...is }).filter((key) => !isDeepStrictEqual(was[key], is[key]));
    expect(fields.map(({ field }) => field).sort()).toEqual(differing.sort());
  }
  const repeated = JSON.stringify({ content: 'hello\n' }).length;
  expect(calls.paired).toMatchObject([
    { tool: 'read_text_file', change: 'grew', growth: { bytes: repeated } },
  ]);
  expect(exitCode).toBe(1);
});
