// Holds `weighbridge run` at three steady loads, checks each recording against what was sent, and watches its memory.
// Meanwhile another sits idle, and its wakes are counted.
//
//   npm run bench -- recording [--json]
import { parseArgs } from 'node:util';
import { ensurePackages } from '../scripts/setup/packages.mjs';
import { ensureBuilt } from '../scripts/setup/stamps.mjs';
import { main } from '../scripts/setup/steps.mjs';
import { idleSession, SPAN_SECONDS } from './idle-session.mjs';
import { pacedSession } from './paced-session.mjs';
import { failOnMiss, judge, MACHINE, printTargets, quantile } from './report.mjs';

// A call is two frames.
const QUIET = { callsPerSecond: 50, seconds: 10, replyBytes: 1000 };
const SMALL = { callsPerSecond: 25_000, seconds: 20, replyBytes: 200 };
const LARGE = { callsPerSecond: 100, seconds: 10, replyBytes: 1_000_000 };
const MAX_LATE_MS = 500;
const MAX_QUIET_MB = 120;
const MAX_GROWTH = 1.1;
const HEARTBEAT_SECONDS = 2;
/** A timer that fires a moment early sleeps again. */
const SPARE_WAKES = 1;

const count = (value) => Math.round(value).toLocaleString('en-US');

function keptUp(what, { frames, bytes, recorded, intact, lateMs }) {
  const whole = intact && recorded.gaps === 0 && recorded.frames === frames && recorded.bytes === bytes;
  const figure =
    `${count(recorded.frames)} of ${count(frames)} frames, ${count(recorded.bytes / 1e6)} MB, ${recorded.gaps} gaps, ` +
    `${intact ? 'intact' : 'not intact'}, sealed ${count(lateMs)} ms after the load`;
  return judge(what, figure, `every byte, sealed within ${MAX_LATE_MS} ms`, whole && lateMs <= MAX_LATE_MS);
}

/** By the median, since V8 collects what the start left behind a few times, at moments of its own choosing. */
function lightWhenIdle(idle) {
  const beats = SPAN_SECONDS / HEARTBEAT_SECONDS;
  const target = `the heartbeat's ${beats} in the median span, and at most ${SPARE_WAKES} more`;
  if (!idle) return judge('Idle', 'only Linux counts wakes', target);
  const figure =
    `${idle.wakes.join(', ')} wakes in spans of ${SPAN_SECONDS} s; ` +
    `${count(idle.residentMb)} MB resident, of which ${count(idle.ownMb)} MB are not shared files`;
  return judge('Idle, with its guard', figure, target, quantile(idle.wakes, 0.5) <= beats + SPARE_WAKES);
}

function smallMemory({ memory }) {
  const peak = Math.max(...memory);
  return judge(
    'Memory at 100 frames a second',
    `${count(peak)} MB at most`,
    `${MAX_QUIET_MB} MB`,
    peak <= MAX_QUIET_MB,
  );
}

/** The first quarter is left out, since the heaps are still finding their size. */
function flatMemory({ memory, frames }) {
  const quarter = Math.floor(memory.length / 4);
  const early = quantile(memory.slice(quarter, 2 * quarter), 0.5);
  const late = quantile(memory.slice(-quarter), 0.5);
  return judge(
    `Memory over ${count(frames)} frames`,
    `${count(early)} MB in the second quarter, ${count(late)} MB in the last`,
    `at most ${MAX_GROWTH}×`,
    late <= early * MAX_GROWTH,
  );
}

await main(async () => {
  // The runner hands --rounds to every part. These loads run once.
  const { values } = parseArgs({ options: { rounds: { type: 'string' }, json: { type: 'boolean' } } });
  ensurePackages();
  ensureBuilt(['node', 'run']);
  const idle = idleSession();
  const quiet = await pacedSession(QUIET);
  const small = await pacedSession(SMALL);
  const large = await pacedSession(LARGE);
  const targets = [
    lightWhenIdle(await idle),
    smallMemory(quiet),
    flatMemory(small),
    keptUp(`50,000 small frames a second for ${SMALL.seconds} s`, small),
    keptUp(`100 MB a second for ${LARGE.seconds} s`, large),
  ];
  failOnMiss(targets);
  if (values.json) return console.log(JSON.stringify({ machine: MACHINE, targets }));
  console.log(`Recording through \`weighbridge run\`, on ${MACHINE}.`);
  printTargets(targets);
});
