import { safeStorage } from 'electron';
import type { Cipher } from '../library/saved-servers';

export const keyring: Cipher = {
  // Linux's `basic_text` encrypts with a password that is written in Chromium's source.
  isAvailable: () =>
    (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text') &&
    safeStorage.isEncryptionAvailable(),
  seal: (text) => safeStorage.encryptString(text).toString('base64'),
  unseal: (sealed) => safeStorage.decryptString(Buffer.from(sealed, 'base64')),
};
