import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { ExportedGate } from '../../shared/gate/gate-file';
import type { RecordingHeader } from '../../shared/recording/records';
import { formatCommandLine } from '../../shared/servers/command-line';

/** Relative where it lies in `folder`, so that the line works in any checkout. */
function portable(path: string, folder: string): string {
  const inside = relative(folder, path);
  if (!isAbsolute(path) || isAbsolute(inside) || inside.split(sep)[0] === '..') return path;
  return inside ? `.${sep}${inside}` : '.';
}

function serverWords({ demo, url, command, cwd, launch_masked }: RecordingHeader, folder: string): string[] {
  if (demo !== undefined) return ['--demo-version', String(demo)];
  if (url) return ['--url', launch_masked ? 'SERVER-URL' : url];
  if (!command || launch_masked) return ['--', 'SERVER-COMMAND'];
  // A server that was given no working folder started in ours, which it seldom needs.
  const needsFolder =
    cwd &&
    (cwd !== process.cwd() || command.some((word) => !isAbsolute(word) && existsSync(resolve(cwd, word))));
  return needsFolder && resolve(cwd) !== folder
    ? ['--cwd', portable(cwd, folder), '--', ...command]
    : ['--', ...command.map((word) => portable(word, folder))];
}

/** How to run the gate file at `path`, in its own folder, on the server that a session recorded. */
export function gateCommand(header: RecordingHeader, path: string): Pick<ExportedGate, 'command' | 'needs'> {
  const words = ['weighbridge', 'gate', basename(path), ...serverWords(header, dirname(path))];
  return {
    command: formatCommandLine(words),
    needs: [
      ...(header.env_names ?? []).map((name) => `--env ${name}=…`),
      ...(header.header_names ?? []).map((name) => `--header "${name}: …"`),
    ],
  };
}
