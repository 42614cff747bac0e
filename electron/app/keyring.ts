import type { SafeStorage } from 'electron';
import type { Cipher } from '../settings/saved-servers';

/** On Linux this starts what was encrypted with the password that is written in Chromium's source. */
const PUBLIC_KEY_MARK = 'v10';

const REFUSED =
  'The keyring is locked or refused access, so the secret is kept only until Weighbridge quits.';

/** Whether the desktop has a keyring. This does not open it, and so shows no prompt. */
export function hasKeyring(storage: SafeStorage): boolean {
  return process.platform !== 'linux' || storage.getSelectedStorageBackend() !== 'basic_text';
}

export function keyringOf(storage: SafeStorage, onWarning: (message: string) => void): Cipher {
  // Electron 41 has only the synchronous calls, and 46 only these, which read what the others wrote.
  const isAsync = typeof storage.encryptStringAsync === 'function';
  const encrypt = async (text: string): Promise<Buffer> =>
    isAsync ? await storage.encryptStringAsync(text) : storage.encryptString(text);
  const decrypt = async (bytes: Buffer): Promise<string> =>
    isAsync ? (await storage.decryptStringAsync(bytes)).result : storage.decryptString(bytes);
  return {
    async seal(text) {
      if (!hasKeyring(storage)) return undefined;
      const bytes = await encrypt(text).catch(() => undefined);
      const isWeak = process.platform === 'linux' && bytes?.toString('latin1').startsWith(PUBLIC_KEY_MARK);
      if (bytes && !isWeak) return bytes.toString('base64');
      onWarning(REFUSED);
      return undefined;
    },
    unseal: (sealed) => decrypt(Buffer.from(sealed, 'base64')),
  };
}
