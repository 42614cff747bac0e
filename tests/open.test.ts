import { expect, test } from 'vitest';
import { scratchCli } from './support/cli';

const NO_DISPLAY = { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } };

test.each([
  [['comapre', 'last', '--json'], '"comapre" is neither a command nor a file'],
  [['prob'], '"prob" is neither a command nor a file'],
  [['gone.wbrec'], 'gone.wbrec does not exist'],
  [['.'], 'is a folder'],
  [['--env', 'A=1', 'node'], 'Put -- before'],
  [['--server', 'nobody'], 'No saved server is named "nobody"'],
])('weighbridge %j is bad usage', async (args, message) => {
  const { exitCode, stderr } = await scratchCli().run(args, NO_DISPLAY);
  expect(stderr).toContain(message);
  expect(exitCode).toBe(2);
});

test.runIf(process.platform === 'linux')('without a display it suggests probe', async () => {
  const { exitCode, stderr } = await scratchCli().run(['--', 'node', '--flag'], NO_DISPLAY);
  expect(stderr).toMatch(/no display.*weighbridge probe/);
  expect(exitCode).toBe(2);
});
