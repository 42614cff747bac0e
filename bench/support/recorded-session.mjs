// Makes sessions of a given length, and keeps them in the temp folder.
import { spawn } from 'node:child_process';
import { createHash, hash } from 'node:crypto';
import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, say } from '../../scripts/setup/steps.mjs';

/** Raise the number when the traffic changes. */
const CACHE = join(tmpdir(), 'weighbridge-bench-sessions-1');
const CALLS_AT_ONCE = 200;
/** Well within the recorder's backlog, so that the session has no gap. */
const MAX_UNWRITTEN_BYTES = 50e6;

/** No two calls are the same. One in a hundred fails. */
export function callOf(id) {
  const bytes = id % 1000 === 1 ? 50_000 : 200 + ((id * 7919) % 2300);
  return { name: `tool_${id % 25}`, arguments: { page: id, bytes, fail: id % 100 === 0 } };
}

function requestOf(id) {
  const request = id === 0 ? { method: 'tools/list' } : { method: 'tools/call', params: callOf(id) };
  return `${JSON.stringify({ jsonrpc: '2.0', id, ...request })}\n`;
}

async function record(home, frames) {
  const server = [process.execPath, join(ROOT, 'bench/support/listing-server.mjs')];
  const run = [join(ROOT, 'dist/cli.cjs'), 'run', '--label', `ledger-${frames}`, '--', ...server];
  const child = spawn(process.execPath, run, {
    env: { ...process.env, WEIGHBRIDGE_HOME: home },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const path = () => join(home, 'sessions', readdirSync(join(home, 'sessions'))[0]);
  for (let id = 0, received = 0; id < frames / 2;) {
    const requests = Array.from({ length: Math.min(CALLS_AT_ONCE, frames / 2 - id) }, () => requestOf(id++));
    child.stdin.write(requests.join(''));
    for (let left = requests.length; left > 0; left--) received += (await replies.next()).value.length;
    while (received > MAX_UNWRITTEN_BYTES && received - statSync(path()).size > MAX_UNWRITTEN_BYTES)
      await sleep(20);
  }
  child.stdin.end();
  await closed;
  return path();
}

/** The same calls with replies of a line, spelt out here because recording so many would take minutes. */
async function spellOut(home, frames) {
  const path = join(home, 'spelt.wbrec');
  const [header, ...listing] = readFileSync(await recordedSession(2), 'utf8')
    .split(/(?<=\n)/)
    .filter((line) => !/^{"type":"(checkpoint|exit|seal)"/.test(line));
  const [file, running] = [openSync(path, 'w', 0o600), createHash('sha256')];
  const write = (text) => {
    const bytes = Buffer.from(text, 'latin1');
    running.update(bytes);
    writeFileSync(file, bytes);
  };
  const timeOf = (seq) => (1_000_000 + seq * 137) / 1000;
  const frame = (seq, from, facts, body) =>
    `{"type":"frame","seq":${seq},"t":${timeOf(seq)},"from":"${from}","wire":${body.length + 1},"stored":${body.length + 1},"messages":[{${facts}}]}\n${body}\n\n`;
  const writeHash = (type) =>
    write(`{"type":"${type}","t":${timeOf(frames)},"sha256":"${running.copy().digest('hex')}"}\n`);

  let text = [header.replace('ledger-2', `lines-${frames}`), ...listing].join('');
  for (let id = 1; id < frames / 2; id++) {
    const {
      name,
      arguments: { bytes, fail },
    } = callOf(id);
    const args = `{"fail":${fail},"page":${id}}`;
    const content = `[{"type":"text","text":"${'x'.repeat(bytes / 100)}"}]`;
    text += frame(
      2 * id + 1,
      'client',
      `"kind":"request","id":"${id}","method":"tools/call","tool":"${name}","args":${args.length},"hash":"${hash('sha256', args)}"`,
      `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`,
    );
    text += frame(
      2 * id + 2,
      'server',
      `"kind":"result","id":"${id}","outcome":"${fail ? 'tool-error' : 'ok'}","payload":${content.length}`,
      `{"jsonrpc":"2.0","id":${id},"result":{"content":${content},"isError":${fail}}}`,
    );
    if (text.length < 100_000) continue;
    write(text);
    text = '';
  }
  write(`${text}{"type":"exit","t":${timeOf(frames)},"code":0,"signal":null}\n`);
  writeHash('checkpoint');
  writeHash('seal');
  closeSync(file);
  return path;
}

async function kept(name, frames, bytesEach, make) {
  const path = join(CACHE, `${name}-${frames}.wbrec`);
  if (existsSync(path)) return path;
  mkdirSync(CACHE, { recursive: true });
  const { bavail, bsize } = statfsSync(CACHE);
  if (bavail * bsize < frames * bytesEach)
    throw new Error(`${CACHE} needs ${Math.ceil((frames * bytesEach) / 1e9)} GB of free disk.`);
  say(`Making a session of ${frames.toLocaleString('en')} frames, once, in ${CACHE}…`);
  const home = mkdtempSync(join(CACHE, 'home-'));
  try {
    renameSync(await make(home, frames), path);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
  return path;
}

/** The path of a recording by `weighbridge run` that holds a listing and then calls, `frames` frames in all. */
export const recordedSession = (frames) => kept('ledger', frames, 1200, record);

/** The same, of small frames. */
export const sessionOfSmallFrames = (frames) => kept('lines', frames, 400, spellOut);
