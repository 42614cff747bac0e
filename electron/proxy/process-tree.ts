import { execFile } from 'node:child_process';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ExitRecord } from '../../shared/recording/records';
import { guardGroup, guardWindowsTree } from './guard';
import { explainFailure, isMissingOnWindows, type Launch } from './launch';
import type { ServerPipes } from './pipes';
import type { SpawnServer } from './spawn-server';
import { within } from './within';

export type Exit = Omit<ExitRecord, 'type' | 't'>;

interface TreeEnd {
  exit: Exit;
  /** Set when a part of the server may have survived. */
  warning?: string;
}

export interface ProcessTree {
  readonly launch: Launch;
  /** Absent when the server could not start. Attach to them before the event loop turns. */
  readonly pipes?: ServerPipes;
  /** Resolves once the tree is gone and its output has been read. Never rejects. */
  readonly ended: Promise<TreeEnd>;
  /** Passes `signal` on, closes stdin, and then goes on to TERM and KILL as needed. */
  stop(signal?: NodeJS.Signals): void;
}

/** What a host may send to stop a server. */
export const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT'] as const;
const STEP_MS = 2000;
const HELD_PIPE_MS = 1000;
const POLL_MS = 20;
const IS_WINDOWS = process.platform === 'win32';

const HELD_PIPES =
  'The server may still be running: a process that it detached still holds its output. Look for it and end it yourself.';
const KILLED =
  'The server ignored the request to stop and was killed. A container or detached process of its own may still be running.';

const running = new Set<(signal: NodeJS.Signals) => void>();

/** For a process that is about to exit, and cannot wait for its servers to stop. */
export function killProcessTrees(): void {
  for (const send of running) send('SIGKILL');
}

export function startProcessTree(launch: Launch, spawnServer: SpawnServer): ProcessTree {
  const failed = (cause: unknown): ProcessTree => ({
    launch,
    ended: Promise.resolve(cause).then((error) => ({
      exit: { code: null, signal: null, error: explainFailure(launch, error) },
    })),
    stop() {},
  });
  if (isMissingOnWindows(launch)) return failed({ code: 'ENOENT' });
  try {
    const startedAt = Date.now();
    const spawned = spawnServer(launch);
    if ('failure' in spawned) return failed(spawned.failure);
    const { pid, child, pipes } = spawned;
    // A child's `close` also waits for every grandchild that holds a pipe.
    const exited = new Promise<Exit>((resolve) =>
      child.once('exit', (code, signal) => resolve({ code, signal })),
    );
    const standDown = IS_WINDOWS ? guardWindowsTree(pid, startedAt) : guardGroup(pid);
    return { launch, ...supervise(pid, pipes, exited, standDown) };
  } catch (error) {
    return failed(error);
  }
}

function supervise(
  pid: number,
  pipes: ServerPipes,
  exited: Promise<Exit>,
  standDown: () => void,
): Omit<ProcessTree, 'launch'> {
  const outputs = [pipes.stdout, pipes.stderr];
  const closed = Promise.all(outputs.map((pipe) => new Promise((resolve) => pipe.once('close', resolve))));
  let exit: Exit | undefined;
  let stopped = false;
  let gone = false;
  let beginLadder = (): void => {};
  const leaderGone = exited.then((status) => (exit = stopped ? { ...status, stopped: true } : status));

  // Once a tree is gone, its number may be given to a stranger.
  const isAlive = (): boolean => !(gone ||= exit !== undefined && (IS_WINDOWS || !signalGroup(pid, 0)));
  const send = (signal: NodeJS.Signals): void => {
    if (!isAlive()) return;
    if (IS_WINDOWS) execFile('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true }, () => {});
    else signalGroup(pid, signal);
  };

  running.add(send);

  async function endTree(): Promise<TreeEnd> {
    await Promise.race([leaderGone, new Promise<void>((resolve) => (beginLadder = resolve))]);
    pipes.stdin.end();
    await within(STEP_MS, Promise.all([leaderGone, closed]));
    send('SIGTERM');
    for (let waited = 0; waited < STEP_MS && isAlive(); waited += POLL_MS) await sleep(POLL_MS);
    const resisted = exit === undefined;
    send('SIGKILL');
    await within(STEP_MS, leaderGone);
    gone = true;
    running.delete(send);
    standDown();
    const held = !(await drained(outputs, closed));
    for (const pipe of [pipes.stdin, ...outputs]) pipe.destroy();
    return {
      exit: exit ?? { code: null, signal: 'SIGKILL', stopped: true },
      warning: held ? HELD_PIPES : resisted ? KILLED : undefined,
    };
  }

  return {
    pipes,
    ended: endTree(),
    stop(signal) {
      stopped = true;
      // On Windows any signal is a kill, which would give the server no time to finish.
      if (signal && !IS_WINDOWS) send(signal);
      beginLadder();
    },
  };
}

function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** Whether the pipes reached their end. Time spent waiting for a slow reader does not count. */
async function drained(outputs: Readable[], closed: Promise<unknown>): Promise<boolean> {
  for (let waited = 0; waited < HELD_PIPE_MS;) {
    if (await within(POLL_MS, closed)) return true;
    if (!outputs.some((pipe) => !pipe.destroyed && pipe.isPaused())) waited += POLL_MS;
  }
  return false;
}
