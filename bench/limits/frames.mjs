// Each trial sends one outsized frame through `run`, then opens its recording with `show`.
import { deepStrictEqual, match, ok } from 'node:assert';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));
const MIB = 1 << 20;
const CAP = { heapMb: 768, residentMb: 1000, seconds: 60 };
const PEAK_PRELOAD = `if (require('node:worker_threads').isMainThread) process.on('exit', () =>
  require('node:fs').writeFileSync(__filename + '.kb', String(process.resourceUsage().maxRSS)));`;

const CALL = '{"id":1,"method":"tools/call","params":{"name":"t","arguments":{}}}\n';
const TEXT = ['{"result":{"content":[{"type":"text","text":"', '"}]},"id":1}\n'];

/** A frame of at most `bytes`, as chunks: `unit` over and over, between two ends. */
function* frame([head, tail], unit, bytes = 64 * MIB) {
  const block = Buffer.from(unit.repeat(Math.ceil(65_536 / unit.length)));
  let left = bytes - head.length - tail.length;
  left -= left % unit.length;
  yield Buffer.from(head);
  for (; left > 0; left -= block.length) yield block.subarray(0, left);
  yield Buffer.from(tail);
}

const warns = (report, pattern) => match(report.warnings.join('\n'), pattern);
const paired = (report, bytes) => deepStrictEqual(report.calls[0].returned_bytes, bytes);
const whole = (report, bytes) => (paired(report, bytes), deepStrictEqual(report.warnings, []));
const cut = (report, bytes) => (paired(report, bytes), warns(report, /only head and tail/));
const unread = (report) => warns(report, /too many values/);
const cutOrPartial = (report, bytes) =>
  report.unrecorded_bytes > 0 ? warns(report, /every figure is partial/) : cut(report, bytes);

const FRAMES = [
  ['A frame of 1 GiB', () => frame(TEXT, 'x', 1024 * MIB), cutOrPartial],
  ['A frame of 64 MiB', () => frame(TEXT, 'x'), whole],
  ['A frame of 64 MiB and a byte', () => frame(TEXT, 'x', 64 * MIB + 1), cut],
  ['64 MiB of tiny values in a result', () => frame(['{"result":[', '0],"id":1}\n'], '0,'), whole],
  ['64 MiB of keys in a result', () => frame(['{"result":{', '"a":0},"id":1}\n'], '"a":0,'), whole],
  [
    '64 MiB of tiny values in structured content',
    () => frame(['{"result":{"content":[],"structuredContent":{"a":[', '0]}},"id":1}\n'], '{},'),
    whole,
  ],
  [
    '64 MiB of tiny values in arguments',
    () => frame(['{"id":2,"method":"tools/call","params":{"name":"t","arguments":{"a":[', '0]}}}\n'], '0,'),
    (report) => deepStrictEqual(report.stray.frames, 0),
  ],
  ['64 MiB of batch elements', () => frame(['[', '{}]\n'], '{"method":"a"},'), unread],
  [
    '64 MiB of open brackets',
    () => frame(['{"result":', '\n'], '['),
    (report) => warns(report, /broken JSON/),
  ],
  ['64 MiB of secrets', () => frame(TEXT, 'token=a '), cut],
];

async function capped(home, args, options) {
  const preload = join(home, 'peak.cjs');
  writeFileSync(preload, PEAK_PRELOAD);
  const node = [`--max-old-space-size=${CAP.heapMb}`, '--require', preload];
  const { stdout, durationMs } = await execa(process.execPath, [...node, CLI, ...args], {
    env: { HOME: home, WEIGHBRIDGE_HOME: home },
    timeout: CAP.seconds * 1000,
    killSignal: 'SIGKILL',
    ...options,
  }).catch(({ timedOut, signal, exitCode }) => {
    throw new Error(
      `${args[0]} ${timedOut ? `took over ${CAP.seconds} s` : `ended with ${signal ?? exitCode}`}`,
    );
  });
  const mb = Math.round((Number(readFileSync(`${preload}.kb`, 'utf8')) * 1024) / 1e6);
  return { stdout, mb, text: `${args[0]} ${(durationMs / 1000).toFixed(1)} s, ${mb} MB` };
}

async function attempt(chunks, check) {
  const home = mkdtempSync(join(tmpdir(), 'weighbridge-limits-'));
  try {
    const [sent, received] = [createHash('sha1'), createHash('sha1')];
    let bytes = 0;
    for (const chunk of chunks()) {
      sent.update(chunk);
      bytes += chunk.length;
    }
    const digest = {
      binary: true,
      // eslint-disable-next-line require-yield -- The echo is only hashed.
      *transform(chunk) {
        received.update(chunk);
      },
    };
    // The server swallows the call, and sends back what follows it.
    const relayed = await capped(home, ['run', '--', 'sh', '-c', 'read -r call; exec cat'], {
      input: Readable.from([Buffer.from(CALL), ...chunks()], { objectMode: false }),
      stdout: digest,
    });
    ok(sent.digest().equals(received.digest()), 'The traffic was altered');
    const shown = await capped(home, ['show', 'last', '--json']);
    const report = JSON.parse(shown.stdout);
    ok(report.state === 'ended', 'The recording has no seal');
    ok(
      report.wire_bytes + report.unrecorded_bytes === CALL.length + 2 * bytes,
      'Some bytes were not counted',
    );
    // The frame that the host sent, to have it echoed, answers nothing.
    check(
      { ...report, warnings: report.warnings.filter((text) => !text.includes('matched no request')) },
      bytes,
    );
    const gap = report.unrecorded_bytes > 0 ? '; recorded as a gap' : '';
    return {
      met: Math.max(relayed.mb, shown.mb) <= CAP.residentMb,
      detail: `${relayed.text}; ${shown.text}${gap}`,
    };
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

export const frameTrials = FRAMES.map(([name, chunks, check]) => ({
  name,
  run: () => attempt(chunks, check),
}));
