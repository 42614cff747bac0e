import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.cjs');

export const fixture = (path) => join(ROOT, 'tests/fixtures', path);

/** The command of a mock in `tests/fixtures/servers`. */
export const fixtureServer = (name, ...args) => [process.execPath, fixture(`servers/${name}.mjs`), ...args];

/** The command of an official server: `filesystem`, `memory` or `everything`. */
export const officialServer = (name, ...args) => [
  process.execPath,
  join(ROOT, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
  ...args,
];
