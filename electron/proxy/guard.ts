import { execa } from 'execa';

// $1 is the group. When we die the server's stdin closes too, so the ladder starts with a wait.
const SCRIPT = `
read -r line && exit
for signal in TERM KILL; do
  for second in 1 2; do kill -s 0 -- "-$1" || exit; sleep 1; done
  kill -s "$signal" -- "-$1"
done`;

/**
 * Hosts end wrappers with SIGKILL, which no handler sees. A detached shell holds a pipe from us, and
 * ends the process group if that pipe closes without a line. The returned function sends that line.
 */
export function guardGroup(group: number): () => void {
  const guard = execa('/bin/sh', ['-c', SCRIPT, 'weighbridge-guard', String(group)], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
    extendEnv: false,
    detached: true,
    reject: false,
    stdout: 'ignore',
    stderr: 'ignore',
  });
  guard.unref();
  return () => guard.stdin?.end('stand down\n');
}
