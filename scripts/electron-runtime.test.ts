import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test } from 'vitest';

/** Holds one empty file, named `electron`. */
const ZIP = Buffer.from(
  'UEsDBBQAAAAAAAAAIQAAAAAAAAAAAAAAAAAIAAAAZWxlY3Ryb25QSwECFAMUAAAAAAAAACEAAAAAAAAAAAAAAAAACAAAAAAAAAAAAAAAgAEAAAAAZWxlY3Ryb25QSwUGAAAAAAEAAQA2AAAAJgAAAAAA',
  'base64',
);
const STALL_MS = 2500;

/** Electron's real installer, a mirror that `answer` speaks for, and a fallback that was taken long ago. */
async function machine(answer, onTestFinished) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'weighbridge-runtime-')));
  const write = (path, data) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), data);
    return join(root, path);
  };
  const copied = ['node_modules/electron/install.js', 'node_modules/electron/package.json'];
  for (const path of [...copied, 'scripts/electron-runtime.mjs']) write(path, fs.readFileSync(path));
  for (const scope of ['node_modules/@electron', 'node_modules/@electron-internal'])
    fs.symlinkSync(fs.realpathSync(scope), join(root, scope));
  const name = `electron-v${JSON.parse(fs.readFileSync(copied[1], 'utf8')).version}-linux-${process.arch}.zip`;
  const checksums = { [name]: createHash('sha256').update(ZIP).digest('hex') };
  write('node_modules/electron/checksums.json', JSON.stringify(checksums));
  const fallback = write('.cache/weighbridge/electron-41.1.0/electron', '');
  fs.utimesSync(dirname(fallback), 0, 0);

  let requests = 0;
  const mirror = createServer((_request, response) => void answer(response, ++requests));
  await new Promise((resolve) => mirror.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    mirror.close().closeAllConnections();
    fs.rmSync(root, { recursive: true });
  });
  const env = { HOME: root, ELECTRON_MIRROR: `http://127.0.0.1:${mirror.address().port}/` };
  const script = `import('./scripts/electron-runtime.mjs')
    .then(({ ensureElectron }) => ensureElectron(${STALL_MS})).then(console.log)`;
  const ensure = () => execa(process.execPath, ['-e', script], { cwd: root, env, extendEnv: false });
  return { root, fallback, ensure, requests: () => requests };
}

const onLinux = test.runIf(process.platform === 'linux').concurrent;

onLinux('a slow download outlasts the limit on silence, and replaces the fallback', async (context) => {
  const { root, ensure } = await machine(async (response) => {
    for (const byte of ZIP) await sleep((2 * STALL_MS) / ZIP.length, response.write(Buffer.of(byte)));
    response.end();
  }, context.onTestFinished);
  expect((await ensure()).stdout).toBe(join(root, 'node_modules/electron/dist/electron'));
});

onLinux('a stalled download is given up, and the next run does not wait for it', async (context) => {
  const { fallback, ensure, requests } = await machine((reply) => reply.write('P'), context.onTestFinished);
  expect(await ensure()).toMatchObject({
    stdout: fallback,
    stderr: expect.stringContaining('nothing arrived'),
  });
  const asked = requests();
  expect(await ensure()).toMatchObject({ stdout: fallback, stderr: '' });
  expect(requests()).toBe(asked);
});
