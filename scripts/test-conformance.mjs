// Runs the client scenarios of the official conformance suite against the built product, offline.
//
//   npm run test:conformance -- [REVISION…] [SCENARIO…]
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensurePackages } from './setup/packages.mjs';
import { ensureBuilt } from './setup/stamps.mjs';
import { main, ROOT } from './setup/steps.mjs';

const SUITE = {
  id: 'conformance',
  package: '@modelcontextprotocol/conformance',
  version: '0.2.0-alpha.12',
  program: '@modelcontextprotocol/conformance/dist/index.js',
};
const REVISIONS = ['2025-11-25', '2026-07-28'];
const RESULTS = join(ROOT, 'test-results', 'conformance');

/** What the suite requires of a client at one revision, then what it runs without scoring. */
function scenariosOf(program, revision) {
  const { parse } = createRequire(program)('yaml');
  const { client, not_scored } = parse(
    readFileSync(join(program, `../../requirements/${revision}.yaml`), 'utf8'),
  );
  return [
    ...client.map((name) => ({ name, revision, scored: true })),
    ...not_scored.filter(({ leg }) => leg === 'client').map(({ scenario }) => ({ name: scenario, revision })),
  ];
}

/** Run alone, a scenario also fails on a warning or on the client's exit status. `--requirements` lets the status pass. */
async function passes(program, nodeFolder, { name, revision, scored }) {
  const { execa } = await import('execa');
  const home = mkdtempSync(join(tmpdir(), 'conformance-'));
  const suite = ['node', program, 'client', '--command', 'node tests/conformance/driver.mjs'];
  const choice = ['--scenario', name, '--spec-version', revision, '--force'];
  const { failed, all } = await execa(
    'unshare',
    [
      '--net',
      'sh',
      '-c',
      'ip link set lo up && exec "$@"',
      'sh',
      ...suite,
      ...choice,
      '--timeout',
      '90000',
      '--output-dir',
      join(RESULTS, revision),
    ],
    {
      cwd: ROOT,
      extendEnv: false,
      env: { PATH: `${nodeFolder}/bin:/usr/sbin:/usr/bin:/bin`, HOME: home, TMPDIR: home },
      stdin: 'ignore',
      all: true,
      reject: false,
    },
  );
  const checks = /^Passed: (.*)$/m.exec(all)?.[1] ?? 'no result';
  const verdict = failed ? (scored ? 'FAIL' : 'fail') : 'pass';
  console.log(`${verdict}  ${revision}  ${name}${scored ? '' : ' (not scored)'}: ${checks}`);
  if (failed && scored) console.log(all.slice(Math.max(0, all.indexOf('Test Results:'))));
  rmSync(home, { recursive: true });
  return !failed;
}

await main(async () => {
  ensurePackages();
  const { ensureInstalled, NODE_FOLDER, programOf, requireMachine } =
    await import('../tests/hosts/rig/install.mjs');
  await requireMachine();
  await ensureInstalled(SUITE);
  const program = programOf(SUITE);
  const all = REVISIONS.flatMap((revision) => scenariosOf(program, revision));

  const words = process.argv.slice(2);
  const names = words.filter((word) => !REVISIONS.includes(word));
  const revisions = REVISIONS.filter((revision) => words.length === names.length || words.includes(revision));
  const applicable = all.filter(({ revision }) => revisions.includes(revision));
  const unknown = names.find((word) => !applicable.some(({ name }) => name === word));
  if (unknown) throw new Error(`"${unknown}" is no client scenario of ${revisions.join(' or ')}.`);
  const chosen = applicable.filter(({ name }) => names.length === 0 || names.includes(name));

  ensureBuilt(['node', 'run']);
  rmSync(RESULTS, { recursive: true, force: true });
  const results = [];
  for (const scenario of chosen)
    results.push({ ...scenario, passed: await passes(program, NODE_FOLDER, scenario) });
  for (const revision of revisions) {
    const scored = results.filter((result) => result.scored && result.revision === revision);
    if (scored.length === 0) continue;
    const passed = scored.filter((result) => result.passed).length;
    console.log(`${revision}: ${passed} of ${scored.length} scored scenarios pass`);
    if (passed < scored.length) process.exitCode = 1;
  }
  console.log(`Each scenario's checks and the product's output are in ${RESULTS}`);
});
