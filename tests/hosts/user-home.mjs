// A scratch home in which a real host and the built command take turns, as they do for a user.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { makeScratchHome, writeConfig } from './rig/run-host.mjs';
import { prepareServers } from './servers.mjs';

export const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));

/** Some hosts mangle a dash, and some join the two names with one. */
export const FILES = 'cargo-files';

/** A transcript may hold a name only as its host mangled it. */
export const lettersOf = (name) => name.replace(/[^a-z\d]/gi, '');

/** A home where `host` has two servers, `shapes` and `FILES`. */
export function makeUserHome(host) {
  const home = makeScratchHome();
  const { shapes, filesystem } = prepareServers(home);
  writeConfig(host, home, { shapes, [FILES]: filesystem });
  return home;
}

/** Returns what the command printed, and throws if it fails. */
export async function weighbridge(home, ...args) {
  const { stdout } = await execa(process.execPath, [CLI, ...args], {
    cwd: join(home, 'project'),
    extendEnv: false,
    env: { HOME: home, PATH: process.env.PATH },
  });
  return stdout;
}
