import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { adviceAfterAbort, adviceBeforeStart } from './sandbox-advice';

const ABORT = 'FATAL: The SUID sandbox helper binary was found, but is not configured correctly.';

function machine({ restriction = '1', profile = 'unconfined' } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'weighbridge-sandbox-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
    return join(root, path);
  };
  if (restriction) write('proc/sys/kernel/apparmor_restrict_unprivileged_userns', `${restriction}\n`);
  write('proc/self/attr/apparmor/current', `${profile}\n`);
  write('bin/sudo', '#!/bin/sh\nprintf "[%s]" "$@"; echo; [ "$1" != tee ] || /bin/cat\n');
  return {
    root,
    proc: join(root, 'proc'),
    program: write("it's [$x]/electron", `#!/bin/sh\nexec '${process.execPath}' "$@"\n`),
    helper: write("it's [$x]/chrome-sandbox", ''),
    /** What the advice's command asks of sudo, which here only prints it. */
    paste: (advice) =>
      execFileSync('/bin/sh', ['-c', advice.trim().split('\n').at(-1)], {
        env: { PATH: join(root, 'bin') },
        encoding: 'utf8',
      })
        .trim()
        .split('\n'),
  };
}

test('where AppArmor restricts namespaces, one command gives this program a profile', () => {
  const { root, proc, program, paste } = machine();
  const advice = adviceBeforeStart(program, proc);
  const [name] = /weighbridge-[\da-f]{8}\b/.exec(advice);
  expect(paste(advice)).toEqual([
    `[tee][/etc/apparmor.d/${name}]`,
    `abi <abi/4.0>, profile ${name} "${root}/it's \\[$x\\]/electron" flags=(unconfined) { userns, }`,
    `[apparmor_parser][-r][/etc/apparmor.d/${name}]`,
  ]);
  expect(adviceAfterAbort(program, ABORT, proc)).toBe(advice);
});

test.each([{ restriction: '' }, { restriction: '0' }, { profile: 'vscode (unconfined)' }])(
  'the window gets its try with %o',
  (settings) => {
    const { proc, program } = machine(settings);
    expect(adviceBeforeStart(program, proc)).toBeUndefined();
  },
);

test.runIf(process.getuid?.() === 0)("the deb's setuid helper needs no profile", () => {
  const { proc, program, helper } = machine();
  chmodSync(helper, 0o4755);
  expect(adviceBeforeStart(program, proc)).toBeUndefined();
});

test('an abort for another lack of namespaces names the helper, and other failures get no advice', () => {
  const { proc, program, helper, paste } = machine({ restriction: '' });
  expect(paste(adviceAfterAbort(program, ABORT, proc))).toEqual([
    `[chown][root][${helper}]`,
    `[chmod][4755][${helper}]`,
  ]);
  expect(adviceAfterAbort(program, 'Missing X server', proc)).toBeUndefined();
});
