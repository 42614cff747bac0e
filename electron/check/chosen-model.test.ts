import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { readSealedKey, saveSealedKey } from '../settings/settings';
import { homeFolder } from '../files/paths';
import { ChosenModel } from './chosen-model';

const KEY = 'a-key-for-one-endpoint';
const at = (port) => ({ provider: 'openai-compatible', model: 'm', baseUrl: `http://127.0.0.1:${port}/v1` });
const settings = () => readFileSync(join(homeFolder(), 'settings.json'), 'utf8');

function startApp({ hasKeyring, env = {} }) {
  const cipher = {
    seal: async (text) => (hasKeyring ? Buffer.from(text).toString('hex') : undefined),
    unseal: async (sealed) => Buffer.from(sealed, 'hex').toString(),
  };
  return new ChosenModel(cipher, async () => env);
}

beforeEach(() => void vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder()));
afterEach(() => vi.unstubAllEnvs());

test('a sealed key outlasts a restart, for its own endpoint alone', async () => {
  await startApp({ hasKeyring: true }).choose(at(4001), KEY);
  expect(settings()).not.toContain(KEY);
  const model = startApp({ hasKeyring: true });
  expect((await model.open()).key).toBe(KEY);

  await saveSealedKey(at(4002).baseUrl, readSealedKey(at(4001).baseUrl));
  expect((await model.choose(at(4002))).key).toBe('none');
  expect((await model.choose(at(4001))).key).toBe('keyring');
  expect((await model.choose(at(4001), '')).key).toBe('none');
});

test('without a keyring, a key lasts until the app quits, and the environment stands in', async () => {
  const options = { hasKeyring: false, env: { OPENAI_API_KEY: 'from-the-shell' } };
  const model = startApp(options);
  expect((await model.choose(at(4001), KEY)).key).toBe('for-now');
  expect((await model.open()).key).toBe(KEY);
  expect(settings()).not.toContain(KEY);
  expect((await startApp(options).open()).key).toBe('from-the-shell');
});

test('an address that holds a secret is refused before it is saved', async () => {
  const model = startApp({ hasKeyring: true });
  await expect(model.choose({ ...at(4001), baseUrl: 'http://127.0.0.1:4001/v1?key=x' })).rejects.toThrow(
    'Give any key separately',
  );
  expect(await model.describe()).toBeNull();
});
