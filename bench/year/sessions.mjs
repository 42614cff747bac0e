// Fills a sessions folder with a year of a host's sessions: copies of ten real recordings, each with its own header.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/app.mjs';

const YEAR_MS = 365 * 86_400_000;
const SERVERS = 11;
/** A host starts every server for each conversation, and most then go unused. */
const CALLS = [0, 0, 0, 0, 1, 3, 6, 10, 20, 60];
const HELLO = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'claude-code', version: '2.1.0' },
};

function record(home, calls) {
  const requests = [
    { method: 'initialize', params: HELLO },
    { method: 'tools/list' },
    ...Array.from({ length: calls }, (_, page) => ({
      method: 'tools/call',
      params: { name: `tool_${page % 25}`, arguments: { page, bytes: 100 + ((page * 7919) % 900) } },
    })),
  ];
  const server = [process.execPath, join(ROOT, 'bench/support/listing-server.mjs')];
  spawnSync(process.execPath, [join(ROOT, 'dist/cli.cjs'), 'run', '--', ...server], {
    env: { ...process.env, WEIGHBRIDGE_HOME: home },
    input: requests.map((request, id) => `${JSON.stringify({ jsonrpc: '2.0', id, ...request })}\n`).join(''),
  });
  const path = join(home, 'sessions', readdirSync(join(home, 'sessions'))[0]);
  const text = readFileSync(path, 'utf8');
  rmSync(path);
  const end = text.indexOf('\n');
  return { header: JSON.parse(text.slice(0, end)), records: text.slice(end) };
}

/** Gives a function that adds one more session, which has just ended, and gives the new count. */
export function fillSessionsFolder(home, count) {
  mkdirSync(home, { recursive: true });
  const recordings = CALLS.map((calls) => record(home, calls));
  const write = (index, started) => {
    const { header, records } = recordings[index % CALLS.length];
    const id = `${started.toISOString().replace(/\D/g, '').slice(0, 14)}-${index}`;
    const path = join(home, 'sessions', `${id}.wbrec`);
    const own = { ...header, id, label: `ledger-${index % SERVERS}`, started_at: started.toISOString() };
    writeFileSync(path, JSON.stringify(own) + records);
    utimesSync(path, started, started);
  };
  const now = Date.now();
  for (let index = 0; index < count; index++) write(index, new Date(now - ((index + 1) * YEAR_MS) / count));
  return () => {
    write(count, new Date(Date.now() - 60_000));
    return ++count;
  };
}
