// Times the real window on sessions of 100,000, a million and ten million frames, first afresh and then from the index.
//
//   npm run bench -- library [--only million|ten-million] [--json]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensurePackages } from '../scripts/setup/packages.mjs';
import { ensureBuilt } from '../scripts/setup/stamps.mjs';
import { main } from '../scripts/setup/steps.mjs';
import { ensureDisplay } from './support/app.mjs';
import { measureLargeSession } from './support/large-session.mjs';
import { recordedSession, sessionOfSmallFrames } from './support/recorded-session.mjs';

const FRAMES = 1_000_000;
const TARGET_MS = 1000;
const TARGET_MB = 1000;
const TARGET_TEN_MILLION_MB = 1500;
/** "About ten times", with a fifth for noise. */
const TARGET_GROWTH = 12;
/** These read the whole file or its bodies, and answer only to the target for growth. */
const UNBOUNDED = ['All figures', 'Body search, to the end', 'Findings'];

function figure(what, value, unit, target = null) {
  const rounded = unit === '×' ? Number(value.toFixed(1)) : Math.round(value);
  return { what, value: rounded, unit, target, met: target === null ? null : value <= target };
}

const memory = (what, bytes, target) =>
  bytes > 0 ? [figure(`${what} (PSS)`, bytes / 1e6, 'MB', target)] : [];

async function measureMillion(newHome) {
  const sessionOf = async (frames) => ({ path: await recordedSession(frames), frames });
  const [tenth, large, home] = [await sessionOf(FRAMES / 10), await sessionOf(FRAMES), newHome()];
  const steps = ['filter', 'sort', 'search', 'budget'];
  const small = await measureLargeSession(newHome(), tenth, steps);
  const { ms, peakBytes, indexBytes } = await measureLargeSession(home, large, steps);
  const again = await measureLargeSession(home, large, ['budget']);

  const growth = (step) => ms[step] / small.ms[step];
  const others = Object.keys(small.ms).filter((step) => !UNBOUNDED.includes(step));
  const steepest = others.reduce((a, b) => (growth(b) > growth(a) ? b : a));
  return [
    figure('A million frames: the recording', statSync(large.path).size / 1e6, 'MB'),
    figure('Its index', indexBytes / 1e6, 'MB'),
    ...Object.entries(ms).map(([step, time]) =>
      figure(step, time, 'ms', UNBOUNDED.includes(step) ? null : TARGET_MS),
    ),
    ...memory('Peak memory of all processes', peakBytes, TARGET_MB),
    figure('Reopened: all figures', again.ms['All figures'], 'ms', TARGET_MS),
    figure('Reopened: Budget', again.ms.Budget, 'ms', TARGET_MS),
    ...UNBOUNDED.map((step) => figure(`Ten times the frames: ${step}`, growth(step), '×', TARGET_GROWTH)),
    figure(`Ten times the frames: steepest of the rest (${steepest})`, growth(steepest), '×', TARGET_GROWTH),
  ];
}

async function measureTenMillion(newHome) {
  const frames = 10 * FRAMES;
  const [session, home] = [
    { path: await sessionOfSmallFrames(frames), frames, hasSmallFrames: true },
    newHome(),
  ];
  const first = await measureLargeSession(home, session, ['filter']);
  const again = await measureLargeSession(home, session, ['filter']);
  const filters = Object.entries(again.ms).filter(([step]) => step.startsWith('Filter'));
  return [
    figure('Ten million small frames: the recording', statSync(session.path).size / 1e6, 'MB'),
    figure('Its index', first.indexBytes / 1e6, 'MB'),
    figure('First rows', first.ms['First rows'], 'ms'),
    figure('All figures', first.ms['All figures'], 'ms'),
    ...memory('Opened and filtered: peak memory', first.peakBytes, TARGET_TEN_MILLION_MB),
    figure('Reopened: all figures', again.ms['All figures'], 'ms'),
    figure('Reopened: the slowest filter', Math.max(...filters.map(([, time]) => time)), 'ms'),
    ...memory('Reopened and filtered: peak memory', again.peakBytes, TARGET_TEN_MILLION_MB),
  ];
}

const PARTS = { million: measureMillion, 'ten-million': measureTenMillion };

function print(figures, machine) {
  const width = Math.max(...figures.map(({ what }) => what.length));
  for (const { what, value, unit, target, met } of figures) {
    const verdict = target === null ? '' : `≤ ${target} ${unit}  ${met ? 'met' : 'missed'}`;
    console.log(
      `${what.padEnd(width)}  ${value.toLocaleString('en').padStart(6)} ${unit.padEnd(2)}  ${verdict}`.trimEnd(),
    );
  }
  console.log(`One round on ${machine}.`);
}

ensureDisplay();
await main(async () => {
  // `--rounds` is for the other benchmarks, which get the same arguments.
  const { values } = parseArgs({
    options: { rounds: { type: 'string' }, only: { type: 'string' }, json: { type: 'boolean' } },
  });
  if (values.only && !Object.hasOwn(PARTS, values.only))
    throw new Error('--only takes million or ten-million.');
  ensurePackages();
  ensureBuilt();
  const scratch = mkdtempSync(join(tmpdir(), 'weighbridge-bench-'));
  try {
    const figures = [];
    for (const part of values.only ? [values.only] : Object.keys(PARTS))
      figures.push(...(await PARTS[part](() => mkdtempSync(join(scratch, 'home-')))));
    const machine = `${cpus().length} × ${cpus()[0]?.model}`;
    if (values.json) console.log(JSON.stringify({ machine, figures }));
    else print(figures, machine);
    if (figures.some(({ met }) => met === false)) throw new Error('A target was missed.');
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
});
