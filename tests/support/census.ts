import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchCli } from './cli';

const COUNTED = fileURLToPath(new URL('../fixtures/servers/counted.mjs', import.meta.url));

function readLines(path) {
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** A scratch home with a catalogue of `counted.mjs` servers, which share one log. */
export function scratchCensus() {
  const cli = scratchCli();
  const [logPath, catalogue, out] = ['log', 'catalogue.json', 'out'].map((name) => join(cli.userHome, name));
  return {
    ...cli,
    catalogue,
    out,
    entry: (kind, fields = {}) => ({
      name: kind,
      command: [process.execPath, COUNTED, kind, logPath],
      ...fields,
    }),
    write: (servers) => writeFileSync(catalogue, JSON.stringify({ servers })),
    census: (args = [], options = {}) =>
      cli.run(['census', '--catalogue', catalogue, '--out', out, ...args], {
        ...options,
        env: { TMPDIR: cli.userHome, ...options.env },
      }),
    rows: () => readLines(join(out, 'census.jsonl')),
    logged: (field) => readLines(logPath).filter((event) => field in event),
  };
}

/** An orphan that nobody has reaped counts as gone. */
export function isRunning({ pid }) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
