import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchCli } from './cli';
import { CLI } from './paths';

export const script = (source) => [process.execPath, '-e', source];

/** `weighbridge run` in front of `command`, with the test as its host. */
export function startWrapper(command, { env = {}, flags = [] } = {}) {
  const cli = scratchCli();
  const child = spawn(process.execPath, [CLI, 'run', ...flags, '--', ...command], {
    env: { ...process.env, ...cli.env, ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdin.on('error', () => {});
  const stdout = [];
  const stderr = [];
  child.stdout.on('data', (chunk) => stdout.push(chunk));
  child.stderr.on('data', (chunk) => stderr.push(chunk));
  const done = once(child, 'close').then(([code, signal]) => ({
    code,
    signal,
    stdout: Buffer.concat(stdout),
    stderr: Buffer.concat(stderr).toString(),
  }));
  const firstOutput = once(child.stdout, 'data').then(String);
  return { child, done, firstOutput, recording: () => recordingsIn(cli.home)[0] };
}

/** Reads recordings by the documented format alone, oldest first. Each record gets its bytes as `body`. */
export function recordingsIn(home) {
  const folder = join(home, 'sessions');
  const recordings = readdirSync(folder)
    .filter((name) => name.endsWith('.wbrec'))
    .map((name) => {
      const bytes = readFileSync(join(folder, name));
      const lines = [];
      for (let at = 0, end; (end = bytes.indexOf(0x0a, at)) >= 0;) {
        const record = JSON.parse(bytes.toString('utf8', at, end));
        const stored = record.stored ?? -1;
        lines.push({ ...record, body: bytes.subarray(end + 1, end + 1 + stored) });
        at = end + stored + 2;
      }
      const [header, ...records] = lines;
      const ofType = (type) => records.filter((record) => record.type === type);
      const frames = (from) => ofType('frame').filter((frame) => frame.from === from);
      return { header, records, ofType, frames, sealed: records.at(-1)?.type === 'seal' };
    });
  return recordings.sort((a, b) => a.header.started_at.localeCompare(b.header.started_at));
}

/** A zombie has ended: in a container, nothing may come to collect it. */
export function isRunning(pid) {
  const { stdout, error } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  if (!error) return /^\s*[^Z\s]/.test(stdout);
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
