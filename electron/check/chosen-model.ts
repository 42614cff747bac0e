import type { ModelChoice } from '../../shared/check/model-choice';
import { InputError } from '../../shared/errors';
import type { ModelSetup } from '../../shared/check/setup';
import type { Cipher } from '../settings/saved-servers';
import { readModelChoice, readSealedKey, saveModelChoice, saveSealedKey } from '../settings/settings';
import { keyFromEnvironment, openModel, type Model } from './model';
import { endpointOf } from './model/endpoint';

function addressOf(choice: ModelChoice): string {
  return endpointOf(choice).href.replace(/\/$/, '');
}

/** The window's model. A key goes only to the endpoint that it was entered for. */
export class ChosenModel {
  private readonly keysForNow = new Map<string, string>();

  constructor(
    private readonly cipher: Cipher,
    private readonly environment: () => Promise<NodeJS.ProcessEnv>,
  ) {}

  async describe(): Promise<ModelSetup | null> {
    const choice = readModelChoice();
    return choice && { choice, key: (await this.keyOf(choice)).source };
  }

  async choose(typed: ModelChoice, key?: string): Promise<ModelSetup> {
    const address = addressOf(typed);
    const choice = { ...typed, baseUrl: address };
    if (key !== undefined) {
      // The address is sealed too, so that editing the file cannot send the key elsewhere.
      const sealed = key === '' ? undefined : await this.cipher.seal(`${address} ${key}`);
      await saveSealedKey(address, sealed);
      if (key === '' || sealed) this.keysForNow.delete(address);
      else this.keysForNow.set(address, key);
    }
    await saveModelChoice(choice);
    return { choice, key: (await this.keyOf(choice)).source };
  }

  async open(maxOutputTokens?: number): Promise<{ model: Model; key: string | undefined; address: string }> {
    const choice = readModelChoice();
    if (!choice) throw new InputError('No model is chosen. Choose one under New check.');
    const { key } = await this.keyOf(choice);
    return { model: openModel(choice, key, { maxOutputTokens }), key, address: addressOf(choice) };
  }

  private async keyOf(choice: ModelChoice): Promise<{ key?: string; source: ModelSetup['key'] }> {
    const address = addressOf(choice);
    const forNow = this.keysForNow.get(address);
    if (forNow) return { key: forNow, source: 'for-now' };
    const kept = await this.unseal(address);
    if (kept) return { key: kept, source: 'keyring' };
    const key = keyFromEnvironment(choice, await this.environment());
    return { key, source: key ? 'environment' : 'none' };
  }

  private async unseal(address: string): Promise<string | undefined> {
    const sealed = readSealedKey(address);
    try {
      const text = sealed && (await this.cipher.unseal(sealed));
      return text?.startsWith(`${address} `) ? text.slice(address.length + 1) : undefined;
    } catch {
      // The keyring is locked, or the file came from another computer.
      return undefined;
    }
  }
}
