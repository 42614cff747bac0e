// Chromium's sandbox needs user namespaces or a setuid helper, and aborts before any code of ours runs in
// the window's process. Turning the sandbox off is never the advice.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Ubuntu sets this from 24.04 on: only a program whose AppArmor profile says so gets a user namespace. */
const RESTRICTION = 'sys/kernel/apparmor_restrict_unprivileged_userns';
const SETUID_EXECUTABLE = 0o4001;
const PRINT_PROFILE = "require('node:fs').readFileSync(process.argv[1], 'utf8')";

const helperOf = (program: string): string => join(dirname(realpathSync(program)), 'chrome-sandbox');
const shellWord = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

export function isRestricted(proc = '/proc'): boolean {
  const path = join(proc, RESTRICTION);
  return existsSync(path) && readFileSync(path, 'utf8').trim() === '1';
}

/** What to tell an ordinary user whose window is sure to abort. In doubt, Chromium gets its try. */
export function adviceBeforeStart(program: string, proc = '/proc'): string | undefined {
  if (!isRestricted(proc)) return undefined;
  const helper = statSync(helperOf(program), { throwIfNoEntry: false });
  if (helper?.uid === 0 && (helper.mode & SETUID_EXECUTABLE) === SETUID_EXECUTABLE) return undefined;
  // Only root can list profiles, but the program, acting as Node, can read the one that it was given.
  const { stdout } = spawnSync(program, ['-p', PRINT_PROFILE, join(proc, 'self/attr/apparmor/current')], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  });
  return String(stdout).trim() === 'unconfined' ? profileAdvice(program) : undefined;
}

/** What to tell the user if `log` is Chromium's complaint about its sandbox. */
export function adviceAfterAbort(program: string, log: string, proc = '/proc'): string | undefined {
  if (!/SUID sandbox helper binary|No usable sandbox/.test(log)) return undefined;
  if (isRestricted(proc)) return profileAdvice(program);
  const helper = shellWord(helperOf(program));
  return advice(
    "This system allows no user namespaces, so the window's sandbox needs its helper to be owned by root.",
    `sudo chown root ${helper} && sudo chmod 4755 ${helper}`,
  );
}

/** The profile is the one that Ubuntu gives to browsers: it grants the namespace, and confines nothing. */
export function profileAdvice(program: string): string {
  const path = realpathSync(program);
  const name = `weighbridge-${createHash('sha256').update(path).digest('hex').slice(0, 8)}`;
  const literal = path.replace(/[\\"*?[\]{}^]/g, '\\$&');
  const profile = `abi <abi/4.0>, profile ${name} "${literal}" flags=(unconfined) { userns, }`;
  const file = `/etc/apparmor.d/${name}`;
  return advice(
    "This system restricts user namespaces, which the window's sandbox needs. An AppArmor profile allows them to this one program.",
    `printf '%s\\n' ${shellWord(profile)} | sudo tee ${file} && sudo apparmor_parser -r ${file}`,
  );
}

function advice(cause: string, command: string): string {
  return `${cause}\nRun this once, and start Weighbridge again:\n\n  ${command}\n`;
}
