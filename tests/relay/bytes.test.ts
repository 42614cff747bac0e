import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchCli, scratchFolder } from '../support/cli';
import { CLI } from '../support/paths';
import { script, startWrapper } from '../support/wrapper';

const OK = '{"jsonrpc":"2.0","id":1,"result":{}}';
const ECHO = script('process.stdin.pipe(process.stdout)');

/** Has a server write these pieces one by one, and checks that the host gets them unchanged. */
async function relayed(pieces) {
  const wrapper = startWrapper(ECHO);
  for (const piece of pieces) {
    wrapper.child.stdin.write(piece);
    await once(wrapper.child.stdout, 'data');
  }
  wrapper.child.stdin.end();
  const { stdout, stderr } = await wrapper.done;
  expect(stdout).toEqual(Buffer.concat(pieces.map((piece) => Buffer.from(piece))));
  expect(stderr).toBe('');
  return wrapper.recording().frames('server');
}

test('arbitrary bytes in arbitrary chunks arrive unchanged, both ways', async () => {
  // The server copies what it got to stderr in hex, so faults in the two directions cannot cancel out.
  const { child, done, recording } = startWrapper(
    script(`process.stdin.on('data', (d) => process.stderr.write(d.toString('hex'))).pipe(process.stdout)`),
  );
  let received = [];
  child.stdout.on('data', (chunk) => received.push(chunk));
  const sent = [];
  const chunk = fc.oneof(
    { weight: 8, arbitrary: fc.uint8Array({ minLength: 1, maxLength: 300 }) },
    { weight: 4, arbitrary: fc.constantFrom('\n', '\r', '\r\n', '\0', '\ufeff', '{"', OK) },
    fc
      .tuple(fc.integer({ min: 1, max: 150_000 }), fc.uint8Array({ minLength: 200, maxLength: 250 }))
      .map(([size, fill]) => Buffer.alloc(size, fill)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(chunk, fc.boolean()), { maxLength: 8 }), async (writes) => {
      received = [];
      const input = Buffer.concat(writes.map(([piece]) => Buffer.from(piece)));
      sent.push(input);
      for (const [piece, pause] of writes) {
        child.stdin.write(piece);
        if (pause) await sleep(1);
      }
      while (Buffer.concat(received).length < input.length) await once(child.stdout, 'data');
      return Buffer.concat(received).equals(input);
    }),
  );
  child.stdin.end();
  const all = Buffer.concat(sent);
  const { stdout, stderr } = await done;
  expect(stdout.equals(all)).toBe(true);
  expect(stderr === all.toString('hex')).toBe(true);
  const { frames } = recording();
  for (const from of ['client', 'server']) {
    expect(frames(from).reduce((sum, { wire }) => sum + wire, 0)).toBe(all.length);
  }
});

test('a banner is forwarded, and recorded as stray output', async () => {
  const frames = await relayed([`\n> demo@1.0.0 start\n[env] loaded 2\n${OK}\n`]);
  expect(frames.slice(0, 2).map(({ stray }) => stray)).toEqual(['blank', 'text']);
  expect(frames.map(({ messages }) => messages.length)).toEqual([0, 0, 0, 1]);
});

test('a CRLF split between chunks ends one frame, and its CR is counted', async () => {
  expect(await relayed([`${OK}\r`, '\n'])).toMatchObject([{ wire: OK.length + 2, messages: [{ id: '1' }] }]);
});

test('characters sent a byte at a time stay whole', async () => {
  const reply = '{"jsonrpc":"2.0","id":1,"result":{"t":"€😀"}}';
  const [frame] = await relayed([...Buffer.from(`${reply}\n`)].map((byte) => Buffer.of(byte)));
  expect(frame.body.toString()).toBe(`${reply}\n`);
  expect(frame.wire).toBe(Buffer.byteLength(reply) + 1);
});

test('spacing, escapes and the form of numbers are stored as sent', async () => {
  const reply = '{ "jsonrpc":"2.0", "id":1, "result":{"t":"<a>&\\u00e9","n":1.0} }';
  const [frame] = await relayed([`${reply}\n`]);
  expect(frame.body.toString()).toBe(`${reply}\n`);
});

test('huge replies pass whole, and so does what follows them', async () => {
  const replies = [70 << 10, 11 << 20, 40 << 20]
    .map((size, id) => `{"jsonrpc":"2.0","result":{"text":"${'x'.repeat(size)}"},"id":${id + 2}}`)
    .concat(OK);
  const input = Buffer.from(`${replies.join('\n')}\n`);
  const { child, done, recording } = startWrapper(ECHO);
  child.stdin.end(input);
  expect((await done).stdout.equals(input)).toBe(true);
  expect(
    recording()
      .frames('server')
      .map(({ wire }) => wire),
  ).toEqual(replies.map(({ length }) => length + 1));
});

test('a host that stops reading holds the server back, and loses nothing', async () => {
  const { child, done } = startWrapper(
    script(
      `console.error('writing'); process.stdout.write(Buffer.alloc(2e7, 'x'), () => console.error('written'))`,
    ),
  );
  child.stdout.pause();
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  await once(child.stderr, 'data');
  await sleep(500);
  expect(log).toBe('writing\n');
  child.stdout.resume();
  expect((await done).stdout.length).toBe(2e7);
});

test('the last output of a server that has exited waits for a slow host', async () => {
  const { child, done } = startWrapper(
    script(`process.stdout.write(Buffer.alloc(5e5, 'x')); console.error('go')`),
  );
  child.stdout.pause();
  await once(child.stderr, 'data');
  await sleep(4000);
  child.stdout.resume();
  const { code, stdout, stderr } = await done;
  expect({ code, length: stdout.length, stderr }).toEqual({ code: 0, length: 5e5, stderr: 'go\n' });
});

test.each([
  ['a temporary folder', () => scratchFolder(), ['--']],
  ['no temporary folder, by the full parser', () => join(CLI, 'absent'), ['--label=echo']],
])('files as stdin and stdout pass whole, with %s', (_, temporary, flags) => {
  const [folder, TMPDIR] = [scratchFolder(), temporary()];
  const bytes = Buffer.alloc(3e5, `${OK}\n\xff`, 'latin1');
  writeFileSync(join(folder, 'in'), bytes);
  const files = [openSync(join(folder, 'in')), openSync(join(folder, 'out'), 'w')];
  const { status, stderr } = spawnSync(process.execPath, [CLI, 'run', ...flags, ...ECHO], {
    env: { ...process.env, ...scratchCli().env, TMPDIR },
    stdio: [...files, 'pipe'],
  });
  files.forEach((file) => closeSync(file));
  expect([status, String(stderr)]).toEqual([0, '']);
  expect(readFileSync(join(folder, 'out')).equals(bytes)).toBe(true);
  expect(existsSync(TMPDIR) ? readdirSync(TMPDIR) : []).toEqual([]);
});
