// Sends calls through `weighbridge run` at a set pace, and reads back what it recorded.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../scripts/setup/steps.mjs';

const CLI = join(ROOT, 'dist/cli.cjs');
const TICK_MS = 2;
const SAMPLE_MS = 250;
const LINE_FEED = 0x0a;

function residentMb(pid) {
  const kib = existsSync('/proc/self/status')
    ? /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
    : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' });
  return (Number(kib) * 1024) / 1e6;
}

function request(id, bytes) {
  return `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"rows","arguments":{"page":${id},"bytes":${bytes}}}}\n`;
}

/** Walks the records by the format in docs/formats.md, so that the count does not rest on our own reader. */
function tally(path) {
  const file = openSync(path);
  const block = Buffer.alloc(1 << 20);
  const totals = { frames: 0, bytes: 0, gaps: 0 };
  for (let position = 0, size; (size = readSync(file, block, 0, block.length, position)) > 0;) {
    const held = block.subarray(0, size);
    let at = 0;
    for (let end; (end = held.indexOf(LINE_FEED, at)) >= 0;) {
      const { type, stored } = JSON.parse(held.toString('utf8', at, end));
      at = end + 1 + (stored === undefined ? 0 : stored + 1);
      if (type === 'gap') totals.gaps++;
      if (type !== 'frame') continue;
      totals.frames++;
      totals.bytes += stored;
    }
    if (at === 0) break;
    position += at;
  }
  closeSync(file);
  return totals;
}

async function drive(env, { callsPerSecond, seconds, replyBytes }) {
  const server = [process.execPath, join(ROOT, 'bench/echo-server.mjs')];
  const child = spawn(process.execPath, [CLI, 'run', '--', ...server], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const calls = callsPerSecond * seconds;
  const memory = [];
  let [sent, answered, bytes] = [0, 0, 0];
  child.stdin.on('error', () => {});
  child.stdout.on('data', (chunk) => {
    bytes += chunk.length;
    for (let at = 0; (at = chunk.indexOf(LINE_FEED, at) + 1) > 0;) answered++;
  });
  const sendUpTo = (due) => {
    let text = '';
    while (sent < due) text += request(++sent, replyBytes);
    bytes += text.length;
    if (text) child.stdin.write(text);
  };
  const tick = async () => {
    await sleep(TICK_MS);
    if (child.exitCode !== null || child.signalCode)
      throw new Error('The relay ended before its last reply.');
  };

  sendUpTo(1);
  while (answered === 0) await tick();
  const started = performance.now();
  while (answered < calls) {
    const elapsed = performance.now() - started;
    sendUpTo(Math.min(calls, Math.ceil((elapsed * callsPerSecond) / 1000)));
    if (elapsed >= memory.length * SAMPLE_MS) memory.push(residentMb(child.pid));
    await tick();
  }
  child.stdin.end();
  await closed;
  return { frames: 2 * calls, bytes, memory, lateMs: performance.now() - started - seconds * 1000 };
}

/** `lateMs` is how long after the load's planned end the recording was sealed: any backlog shows there. */
export async function pacedSession(load) {
  const home = mkdtempSync(join(tmpdir(), 'weighbridge-bench-'));
  const env = { ...process.env, WEIGHBRIDGE_HOME: home };
  try {
    const sent = await drive(env, load);
    const [name] = readdirSync(join(home, 'sessions'));
    const recorded = tally(join(home, 'sessions', name));
    const intact =
      spawnSync(process.execPath, [CLI, 'verify', join(home, 'sessions', name)], { env }).status === 0;
    return { ...sent, recorded, intact };
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
