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
// Nor their hosts' configs and transcripts, which these would lead to from under a scratch HOME.
for (const name of Object.keys(process.env))
  if (/^(CLAUDE_CONFIG_DIR|(CODEX|COPILOT|GEMINI_CLI|XDG_(CONFIG|DATA))_HOME)$/.test(name))
    delete process.env[name];
// Tests reach no outside host, and Node 20 would parse every authority in this file at each start.
delete process.env.NODE_EXTRA_CA_CERTS;
afterAll(() => rmSync(home, { recursive: true, force: true }));
