import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensurePackages } from './setup/packages.mjs';
import { ensureBuilt } from './setup/stamps.mjs';
import { main, ROOT, say } from './setup/steps.mjs';
import { ensureDesktop, hasDisplay } from './setup/system.mjs';

const CLI = join(ROOT, 'dist', 'cli.cjs');

/** Whether the arguments name a file or a server, not a command. */
function wantsWindow(args) {
  const [first = 'open'] = args;
  if (args.some((arg) => ['-h', '--help'].includes(arg)) || ['-V', '--version'].includes(first)) return false;
  return first === 'open' || first.startsWith('-') || statSync(first, { throwIfNoEntry: false })?.isFile();
}

await main(async () => {
  // npm moves to the project's folder, but paths are meant from where the user stood.
  if (process.env.npm_package_json === join(ROOT, 'package.json') && process.env.INIT_CWD) {
    process.chdir(process.env.INIT_CWD);
    process.env.PWD = process.env.INIT_CWD;
  }
  let args = process.argv.slice(2);
  ensurePackages();
  if (args.length === 0 && !hasDisplay()) {
    say('There is no display for the window, so this probes the demo server in the terminal.');
    args = ['probe', '--demo'];
  }
  if (wantsWindow(args) && hasDisplay()) {
    ensureBuilt();
    await ensureDesktop();
  } else {
    ensureBuilt(['node', 'run']);
  }
  // In this process, so that signals, stdin and the exit status need no passing on.
  process.argv = [process.execPath, CLI, ...args];
  await import(pathToFileURL(CLI).href);
});
