import { InvalidArgumentError } from 'commander';
import { InputError } from '../../shared/errors';
import type { PlannedCall } from '../../shared/safety/probe-plan';
import { oneLineObject } from '../client/messages';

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

/** Commander's parser for a time limit. */
export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!Number.isFinite(seconds) || seconds <= 0)
    throw new InvalidArgumentError('Give a number of seconds above 0.');
  return seconds;
}
