import { InvalidArgumentError } from 'commander';
import { InputError } from '../../shared/errors';
import type { GivenValues, PlannedCall } from '../../shared/safety/probe-plan';
import { oneLineObject } from '../../shared/protocol/messages';

/** `TOOL={json}`, or `TOOL` alone for a call without arguments. */
export function parseCall(text: string): PlannedCall {
  const equals = text.indexOf('=');
  const tool = (equals < 0 ? text : text.slice(0, equals)).trim();
  if (tool === '' || tool.includes('{')) {
    throw new InputError(
      `--call takes a tool's name, "=" and its arguments, such as 'echo={"message":"hi"}'.`,
    );
  }
  const json = equals < 0 ? '{}' : text.slice(equals + 1);
  return { tool, argumentsJson: oneLineObject(json, `The arguments of ${tool}`) };
}

export const ARG_OPTION = [
  '--arg <NAME=VALUE>',
  'give each allowed tool that needs NAME this value, or one tool with TOOL.NAME (repeatable)',
] as const;

/** Each `--arg NAME=VALUE`. */
export function parseValues({ arg = [], call }: { arg?: string[]; call?: string[] }): GivenValues {
  if (arg.length > 0 && call)
    throw new InputError('--call replaces the automatic calls, which --arg fills in. Give only one of them.');
  const values = new Map<string, string>();
  for (const text of arg) {
    const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    // The text may be a secret, so it is not repeated.
    if (!name || !value) throw new InputError('--arg takes NAME=VALUE, such as --arg path=README.md.');
    if (values.has(name)) {
      throw new InputError(
        `--arg ${name} is given twice. Write a list as a JSON array, and one tool's value as TOOL.${name}=VALUE.`,
      );
    }
    values.set(name, value);
  }
  return Object.fromEntries(values);
}

/** Commander's parser for a time limit. */
export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!Number.isFinite(seconds) || seconds <= 0)
    throw new InvalidArgumentError('Give a number of seconds above 0.');
  return seconds;
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** `90m` or `7d`, in milliseconds. */
export function parseDuration(flag: string, text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(text) ?? [];
  if (amount === undefined) {
    throw new InputError(`${flag} takes a number and one of s, m, h, d or w, as in 7d, not "${text}".`);
  }
  return Number(amount) * UNIT_MS[unit]!;
}
