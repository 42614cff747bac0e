// Records a session of a given length through `weighbridge run`, and keeps it in the temp folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, say } from '../../scripts/setup/steps.mjs';

/** Raise the number when the traffic changes. */
const CACHE = join(tmpdir(), 'weighbridge-bench-sessions-1');
const CALLS_AT_ONCE = 200;
/** Well within the recorder's backlog, so that the session has no gap. */
const MAX_UNWRITTEN_BYTES = 50e6;

/** No two calls are the same. One in a hundred fails. */
export function callOf(id) {
  const bytes = id % 1000 === 1 ? 50_000 : 200 + ((id * 7919) % 2300);
  return { name: `tool_${id % 25}`, arguments: { page: id, bytes, fail: id % 100 === 0 } };
}

function requestOf(id) {
  const request = id === 0 ? { method: 'tools/list' } : { method: 'tools/call', params: callOf(id) };
  return `${JSON.stringify({ jsonrpc: '2.0', id, ...request })}\n`;
}

async function record(home, frames) {
  const server = [process.execPath, join(ROOT, 'bench/support/listing-server.mjs')];
  const run = [join(ROOT, 'dist/cli.cjs'), 'run', '--label', `ledger-${frames}`, '--', ...server];
  const child = spawn(process.execPath, run, {
    env: { ...process.env, WEIGHBRIDGE_HOME: home },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const path = () => join(home, 'sessions', readdirSync(join(home, 'sessions'))[0]);
  for (let id = 0, received = 0; id < frames / 2;) {
    const requests = Array.from({ length: Math.min(CALLS_AT_ONCE, frames / 2 - id) }, () => requestOf(id++));
    child.stdin.write(requests.join(''));
    for (let left = requests.length; left > 0; left--) received += (await replies.next()).value.length;
    while (received > MAX_UNWRITTEN_BYTES && received - statSync(path()).size > MAX_UNWRITTEN_BYTES)
      await sleep(20);
  }
  child.stdin.end();
  await closed;
  return path();
}

/** The path of a recording that holds a listing and then calls, `frames` frames in all. */
export async function recordedSession(frames) {
  const path = join(CACHE, `ledger-${frames}.wbrec`);
  if (existsSync(path)) return path;
  say(`Recording ${frames.toLocaleString('en')} frames, once, into ${CACHE}…`);
  mkdirSync(CACHE, { recursive: true });
  const home = mkdtempSync(join(CACHE, 'home-'));
  try {
    renameSync(await record(home, frames), path);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
  return path;
}
