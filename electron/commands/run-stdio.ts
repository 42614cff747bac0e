import { constants } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { launchHint } from '../../shared/measure/known-causes';
import type { StdioSpec } from '../../shared/servers/server-spec';
import { setHomeFolder } from '../files/paths';
import { standardInput } from '../proxy/pipes';
import { STOP_SIGNALS, type Exit, type ProcessTree } from '../proxy/process-tree';
import { startStdioRelay } from '../proxy/stdio-relay';
import { within } from '../proxy/within';
import { dieOf, SEAL_LIMIT_MS, SIGNALLED_SEAL_LIMIT_MS, warn, written } from './run-ending';

export interface StdioFlags {
  label?: string;
  home?: string;
  redact: boolean;
  bodies: boolean;
}

/** The whole stop ladder. Past it, only a host that has stopped reading can be holding us. */
const STOP_LIMIT_MS = 6000;

export async function relayUntilExit(
  spec: StdioSpec,
  tree: ProcessTree,
  { home, ...flags }: StdioFlags,
): Promise<void> {
  if (home) setHomeFolder(home);
  const signalled = new Promise<NodeJS.Signals>((resolve) => {
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        relay.stop(signal);
        relay.recorder.flush();
        resolve(signal);
      });
    }
  });
  const relay = startStdioRelay(
    spec,
    tree,
    { ...flags, origin: 'run', onWarning: warn },
    { input: standardInput(), output: process.stdout, errors: process.stderr },
  );
  // Inlining doubles the time that V8's compiler threads take a core from the traffic, for little gain.
  // Not sooner: once a flag has changed, a new thread cannot use Node's compiled code.
  void relay.recorder.ready.then(() => setFlagsFromString('--no-turbo-inlining'));

  /** Waits for as long as it takes, unless a signal has come. */
  const patiently = (work: Promise<unknown>, limit: number): Promise<boolean> =>
    Promise.race([work.then(() => true), signalled.then(() => within(limit, work))]);

  if (await patiently(relay.ended, STOP_LIMIT_MS)) {
    const exit = await relay.ended;
    if (exit.error) warn([exit.error, launchHint(exit.error, spec.command)].join(' ').trim());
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

function statusOf({ code, signal, error }: Exit): number {
  if (error) return 127;
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}
