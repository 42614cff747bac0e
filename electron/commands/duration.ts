import { InputError } from '../../shared/errors';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** `90m` or `7d`, in milliseconds. */
export function parseDuration(flag: string, text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(text) ?? [];
  if (amount === undefined) {
    throw new InputError(`${flag} takes a number and one of s, m, h, d or w, as in 7d, not "${text}".`);
  }
  return Number(amount) * UNIT_MS[unit]!;
}
