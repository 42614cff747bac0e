import { execa } from 'execa';
import type { Launch } from './launch';
import type { Spawned } from './spawn-server';

/** execa knows how Windows starts a `.cmd` file or a script. Apart, so that `run` loads it only there. */
export function spawnPortably({ command: [program = '', ...args], env, cwd }: Launch): Spawned {
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    buffer: false,
    reject: false,
    detached: process.platform !== 'win32',
  });
  const { pid, stdin, stdout, stderr } = child;
  return pid === undefined ? { failure: child } : { pid, child, pipes: { stdin, stdout, stderr } };
}
