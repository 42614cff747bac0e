// Hosts end wrappers with a kill, which no handler sees. A detached guard holds a pipe from us, and ends
// the server's processes if that pipe closes without a line. Each function returns what sends that line.
import { spawn, type SpawnOptions } from 'node:child_process';
import { join } from 'node:path';

// $1 is the group. When we die the server's stdin closes too, so the ladder starts with a wait.
const GROUP_SCRIPT = `
read -r line && exit
for signal in TERM KILL; do
  for second in 1 2; do kill -s 0 -- "-$1" || exit; sleep 1; done
  kill -s "$signal" -- "-$1"
done`;

export function guardGroup(group: number): () => void {
  return startGuard('/bin/sh', ['-c', GROUP_SCRIPT, 'weighbridge-guard', String(group)], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
  });
}

/** Prints each process's id, its parent's id, and when it began, in milliseconds since 1970. */
const LIST_PROCESSES =
  'Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object { ' +
  "($_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds()) -join ' ' }";

// Ids are reused, so a child counts only if it began in its parent's life. The first list is taken at once,
// while the tree's middle still links its leaves to the root; then the server gets two seconds to leave.
const TREE_SCRIPT = `
const [powershell, query, root, rootBegan] = process.argv.slice(1);
const list = () => require('node:child_process')
  .execFileSync(powershell, ['-NoProfile', '-NonInteractive', '-Command', query], { windowsHide: true, encoding: 'utf8' })
  .trim().split('\\n').map((line) => line.trim().split(' ').map(Number)).map(([id, parent, began]) => ({ id, parent, began }));
const withDescendants = (tops, all) => {
  const tree = new Set(tops);
  for (const { id, began, ended = Infinity } of tree)
    for (const each of all) if (each.parent === id && each.began >= began && each.began <= ended) tree.add(each);
  return [...tree];
};
process.stdin.on('data', () => process.exit()).on('error', () => {}).on('close', () => {
  const known = withDescendants([{ id: Number(root), began: Number(rootBegan), ended: Date.now() }], list()).slice(1);
  if (known.length > 0) setTimeout(() => {
    const all = list();
    const left = all.filter((each) => known.some(({ id, began }) => id === each.id && began === each.began));
    for (const { id } of withDescendants(left, all)) try { process.kill(id, 'SIGKILL'); } catch {}
  }, 2000);
});`;

/**
 * When we die, libuv's job object ends our own child and spares its children. For `npx`, that child is only
 * cmd.exe, and taskkill /T cannot start from a process that is gone. But orphans keep their parent's id.
 */
export function guardWindowsTree(root: number, startedAt: number): () => void {
  // Inherited, these options could load the server's own scripts into the guard.
  const { NODE_OPTIONS, ...env } = process.env;
  const system = process.env.SystemRoot ?? 'C:\\Windows';
  const powershell = join(system, 'System32/WindowsPowerShell/v1.0/powershell.exe');
  const args = ['-e', TREE_SCRIPT, powershell, LIST_PROCESSES, String(root), String(startedAt)];
  return startGuard(process.execPath, args, { cwd: system, env: { ...env, ELECTRON_RUN_AS_NODE: '1' } });
}

function startGuard(program: string, args: string[], options: SpawnOptions): () => void {
  const guard = spawn(program, args, {
    ...options,
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // A server runs on without its guard.
  guard.on('error', () => {}).unref();
  guard.stdin?.on('error', () => {});
  return () => guard.stdin?.end('stand down\n');
}
