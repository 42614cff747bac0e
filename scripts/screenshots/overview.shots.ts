import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { claudeCode } from '../../shared/hosts/known/claude-code';
import { claudeTranscript } from '../../tests/support/claude-transcript';
import { serveMcp } from '../../tests/support/http-server';
import { CLI, officialServer, ROOT } from '../../tests/support/paths';
import { entryOf, playHost, writeClaudeCodeConfig } from '../../tests/support/six-servers';
import { expect, launchApp, scratchFolder, test } from '../../tests/window/app';
import { capture } from './capture';

const DAY_MS = 86_400_000;

/** Made-up conversations, one a day, in which the model reads parts of this project's own files. */
function writeHistory(userHome, project) {
  const read = (name, length) => readFileSync(join(project, name), 'utf8').slice(0, length);
  for (let day = 0; day < 28; day++) {
    const talk = claudeTranscript(userHome, `day-${day}`, {
      project,
      at: Date.now() - day * DAY_MS - 60_000,
    });
    talk.call('mcp__filesystem__list_directory', '[FILE] README.md\n[FILE] package.json');
    for (let turn = 0; turn <= (day * 3) % 5; turn++)
      talk.call('mcp__filesystem__read_text_file', read('package-lock.json', 9000 + 400 * day));
    talk.call('mcp__memory__read_graph', read('package.json'));
    if (day % 2) talk.call('mcp__tickets__search', read('README.md'), { error: day === 5 });
    talk.say('Done.');
  }
}

test("a host's servers, ranked", async () => {
  const userHome = scratchFolder();
  const home = join(userHome, '.weighbridge');
  const project = join(userHome, 'project');
  mkdirSync(project);
  const files = ['README.md', 'package.json', 'package-lock.json'];
  for (const name of files) copyFileSync(join(ROOT, name), join(project, name));
  const locked = await serveMcp({ token: 'not-given' });
  const [filesystem, memory] = [officialServer('filesystem', project), officialServer('memory')];
  writeClaudeCodeConfig(userHome, {
    filesystem: entryOf(filesystem),
    memory: entryOf(memory),
    everything: entryOf(officialServer('everything')),
    tickets: { type: 'http', url: locked.url },
  });
  const env = { HOME: userHome, WEIGHBRIDGE_HOME: home };
  await execa(process.execPath, [CLI, 'hosts', 'wrap', 'filesystem', 'memory', '--apply'], {
    env,
    cwd: userHome,
  });
  const { version } = claudeCode.rule;
  const reads = files.map((name) => ['read_text_file', { path: join(project, name) }]);
  await playHost(env, {
    label: 'filesystem',
    version,
    command: filesystem,
    calls: [['list_directory', { path: project }], ...reads],
  });
  await playHost(env, { label: 'memory', version, command: memory, calls: [['read_graph', {}]] });
  writeHistory(userHome, project);

  const { page } = await launchApp({ home, env: { HOME: userHome } });
  await page.getByRole('navigation').getByRole('button', { name: 'Overview' }).click();
  await page.getByRole('button', { name: 'Weigh all' }).click();
  await page.getByRole('button', { name: /^Start \d+ server/ }).click();
  await expect(page.getByRole('button', { name: 'Sign in to tickets' })).toBeVisible({ timeout: 40_000 });
  await locked.close();
  await capture(page, 'overview');
});
