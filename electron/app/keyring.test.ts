import { afterEach, expect, test, vi } from 'vitest';
import { hasKeyring, keyringOf } from './keyring';

/** Stands in for `safeStorage`, with the calls of one version of Electron. */
function storageOf(version, { mark = 'v11', backend = 'gnome_libsecret', isLocked = false } = {}) {
  const encrypt = vi.fn((text) => {
    if (isLocked) throw new Error('Encryption is not available.');
    return Buffer.concat([Buffer.from(mark), Buffer.from(text).reverse()]);
  });
  const decrypt = (bytes) => bytes.subarray(3).reverse().toString();
  const calls =
    version === 41
      ? { encryptString: encrypt, decryptString: decrypt }
      : {
          encryptStringAsync: async (text) => encrypt(text),
          decryptStringAsync: async (bytes) => ({ result: decrypt(bytes), shouldReEncrypt: false }),
        };
  return { ...calls, encrypt, getSelectedStorageBackend: () => backend };
}

const runOn = (platform) => vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
afterEach(() => vi.restoreAllMocks());

test.each([41, 45])(
  'Electron %i opens what it sealed, and what the first release stored',
  async (version) => {
    const keyring = keyringOf(storageOf(version), vi.fn());
    expect(await keyring.unseal(await keyring.seal('clé'))).toBe('clé');
    expect(await keyring.unseal(storageOf(41).encryptString('old').toString('base64'))).toBe('old');
  },
);

test.each([
  ['linux', 45, { mark: 'v10' }, false, 1],
  ['linux', 41, { isLocked: true }, false, 1],
  ['darwin', 45, { isLocked: true }, false, 1],
  ['linux', 45, { backend: 'basic_text' }, false, 0],
  ['darwin', 45, { mark: 'v10' }, true, 0],
])('on %s, Electron %i with %o seals: %s', async (platform, version, options, isSealed, warnings) => {
  runOn(platform);
  const [storage, warn] = [storageOf(version, options), vi.fn()];
  const keyring = keyringOf(storage, warn);
  expect(hasKeyring(storage)).toBe(!options.backend);
  expect(storage.encrypt).not.toHaveBeenCalled();
  expect((await keyring.seal('secret')) !== undefined).toBe(isSealed);
  expect(warn).toHaveBeenCalledTimes(warnings);
});
