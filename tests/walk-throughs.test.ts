import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { isTerm, meaningOf } from '../shared/text/glossary';
import { claudeTranscript } from './support/claude-transcript';
import { scratchCli } from './support/cli';
import { CLI, officialServer, ROOT } from './support/paths';

vi.setConfig({ testTimeout: 120_000 });

const page = (name) => readFileSync(join(ROOT, 'docs', `${name}.md`), 'utf8');
const squeezed = (text) => text.replace(/ +/g, ' ').trim();

/**
 * Does what a page's code blocks say, in order: runs each `sh`, applies each `diff` to `edited`, and finds
 * each line of a `text` in what the last `sh` printed. Gives the exit codes.
 */
async function follow(name, { userHome, env }, edited = '') {
  const bin = join(userHome, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'weighbridge'), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, {
    mode: 0o755,
  });
  symlinkSync(join(ROOT, 'node_modules'), join(userHome, 'node_modules'));
  const exitCodes = [];
  let printed = '';
  for (const [, kind, block] of page(name).matchAll(/^```(\w+)\n([^]*?)\n```/gm)) {
    if (kind === 'sh') {
      const { all, exitCode } = await execa('sh', ['-ec', block], {
        cwd: userHome,
        env: { ...env, PATH: bin + delimiter + process.env.PATH },
        extendEnv: false,
        all: true,
        reject: false,
      });
      printed = squeezed(all);
      exitCodes.push(exitCode);
    } else if (kind === 'diff') {
      const [before, after] = block.split('\n').map((line) => line.slice(2));
      const source = readFileSync(join(userHome, edited), 'utf8');
      expect(source).toContain(before);
      writeFileSync(join(userHome, edited), source.replace(before, after));
    } else for (const line of block.split('\n')) expect(printed).toContain(squeezed(line));
  }
  return exitCodes;
}

/** A made-up conversation in Claude Code, with the real filesystem server's results, and an idle memory server. */
async function writeHistory(home) {
  const entry = ([command, ...args]) => ({ command, args });
  const files = entry(officialServer('filesystem', join(ROOT, 'node_modules/zod/v4')));
  const mcpServers = { files, memory: entry(officialServer('memory')) };
  writeFileSync(join(home, '.claude.json'), JSON.stringify({ mcpServers }));
  const client = new Client({ name: 'history', version: '1' });
  await client.connect(new StdioClientTransport({ ...files, env: { HOME: home }, stderr: 'ignore' }));
  const transcript = claudeTranscript(home, '3f2a91c0');
  let input = 20_000;
  for (const [name, path] of [
    ['directory_tree', '.'],
    ['list_directory', 'core'],
    ['read_text_file', 'core/parse.js'],
  ]) {
    const { structuredContent } = await client.callTool({ name, arguments: { path } });
    const text = JSON.stringify(structuredContent);
    transcript.call(`mcp__files__${name}`, text, { input, args: { path } });
    input += Math.round(text.length / 3);
  }
  await client.close();
  for (let turn = 0; turn < 17; turn++) transcript.say('Working on it.', (input += 500));
}

test.skipIf(process.platform === 'win32')('"Find what eats your context" holds to the letter', async () => {
  const cli = scratchCli();
  await writeHistory(cli.userHome);
  expect(await follow('find-what-eats-your-context', cli)).toEqual([0, 0, 0, 0]);
  const { permissions } = JSON.parse(readFileSync(join(cli.userHome, '.claude/settings.json'), 'utf8'));
  expect(permissions.deny).toContain('mcp__files__write_file');
  expect(permissions.deny).not.toContain('mcp__files__directory_tree');
});

test.skipIf(process.platform === 'win32')('"Make your server lighter" holds to the letter', async () => {
  const exitCodes = await follow('make-your-server-lighter', scratchCli(), 'my-server/dist/index.js');
  expect(exitCodes).toEqual([0, 0, 0, 1]);
});

test('the glossary explains each word as the window does', () => {
  const entries = [...page('glossary').matchAll(/^- \*\*(.+?):\*\* (.+)$/gm)];
  expect(entries.length).toBeGreaterThan(15);
  for (const [, word, meaning] of entries) {
    const term = word.toLowerCase();
    expect(isTerm(term) && meaningOf(term).slice(0, meaning.length), word).toBe(meaning);
  }
});
