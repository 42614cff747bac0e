// Times round trips through `weighbridge run`, with recording on, beside no relay, its peers and `cat` on both
// sides, which is the least that any relay costs. The rows take turns, and each figure is the median of its rounds.
//
//   npm run bench -- relay [--rounds 7] [--json] [--no-peers] [NAME='WRAPPER COMMAND --']…
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensurePackages } from '../scripts/setup/packages.mjs';
import { ensureBuilt } from '../scripts/setup/stamps.mjs';
import { main, ROOT } from '../scripts/setup/steps.mjs';
import { installPeers } from './peers.mjs';
import { failOnMiss, judge, MACHINE, printTargets, quantile, rounded } from './report.mjs';

const WARM_UP = { calls: 500, bytes: 1000 };
const SMALL = { calls: 3000, bytes: 1000 };
const LARGE = { calls: 60, bytes: 1_000_000 };

// Shell commands, in which "$@" is the server.
const ROWS = {
  direct: 'exec "$@"',
  cat: 'cat | "$@" | cat',
  'node pipe': 'exec "$1" bench/node-pipe.mjs "$@"',
  weighbridge: 'exec "$1" dist/cli.cjs run -- "$@"',
};

/** Leaves out every variable that could point a relay at the user's own folders or at a collector. */
const scratchEnv = (home) => ({
  PATH: process.env.PATH,
  HOME: home,
  WEIGHBRIDGE_HOME: home,
  DO_NOT_TRACK: '1',
});

async function measure(line, home) {
  const launched = performance.now();
  const child = spawn('sh', ['-c', line, 'bench', process.execPath, join(ROOT, 'bench/echo-server.mjs')], {
    cwd: ROOT,
    env: scratchEnv(home),
  });
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  const closed = once(child, 'close');
  let pending;
  let id = 0;
  child.stdin.on('error', () => {});
  child.stdout.on('data', (chunk) => chunk.at(-1) === 0x0a && pending.resolve());
  child.on('close', () => pending.reject(new Error(`This ended before its last reply: ${line}\n${errors}`)));

  async function roundTrips({ calls, bytes }) {
    const times = [];
    while (times.length < calls) {
      const request = {
        jsonrpc: '2.0',
        id: ++id,
        method: 'tools/call',
        params: { name: 'rows', arguments: { bytes } },
      };
      const sent = performance.now();
      await new Promise((resolve, reject) => {
        pending = { resolve, reject };
        child.stdin.write(`${JSON.stringify(request)}\n`);
      });
      times.push(performance.now() - sent);
    }
    return times;
  }

  await roundTrips({ ...SMALL, calls: 1 });
  const firstReply = performance.now() - launched;
  await roundTrips(WARM_UP);
  const small = await roundTrips(SMALL);
  const large = await roundTrips(LARGE);
  child.stdin.end();
  await closed;
  if (errors.includes('weighbridge:'))
    throw new Error(`The recorder failed, so the round is void.\n${errors}`);
  return {
    first_reply_ms: firstReply,
    small_p50_us: quantile(small, 0.5) * 1000,
    small_p99_us: quantile(small, 0.99) * 1000,
    large_p50_ms: quantile(large, 0.5),
  };
}

function summarise(results) {
  const median = (name, key) =>
    quantile(
      results[name].map((round) => round[key]),
      0.5,
    );
  const row = (name) => ({
    ...Object.fromEntries(Object.keys(results[name][0]).map((key) => [key, rounded(median(name, key))])),
    small_vs_cat: rounded(median(name, 'small_p50_us') / median('cat', 'small_p50_us')),
    tail_vs_cat: rounded(median(name, 'small_p99_us') / median('cat', 'small_p99_us')),
    large_vs_cat: rounded(median(name, 'large_p50_ms') / median('cat', 'large_p50_ms')),
  });
  return Object.fromEntries(Object.keys(results).map((name) => [name, row(name)]));
}

function targetsOf(rows, peers) {
  const against = (what, key, name, limit) => {
    const ratio = rows[name] && rows.weighbridge[key] / rows[name][key];
    const figure = ratio ? `${ratio.toFixed(2)}× ${name}` : `no figure for ${name}`;
    return judge(what, figure, `at most ${limit}×`, ratio && ratio <= limit);
  };
  return [
    against('1 kB p50', 'small_p50_us', 'cat', 1.3),
    against('1 kB p99', 'small_p99_us', 'cat', 4),
    ...peers.map((name) => against('1 kB p50', 'small_p50_us', name, 1)),
    against('1 MB p50', 'large_p50_ms', 'cat', 2.1),
    ...peers.map((name) => against('1 MB p50', 'large_p50_ms', name, 0.5)),
    against('First reply', 'first_reply_ms', 'direct', 2.2),
  ];
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      rounds: { type: 'string', default: '7' },
      json: { type: 'boolean' },
      'no-peers': { type: 'boolean' },
    },
  });
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error('--rounds takes a whole number from 1.');
  const rows = { ...ROWS };
  for (const peer of positionals) {
    const [, name, wrapper] = /^([^=]+)=(.+)$/.exec(peer) ?? [];
    if (!name) throw new Error(`Write "${peer}" as NAME='WRAPPER COMMAND --'.`);
    rows[name] = `exec ${wrapper} "$@"`;
  }
  const peers = values['no-peers'] ? [] : installPeers().filter(({ name }) => !rows[name]);
  const names = [...Object.keys(rows).filter((name) => !ROWS[name]), ...peers.map(({ name }) => name)];
  for (const { name, wrapper } of peers) if (wrapper) rows[name] = `exec ${wrapper} "$@"`;
  ensurePackages();
  ensureBuilt(['node', 'run']);

  const results = Object.fromEntries(Object.keys(rows).map((name) => [name, []]));
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const [name, line] of Object.entries(rows)) {
      const home = mkdtempSync(join(tmpdir(), 'weighbridge-bench-'));
      results[name].push(
        await measure(line, home).finally(() => rmSync(home, { recursive: true, force: true })),
      );
    }
  }
  const summary = summarise(results);
  const targets = targetsOf(summary, names);
  const absent = peers.flatMap((peer) => peer.absent ?? []);
  failOnMiss(targets);
  if (values.json)
    return console.log(
      JSON.stringify({ machine: MACHINE, rounds: Number(values.rounds), rows: summary, absent, targets }),
    );
  console.log(
    `Small replies are 1 kB and large ones 1 MB. Medians of ${values.rounds} rounds on ${MACHINE}.`,
  );
  console.table(summary);
  for (const reason of absent) console.log(reason);
  printTargets(targets);
});
