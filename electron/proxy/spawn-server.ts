import { spawn, type ChildProcess } from 'node:child_process';
import type { Launch } from './launch';
import { openFifos, type ServerPipes } from './pipes';

/** A server that has started, or why it did not. */
export type Spawned =
  { pid: number; child: ChildProcess; pipes: ServerPipes } | { failure: Promise<unknown> };

/** On POSIX, the server must lead a process group of its own. */
export type SpawnServer = (launch: Launch) => Spawned;

/** For `run` on POSIX, where execa adds nothing that a host should wait for. */
export function spawnDirectly({ command: [program = '', ...args], env, cwd }: Launch): Spawned {
  const fifos = openFifos();
  const child = spawn(program, args, { cwd, env, detached: true, stdio: fifos?.theirs ?? 'pipe' });
  if (child.pid === undefined) return { failure: new Promise((resolve) => child.once('error', resolve)) };
  return { pid: child.pid, child, pipes: fifos?.ours() ?? (child as ServerPipes) };
}
