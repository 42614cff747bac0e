// Runs the real hosts against a stand-in model, and holds our figures and switches against what it was given.
//
//   npm run test:hosts -- [--record] [rules|history|trim|remote…] [HOST…]
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensurePackages } from './setup/packages.mjs';
import { ensureBuilt } from './setup/stamps.mjs';
import { main, ROOT, run, say, tool } from './setup/steps.mjs';

function record(observations) {
  const file = join(ROOT, 'tests/fixtures/hosts', `${observations.host}.json`);
  writeFileSync(file, JSON.stringify(observations));
  run([...tool('prettier'), '--log-level=warn', '--write', file]);
}

/** Some of it is TypeScript, which Node 20 cannot run by itself. */
async function load(name) {
  if (name.endsWith('.mjs')) return import(`../tests/hosts/${name}`);
  const { runnerImport } = await import('vite');
  return (await runnerImport(join(ROOT, 'tests/hosts', name))).module;
}

async function checkRules(hosts, options) {
  const { makeScratchHome } = await load('rig/run-host.mjs');
  const { observe } = await load('observe.mjs');
  const { readWire } = await load('servers.mjs');
  const { agrees, compare } = await load('compare.ts');
  const { formatRows, formatTotals } = await load('table.ts');

  const home = makeScratchHome();
  const wire = await readWire(home).finally(() => rmSync(home, { recursive: true }));
  const rowsByTitle = {};
  for (const host of hosts) {
    const title = `${host.id} ${host.version}`;
    say(`Running ${title}`);
    const observations = await observe(host, wire);
    if (options.record) record(observations);
    rowsByTitle[title] = compare(observations, wire);
    console.log(`${formatRows(title, rowsByTitle[title])}\n`);
  }
  console.log(`${formatTotals(rowsByTitle)}\n`);
  return Object.values(rowsByTitle).flat().every(agrees);
}

/** Gives `check` a home of its own for each host, which is kept if anything misses. */
async function checkAsUser(name, hosts, check) {
  ensureBuilt(['node', 'run']);
  const { makeUserHome } = await load('user-home.mjs');
  const { formatChecks } = await load('table.ts');
  let allHold = true;
  for (const host of hosts) {
    const title = `${name}: ${host.id} ${host.version}`;
    say(`Running ${title}`);
    const home = makeUserHome(host);
    try {
      const checks = await check(host, home);
      console.log(`${formatChecks(title, checks)}\n`);
      if (!checks.every(({ holds }) => holds)) throw new Error('Some checks miss.');
      rmSync(home, { recursive: true });
    } catch (error) {
      console.log(`${title} FAILED in ${home}: ${error.message}\n`);
      allHold = false;
    }
  }
  return allHold;
}

/** Each returns whether everything held. */
const SCENARIOS = {
  rules: checkRules,
  history: async (hosts) => checkAsUser('history', hosts, (await load('history.mjs')).checkHistory),
  trim: async (hosts) => checkAsUser('trim', hosts, (await load('trim.mjs')).checkTrim),
  remote: async (hosts) => checkAsUser('remote', hosts, (await load('remote.mjs')).checkRemote),
};

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { record: { type: 'boolean' } },
    allowPositionals: true,
  });
  ensurePackages();
  const { REAL_HOSTS } = await load('scenarios.mjs');
  const [names, ids] = [Object.keys(SCENARIOS), REAL_HOSTS.map(({ id }) => id)];
  const unknown = positionals.find((word) => ![...names, ...ids].includes(word));
  if (unknown)
    throw new Error(`"${unknown}" is no scenario (${names.join(', ')}) and no host (${ids.join(', ')}).`);
  const chosen = (all) =>
    all.some((word) => positionals.includes(word)) ? all.filter((word) => positionals.includes(word)) : all;

  const { requireMachine } = await load('rig/install.mjs');
  await requireMachine();
  const hosts = REAL_HOSTS.filter(({ id }) => chosen(ids).includes(id));
  for (const name of chosen(names)) if (!(await SCENARIOS[name](hosts, values))) process.exitCode = 1;
});
