// Records two sessions of 50,000 distinct calls through `weighbridge run`, then times `weighbridge compare` on
// them, from the start of its process to the end. Every call pairs, and one in ten has grown.
//
//   npm run bench -- compare [--rounds 7] [--json]
import { mkdtempSync, rmSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensurePackages } from '../scripts/setup/packages.mjs';
import { ensureBuilt } from '../scripts/setup/stamps.mjs';
import { main, ROOT } from '../scripts/setup/steps.mjs';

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
    options: { rounds: { type: 'string', default: '7' }, json: { type: 'boolean' } },
  });
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error('--rounds takes a whole number from 1.');
  ensurePackages();
  ensureBuilt(['node', 'run']);
  const home = mkdtempSync(join(tmpdir(), 'weighbridge-bench-'));
  try {
    record(home, 'before');
    record(home, 'after', '--grown');
    const times = Array.from({ length: Number(values.rounds) }, () => timeComparison(home)).sort(
      (a, b) => a - b,
    );
    const [median, slowest] = [times[(times.length - 1) >> 1], times.at(-1)];
    const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;
    console.log(
      values.json
        ? JSON.stringify({
            machine,
            rounds: times.length,
            calls: CALLS,
            median_ms: median,
            slowest_ms: slowest,
          })
        : `Two sessions of 50,000 calls compare in ${median} ms (slowest ${slowest} ms). Median of ${times.length} rounds on ${machine}.`,
    );
    if (median >= TARGET_MS) throw new Error(`That misses the target of ${TARGET_MS} ms.`);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
});
