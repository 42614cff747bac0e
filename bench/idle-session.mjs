// Leaves `weighbridge run` idle after one call, and reads from Linux's /proc how often it and its guard wake.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../scripts/setup/steps.mjs';

export const SPAN_SECONDS = 10;
const SPANS = 7;
const CALL =
  '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"rows","arguments":{"bytes":1000}}}\n';

function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

const field = (path, name) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(readProc(path))[1]);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function guardOf(wrapper) {
  const guard = readdirSync('/proc').find(
    (pid) =>
      readProc(`${pid}/cmdline`).includes('weighbridge-guard') && field(`${pid}/status`, 'PPid') === wrapper,
  );
  if (!guard) throw new Error('The wrapper has no guard.');
  return guard;
}

/** A thread sleeps once for each time that it wakes. Being preempted is the doing of other work. */
function wakesOf(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  return sum(threads.map((thread) => field(`${pid}/task/${thread}/status`, 'voluntary_ctxt_switches')));
}

/** Undefined outside Linux. */
export async function idleSession() {
  if (process.platform !== 'linux') return undefined;
  const home = mkdtempSync(join(tmpdir(), 'weighbridge-bench-'));
  const server = [process.execPath, join(ROOT, 'bench/echo-server.mjs')];
  const child = spawn(process.execPath, [join(ROOT, 'dist/cli.cjs'), 'run', '--', ...server], {
    env: { ...process.env, WEIGHBRIDGE_HOME: home },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  try {
    child.stdin.write(CALL);
    await Promise.race([once(child.stdout, 'data'), closed]);
    const processes = [child.pid, guardOf(child.pid)];
    const wakes = () => sum(processes.map(wakesOf));
    const megabytes = (name) => (sum(processes.map((pid) => field(`${pid}/status`, name))) * 1024) / 1e6;
    const totals = [wakes()];
    while (totals.length <= SPANS) totals.push(await sleep(SPAN_SECONDS * 1000).then(wakes));
    return {
      wakes: totals.slice(1).map((total, span) => total - totals[span]),
      residentMb: megabytes('VmRSS'),
      ownMb: megabytes('RssAnon'),
    };
  } finally {
    child.stdin.end();
    await closed;
    rmSync(home, { recursive: true, force: true });
  }
}
