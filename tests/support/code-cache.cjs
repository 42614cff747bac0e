// Preloaded into the commands that tests run. Node 20 has no compile cache, and compiling the same
// bundles again is a sixth of a short command's work.
/* eslint-disable @typescript-eslint/no-require-imports -- `--require` takes CommonJS. */
const { readFileSync, renameSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { basename, dirname, join } = require('node:path');
const { Script } = require('node:vm');

const DIST = join(__dirname, '..', '..', 'dist');
const FOLDER = process.env.WEIGHBRIDGE_TEST_CODE_CACHE;
const compile = Module.prototype._compile;
const uncached = new Map();

// By the exit, a script's cache also holds the functions that were called.
process.once('exit', () => {
  try {
    for (const [path, script] of uncached) {
      writeFileSync(`${path}.${process.pid}`, script.createCachedData());
      renameSync(`${path}.${process.pid}`, path);
    }
  } catch {
    // Some tests take the disk away.
  }
});

Module.prototype._compile = function (source, filename, ...rest) {
  if (!FOLDER || dirname(filename) !== DIST || !filename.endsWith('.js'))
    return compile.call(this, source, filename, ...rest);
  const path = join(FOLDER, basename(filename));
  let cachedData;
  try {
    cachedData = readFileSync(path);
  } catch {
    // Nobody has run it yet.
  }
  const script = new Script(Module.wrap(source), { filename, cachedData });
  if (!cachedData) uncached.set(path, script);
  const load = Object.assign((name) => this.require(name), { main: require.main });
  return script.runInThisContext().call(this.exports, this.exports, load, this, filename, DIST);
};
