import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { scratchCli, scratchFolder } from '../support/cli';
import { CLI, fixture } from '../support/paths';

export const MIB = 1 << 20;
export const eventually = (check) => vi.waitFor(check, { timeout: 55_000, interval: 100 });

/** Frames that differ, so that a lost or misplaced one changes the digest. */
export const notes = (count, size = 10, name = 'note') =>
  Array.from(
    { length: count },
    (_, n) => `{"jsonrpc":"2.0","method":"${name}","params":{"n":${n},"text":"${'x'.repeat(size)}"}}\n`,
  ).join('');

/** A host whose server, behind `weighbridge run`, sends back what it gets. `shell` runs first, as for `ulimit`. */
export function startHost({
  cli = scratchCli(),
  label = 'echo',
  server = ['cat'],
  shell = ':',
  heapMb,
} = {}) {
  const faults = scratchFolder();
  const wrapper = [process.execPath, CLI, 'run', '--label', label, '--', ...server];
  const preload = `--require ${JSON.stringify(fixture('failing-disk.cjs'))}`;
  const NODE_OPTIONS = heapMb ? `${preload} --max-old-space-size=${heapMb}` : preload;
  const child = spawn('sh', ['-c', `${shell}; exec "$@"`, 'sh', ...wrapper], {
    env: { ...process.env, ...cli.env, NODE_OPTIONS, FAULTS: faults },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const closed = once(child, 'close');
  const [sent, received] = [tally(), tally()];
  let stderr = '';
  child.stdin.on('error', () => {});
  child.stdout.on('data', received.add);
  child.stderr.on('data', (text) => (stderr += text));

  const folder = join(cli.home, 'sessions');
  const path = () => join(folder, readdirSync(folder)[0]);
  const send = (data) => {
    sent.add(data);
    child.stdin.write(data);
  };
  const expectEcho = async () => {
    while (received.bytes < sent.bytes && child.stdout.readable) {
      await Promise.race([once(child.stdout, 'data'), closed]);
    }
    expect(received.summary(), stderr).toEqual(sent.summary());
  };
  return {
    child,
    cli,
    sent,
    path,
    send,
    expectEcho,
    stderr: () => stderr,
    /** Sends, and checks that all that was sent so far has come back unaltered. */
    async exchange(data) {
      send(data);
      await expectEcho();
    },
    recorded: (frames) =>
      eventually(() =>
        expect(readFileSync(path(), 'latin1').match(/^\{"type":"frame"/gm)).toHaveLength(frames),
      ),
    /** How the wrapper ended, having delivered nothing more and nothing less than the echo. */
    async ended() {
      const [code, signal] = await closed;
      expect(received.summary(), stderr).toEqual(sent.summary());
      return signal ?? code;
    },
    finish() {
      child.stdin.end();
      return this.ended();
    },
    breakRecorder: (fault) => writeFileSync(join(faults, fault), ''),
    /** The result ends the stall. */
    stallDisk() {
      const pipe = join(faults, 'stall');
      execFileSync('mkfifo', [pipe]);
      return () => {
        const descriptor = openSync(pipe, 'r+');
        rmSync(pipe);
        closeSync(descriptor);
      };
    },
    /** What `show` and `verify` say later, when the file no longer passes for live. */
    async aftermath() {
      const earlier = new Date(Date.now() - 60_000);
      utimesSync(path(), earlier, earlier);
      const [shown, verified] = await Promise.all([
        cli.run(['show', path(), '--json']),
        cli.run(['verify', path()]),
      ]);
      expect(shown.exitCode, shown.stderr).toBe(0);
      return {
        ...JSON.parse(shown.stdout),
        verdict: `${verified.exitCode} ${verified.stdout.split(':')[0]}`,
      };
    },
  };
}

export const CUT_SHORT = {
  state: 'interrupted',
  verdict: '1 cut short',
  warnings: [expect.stringContaining('The recording is cut short')],
};
export const INTACT = { state: 'ended', verdict: '0 intact', unrecorded_bytes: 0 };

function tally() {
  const hash = createHash('sha1');
  const self = {
    bytes: 0,
    add(data) {
      self.bytes += Buffer.byteLength(data);
      hash.update(data);
    },
    summary: () => ({ bytes: self.bytes, digest: hash.copy().digest('hex') }),
  };
  return self;
}
