import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives code-cache.cjs a folder that lasts for one run, and so for one build. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'weighbridge-code-'));
  process.env.WEIGHBRIDGE_TEST_CODE_CACHE = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
