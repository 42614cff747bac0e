// Linear time makes ten times the text cost about 10× as much, and quadratic time 100×.
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const CHARACTERS = 50_000;
const MAX_GROWTH = 25;
const ROUNDS = 3;

const load = async (path) =>
  (await runnerImport(fileURLToPath(new URL(`../../shared/${path}.ts`, import.meta.url)))).module;

/** Each is an opening, then what is repeated: beginnings that never end, and matches that never stop. */
const AGAINST_MASKING = [
  ...[
    'sk-',
    ' sk-',
    'eyJ',
    ' eyJa.',
    '-eyJ',
    '%20eyJ',
    '\\neyJ',
    'Bearer ',
    '://',
    '://a:',
    'PRIVATE KEY-----',
  ],
  ...[
    'token',
    'token=',
    'token=a ',
    'token:',
    'token = a',
    '"token":"',
    '"token":[',
    "token='",
    '"--token",',
    '","name":"a_key"}',
    '"value":"',
  ],
  ...['key_', '--key-', 'a_key=', 'a_key=a ', 'pwd=/aa/', ';pwd={', '"token":"ab",', ' -u a:1', ' -p1'],
  ...['key ', 'key"', 'a.key":', 'cookie: a', 'cookie=', 'token: -', '\\', '"', 'canary-', 'canary-1111'],
]
  .map((unit) => ['', unit])
  .concat([' ', '\\', 'a'].flatMap((unit) => ['token=', 'token"', '"token":"'].map((lead) => [lead, unit])));

const AGAINST_FLAGS = [
  ...['a', ' ', '.', '\n', '*', ', ', 'use ', 'Use a. ', 'never mention ', 'do not ', 'you ', 'the user '],
  ...['ignore all ', 'keep ', 'if ', '(', '<!--', '<!-', '\u001b[', '\u200b', 'a\u200d', 'IMPORTANT ', '- '],
  ...['a_', 'a-', 'get_a -> ', 'steps: ', 'if unsure ', 'must ', 'a\n ', 'If true, do not go ', 'only use '],
].flatMap((unit) => [
  ['', unit],
  ['Use ', unit],
]);

/** Processor time, which other work on the machine disturbs less than the clock. */
function fastestMs(work, repeats) {
  const times = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    for (let count = 0; count < repeats; count++) work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / repeats;
  });
  return Math.min(...times);
}

function growthOf(inputs, prepare) {
  const trials = inputs.map(([lead, unit]) => {
    const work = (length) => prepare(lead + unit.repeat(length / unit.length));
    const small = fastestMs(work(CHARACTERS), 10);
    const large = fastestMs(work(10 * CHARACTERS), 1);
    // Below a millisecond, the timer's grain would decide the ratio.
    const name = JSON.stringify(lead + unit).replace(/\P{ASCII}/gu, encodeURI);
    return { name, growth: large / Math.max(small, 0.1), large };
  });
  const worst = (key) => trials.reduce((a, b) => (b[key] > a[key] ? b : a));
  const [steepest, slowest] = [worst('growth'), worst('large')];
  return {
    met: steepest.growth <= MAX_GROWTH,
    detail:
      `${inputs.length} texts; at most ${steepest.growth.toFixed(1)}× (${steepest.name}); ` +
      `slowest ${(CHARACTERS / 100 / slowest.large).toFixed(1)} million characters a second (${slowest.name})`,
  };
}

async function masking(inJson) {
  const finder = new (await load('secrets/finder')).SecretFinder(['canary-1111']);
  return growthOf(AGAINST_MASKING, (text) => {
    const bytes = Buffer.from(inJson ? JSON.stringify({ text }) : text);
    const byteText = bytes.toString('latin1');
    return () => (inJson ? finder.inJson(byteText, bytes) : finder.inText(byteText));
  });
}

async function flags() {
  const { findFlags } = await load('flags/find-flags');
  return growthOf(AGAINST_FLAGS, (description) => () => findFlags({ name: 't', description }));
}

export const patternTrials = [
  { name: 'Ten times the hostile text: masking', run: () => masking(false) },
  { name: 'Ten times the hostile text: masking JSON', run: () => masking(true) },
  { name: 'Ten times the hostile text: flags', run: flags },
];
