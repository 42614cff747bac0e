import { constants } from 'node:os';
import type { Writable } from 'node:stream';
import { launchHint } from '../../shared/measure/known-causes';
import { revealInvisible } from '../../shared/text/invisible';
import { setHomeFolder } from '../files/paths';
import { giveBack } from '../proxy/held-back';
import { standardInput } from '../proxy/pipes';
import type { Exit } from '../proxy/process-tree';
import { spawnDirectly } from '../proxy/spawn-server';
import { startStdioRelay } from '../proxy/stdio-relay';
import { within } from '../proxy/within';

export interface StdioFlags {
  label?: string;
  home?: string;
  redact: boolean;
  bodies: boolean;
}

export const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT'] as const;
/** The whole stop ladder. Past it, only a host that has stopped reading can be holding us. */
const STOP_LIMIT_MS = 6000;
export const SEAL_LIMIT_MS = 30_000;
export const SIGNALLED_SEAL_LIMIT_MS = 1000;

export async function runStdio(words: string[], { home, ...flags }: StdioFlags): Promise<void> {
  if (home) setHomeFolder(home);
  const { command, env: baseEnv, held } = giveBack(words, process.env);
  // Only a value that is named survives the launch, which takes an inherited one for the wrapper's own.
  const { ELECTRON_RUN_AS_NODE } = held;
  const env: Record<string, string> = ELECTRON_RUN_AS_NODE === undefined ? {} : { ELECTRON_RUN_AS_NODE };
  const spawnServer =
    process.platform === 'win32' ? (await import('../proxy/spawn-portably')).spawnPortably : spawnDirectly;
  // Listening comes first: a signal between the launch and its guard would orphan the server.
  const signalled = new Promise<NodeJS.Signals>((resolve) => {
    for (const signal of SIGNALS) {
      process.on(signal, () => {
        relay.stop(signal);
        relay.recorder.flush();
        resolve(signal);
      });
    }
  });
  const relay = startStdioRelay(
    { kind: 'stdio', command, env },
    { ...flags, origin: 'run', baseEnv, onWarning: warn },
    { input: standardInput(), output: process.stdout, errors: process.stderr },
    spawnServer,
  );

  /** Waits for as long as it takes, unless a signal has come. */
  const patiently = (work: Promise<unknown>, limit: number): Promise<boolean> =>
    Promise.race([work.then(() => true), signalled.then(() => within(limit, work))]);

  if (await patiently(relay.ended, STOP_LIMIT_MS)) {
    const exit = await relay.ended;
    if (exit.error) warn([exit.error, launchHint(exit.error, command)].join(' ').trim());
    const sealed = within(SEAL_LIMIT_MS, relay.recorder.close());
    const finished = Promise.all([sealed, written(process.stdout), written(process.stderr)]);
    if ((await patiently(finished, SIGNALLED_SEAL_LIMIT_MS)) && (await sealed)) process.exit(statusOf(exit));
    warn('Gave up waiting for the disk or the host. The end of this session may be missing.');
  } else {
    const text = 'The host had stopped reading, so the last output of the server was not delivered.';
    relay.recorder.append({ type: 'note', level: 'warning', text });
    await within(SIGNALLED_SEAL_LIMIT_MS, relay.recorder.close());
  }
  await dieOf(signalled);
}

/** `process.exit` would wait for a recorder that is stuck on the disk. */
export async function dieOf(signalled: Promise<NodeJS.Signals>): Promise<void> {
  const signal = await Promise.race([signalled, Promise.resolve('SIGTERM' as const)]);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

export function warn(text: string): void {
  process.stderr.write(`weighbridge: ${revealInvisible(text)}\n`);
}

export function written(stream: Writable): Promise<unknown> {
  stream.on('error', () => {});
  if (stream.writableLength === 0) return Promise.resolve();
  return new Promise((resolve) => {
    stream.once('error', resolve);
    if (stream.writableEnded) stream.once('finish', resolve);
    else stream.write('', resolve);
  });
}

function statusOf({ code, signal, error }: Exit): number {
  if (error) return 127;
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}
