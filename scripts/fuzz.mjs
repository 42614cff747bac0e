// Runs the parsers' property tests at length, with a new seed unless one is given.
//
//   npm run fuzz -- [--runs 20000] [--seed N]
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { ensurePackages } from './setup/packages.mjs';
import { main, run, tool } from './setup/steps.mjs';

const TESTS = [
  '.fuzz.test.ts',
  'shared/json/json.test.ts',
  'shared/filter/filter.test.ts',
  'electron/recording/reader.test.ts',
  'electron/proxy/http/sse-parser.test.ts',
];

await main(async () => {
  const { values } = parseArgs({
    options: {
      runs: { type: 'string', default: '20000' },
      seed: { type: 'string', default: String(randomInt(2, 2 ** 31)) },
    },
  });
  for (const [name, value] of Object.entries(values)) {
    if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${name} takes a whole number from 1.`);
  }
  ensurePackages();
  console.log(`Fuzzing with --runs ${values.runs} --seed ${values.seed}`);
  Object.assign(process.env, { FUZZ_RUNS: values.runs, FUZZ_SEED: values.seed });
  process.exitCode = run([...tool('vitest'), 'run', '--testTimeout=0', ...TESTS]);
});
