import { accessSync, existsSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { messageOf } from '../../shared/errors';
import type { ProcessSpec } from '../../shared/servers/server-spec';
import { withoutSignInSecrets } from '../../shared/servers/sign-in';
import { builtFile } from '../files/paths';

export interface Launch {
  command: string[];
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
  cwd: string;
}

export function launchOf(spec: ProcessSpec, baseEnv: NodeJS.ProcessEnv): Launch {
  // Inherited, this would turn any Electron program that the server starts into plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = withoutSignInSecrets(baseEnv);
  if (spec.kind === 'stdio') {
    return { command: spec.command, env: { ...env, ...spec.env }, cwd: resolve(spec.cwd ?? '') };
  }
  return {
    command: [process.execPath, builtFile('demo-server.js'), '--version', String(spec.version)],
    env: process.versions.electron ? { ...env, ELECTRON_RUN_AS_NODE: '1' } : env,
    cwd: process.cwd(),
  };
}

/** Windows hands an unknown command to cmd.exe, whose failure would look like the server's. */
export function isMissingOnWindows({ command: [program = ''], env, cwd }: Launch): boolean {
  if (process.platform !== 'win32') return false;
  const listed = (name: string): string[] =>
    (Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1] ?? '').split(delimiter);
  const endings = ['', '.com', '.exe', '.bat', '.cmd', ...listed('PATHEXT')];
  return !['', ...listed('PATH')].some((folder) =>
    endings.some((ending) => isListed(resolve(cwd, folder.replaceAll('"', ''), program + ending))),
  );
}

/** On Windows `existsSync` also opens the file, which fails for a Store alias such as python.exe. */
function isListed(path: string): boolean {
  try {
    accessSync(path);
    return true;
  } catch {
    return false;
  }
}

/** Why a launch failed, in plain words. */
export function explainFailure({ command: [program = ''], cwd }: Launch, error: unknown): string {
  // The system reports a missing folder as a missing program.
  if (!existsSync(cwd)) return `The working folder ${cwd} does not exist. Create it or choose another.`;
  if (!statSync(cwd).isDirectory()) return `The working folder ${cwd} is a file. Choose a folder.`;
  if (program === '') return 'The command is empty. Name the program that starts the server.';
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'EACCES')
    return `The command "${program}" is not executable. Check its permissions, or put its interpreter first.`;
  // Other messages may quote the arguments, which can hold secrets.
  if (code !== 'ENOENT')
    return `The command "${program}" could not be started (${code ?? messageOf(error).split(':')[0]}). Check the command line.`;
  if (!/[\\/]/.test(program)) return `The command "${program}" was not found on the PATH.`;
  return existsSync(resolve(cwd, program))
    ? `The command "${program}" names an interpreter that was not found. Check its first line.`
    : `The command "${program}" was not found. Check the path.`;
}
