// Times the window and the terminal with a year of sessions, each from the start of its process.
//
//   npm run bench -- year [--sessions 20000] [--json]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureElectron } from '../scripts/electron-runtime.mjs';
import { ensurePackages } from '../scripts/setup/packages.mjs';
import { ensureBuilt } from '../scripts/setup/stamps.mjs';
import { main } from '../scripts/setup/steps.mjs';
import { generatedHistory } from './history/generate.mjs';
import { failOnMiss, judge, MACHINE, printTargets, quantile } from './report.mjs';
import { APP_ARGUMENTS, ensureDisplay, environmentOf, ROOT } from './support/app.mjs';
import { fillSessionsFolder } from './year/sessions.mjs';

const ROUNDS = 5;
const TARGET_MS = 1000;
/** With any transcripts, the window opens on Overview. */
const CONVERSATIONS = 10;

function run(program, args, env) {
  const started = Date.now();
  const options = { env, encoding: 'utf8', maxBuffer: 1 << 30, timeout: 300_000 };
  const { status, stdout, stderr } = spawnSync(program, args, options);
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  return { started, ms: Date.now() - started, stdout };
}

function timeTerminal(env, count) {
  const ask = (...args) => run(process.execPath, [join(ROOT, 'dist/cli.cjs'), ...args], env);
  const [sessions, overview] = [ask('sessions'), ask('overview', '--since', '30d', '--json')];
  const counts = [sessions.stdout.match(/ledger-\d/g).length, JSON.parse(overview.stdout).disk.sessions];
  if (counts.some((each) => each !== count)) throw new Error(`The terminal counts ${counts}, not ${count}.`);
  return { sessions: sessions.ms, overview: overview.ms };
}

/** The newest of the `count` sessions is in no cache yet. */
function timeWindow(electron, env, count) {
  const listed = (sessions) => `.session-list[data-sessions="${sessions}"]`;
  const selectors = {
    sidebar: `:is(${listed(count - 1)}, ${listed(count)}) .session-group`,
    overview: '.overview .overview-table .overview-model',
    newSession: listed(count),
    upToDate: '.overview[aria-busy=false] .overview-table',
  };
  const args = ['-r', join(ROOT, 'bench/year/watch-start.cjs'), ...APP_ARGUMENTS];
  const { started, stdout } = run(electron, args, {
    ...env,
    BENCH_SELECTORS: JSON.stringify(Object.values(selectors)),
  });
  const { times, footer } = JSON.parse(stdout);
  if (!footer.includes(`${count.toLocaleString('en')} recordings`))
    throw new Error(`Overview ends with: ${footer}`);
  return Object.fromEntries(Object.keys(selectors).map((name, index) => [name, times[index] - started]));
}

async function measure(userHome, sessions) {
  const { folder } = generatedHistory(CONVERSATIONS);
  for (const name of readdirSync(folder)) symlinkSync(join(folder, name), join(userHome, name));
  const [electron, env] = [await ensureElectron(), environmentOf(userHome)];
  const addSession = fillSessionsFolder(env.WEIGHBRIDGE_HOME, sessions);
  const cold = timeTerminal(env, sessions);
  const warm = Array.from({ length: 3 }, () => timeTerminal(env, sessions));
  const [first, ...starts] = Array.from({ length: 1 + ROUNDS }, () =>
    timeWindow(electron, env, addSession()),
  );

  const median = (rounds, name) =>
    quantile(
      rounds.map((round) => round[name]),
      0.5,
    );
  const [sidebar, overview] = [median(starts, 'sidebar'), median(starts, 'overview')];
  return {
    figures: {
      'Window: a session that is new since then is listed': median(starts, 'newSession'),
      'Window: Overview is up to date': median(starts, 'upToDate'),
      "Window's first start, with the terminal's cache: the sidebar": first.sidebar,
      'The same: Overview': first.overview,
      '`sessions`, cached': median(warm, 'sessions'),
      '`overview --since 30d`, cached': median(warm, 'overview'),
      '`sessions`, no cache': cold.sessions,
      '`overview --since 30d`, no cache': cold.overview,
    },
    targets: [
      judge('The sidebar, from cache', `${sidebar} ms`, '1 s', sidebar <= TARGET_MS),
      judge('Overview, from cache', `${overview} ms`, '1 s', overview <= TARGET_MS),
    ],
  };
}

ensureDisplay();
await main(async () => {
  // The other benchmarks' options may come here too.
  const options = { json: { type: 'boolean' }, sessions: { type: 'string', default: '20000' } };
  const { values } = parseArgs({ strict: false, options });
  ensurePackages();
  ensureBuilt();
  const sessions = Number(values.sessions);
  const userHome = mkdtempSync(join(tmpdir(), 'weighbridge-bench-'));
  try {
    const { figures, targets } = await measure(userHome, sessions);
    failOnMiss(targets);
    if (values.json) return console.log(JSON.stringify({ machine: MACHINE, sessions, figures, targets }));
    console.log(`${sessions.toLocaleString('en')} sessions, from the start of the process, on ${MACHINE}.`);
    printTargets(targets);
    for (const [what, ms] of Object.entries(figures)) console.log(`${what}: ${ms} ms`);
  } finally {
    rmSync(userHome, { recursive: true, force: true, maxRetries: 5 });
  }
});
