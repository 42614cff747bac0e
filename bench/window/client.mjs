// A host's side of a session through `weighbridge run`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../support/app.mjs';

export function startClient(home, label) {
  const server = [process.execPath, join(ROOT, 'bench/window/server.mjs')];
  const child = spawn(
    process.execPath,
    [join(ROOT, 'dist/cli.cjs'), 'run', '--label', label, '--', ...server],
    {
      env: { ...process.env, WEIGHBRIDGE_HOME: home },
      stdio: ['pipe', 'pipe', 'inherit'],
    },
  );
  const closed = once(child, 'close');
  child.stdout.resume();
  /** By request id. */
  const sentAt = [];
  const request = (method, params) =>
    `${JSON.stringify({ jsonrpc: '2.0', id: sentAt.push(Date.now()) - 1, method, params })}\n`;
  const call = (name) => request('tools/call', { name, arguments: { page: sentAt.length } });
  child.stdin.write(request('tools/list'));
  return {
    sentAt,
    call: (name) => child.stdin.write(call(name)),
    /** Gives the frames a second that it achieved. A call and its reply are two. */
    async flood(framesPerSecond, durationMs) {
      const started = performance.now();
      let [calls, elapsed] = [0, 0];
      while (elapsed < durationMs) {
        await sleep(4);
        elapsed = performance.now() - started;
        let burst = '';
        for (; calls < (elapsed * framesPerSecond) / 2000; calls++) burst += call('small');
        child.stdin.write(burst);
      }
      return (calls * 2000) / elapsed;
    },
    end() {
      child.stdin.end();
      return closed;
    },
  };
}

/** The request id of each row of the newest recording. */
export function recordedIds(home) {
  const folder = join(home, 'sessions');
  const paths = readdirSync(folder)
    .filter((name) => name.endsWith('.wbrec'))
    .map((name) => join(folder, name));
  const [newest] = paths.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  return readFileSync(newest, 'utf8')
    .split('\n')
    .filter((line) => line.includes('"type":"frame"'))
    .map((line) => Number(JSON.parse(line).messages[0].id));
}
