import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 100),
});

// No test may reach the recordings of the person who runs it.
const home = mkdtempSync(join(tmpdir(), 'weighbridge-home-'));
process.env.WEIGHBRIDGE_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
