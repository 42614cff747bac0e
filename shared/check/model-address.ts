import type { ModelChoice } from './model-choice';

export const ANTHROPIC_URL = 'https://api.anthropic.com/v1';

/** Where a model's requests go. */
export function addressOf({ provider, baseUrl }: ModelChoice): string {
  const address = baseUrl?.trim() || (provider === 'anthropic' ? ANTHROPIC_URL : '');
  return address.endsWith('/') ? address.slice(0, -1) : address;
}
