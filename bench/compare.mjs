// Records two sessions of 50,000 distinct calls through `weighbridge run`, then times `weighbridge compare` on
// them, from the start of its process to the end, without a cache and then with one.
// Every call pairs, and one in ten has grown.
//
//   npm run bench -- compare [--rounds 5] [--json]
import { mkdtempSync, rmSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensurePackages } from '../scripts/setup/packages.mjs';
import { ensureBuilt } from '../scripts/setup/stamps.mjs';
import { main, ROOT } from '../scripts/setup/steps.mjs';
import { failOnMiss, judge, MACHINE, printTargets, quantile } from './report.mjs';

const CALLS = 50_000;
const TARGET_MS = 2000;

function weighbridge(home, args, input) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(ROOT, 'dist/cli.cjs'), ...args], {
    env: { ...process.env, WEIGHBRIDGE_HOME: home },
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`weighbridge ${args[0]} failed: ${stderr}`);
  return stdout;
}

function record(home, label, ...serverArgs) {
  const requests = Array.from({ length: CALLS }, (_, id) => {
    const params = { name: `tool_${id % 25}`, arguments: { page: id, bytes: 200 + (id % 1600) } };
    return `${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params })}\n`;
  });
  const server = [process.execPath, join(ROOT, 'bench/echo-server.mjs'), ...serverArgs];
  weighbridge(home, ['run', '--label', label, '--', ...server], requests.join(''));
}

function timeComparison(home) {
  const started = performance.now();
  const report = weighbridge(home, ['compare', 'before', 'after']);
  const ms = Math.round(performance.now() - started);
  if (!report.startsWith('5,000 calls grew') || !report.includes('50,000 calls paired'))
    throw new Error(`The comparison is wrong:\n${report}`);
  return ms;
}

await main(async () => {
  const { values } = parseArgs({
    options: { rounds: { type: 'string', default: '5' }, json: { type: 'boolean' } },
  });
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error('--rounds takes a whole number from 1.');
  ensurePackages();
  ensureBuilt(['node', 'run']);
  const home = mkdtempSync(join(tmpdir(), 'weighbridge-bench-'));
  try {
    record(home, 'before');
    record(home, 'after', '--grown');
    const rounds = Array.from({ length: Number(values.rounds) }, () => {
      rmSync(join(home, 'cache'), { recursive: true, force: true });
      return { afresh: timeComparison(home), indexed: timeComparison(home) };
    });
    const targets = [
      ['afresh', 'without a cache'],
      ['indexed', 'from their indexes'],
    ].map(([kind, how]) => {
      const times = rounds.map((round) => round[kind]);
      const median = quantile(times, 0.5);
      const figure = `${median} ms (slowest ${quantile(times, 1)} ms)`;
      return judge(`Two sessions of 50,000 calls, ${how}`, figure, `${TARGET_MS} ms`, median <= TARGET_MS);
    });
    if (values.json) console.log(JSON.stringify({ machine: MACHINE, rounds, calls: CALLS, targets }));
    else {
      printTargets(targets);
      console.log(`Median of ${rounds.length} rounds on ${MACHINE}.`);
    }
    failOnMiss(targets);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
});
