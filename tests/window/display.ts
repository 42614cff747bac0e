import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { hasDisplay } from '../../scripts/setup/system.mjs';

/** Without a display, each worker gets one of its own, so that workers share no focus and no clipboard. */
export async function withDisplay(use) {
  if (hasDisplay()) return use();
  const options = ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'];
  const xvfb = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(xvfb, 'close');
  const [number] = await Promise.race([once(xvfb.stdout, 'data'), closed.then(() => [])]);
  if (!number) throw new Error('Xvfb did not start.');
  process.env.DISPLAY = `:${String(number).trim()}`;
  await use();
  xvfb.kill();
  await closed;
}
