import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../shared/errors';
import { homeFolder } from '../files/paths';
import { headSchema, readStored, UpdateQueue, writeStored } from '../files/stored-file';

const FORMAT = 'weighbridge.names';
const NAMES = {
  format: FORMAT,
  version: 1,
  schema: headSchema(FORMAT).extend({
    sessions: z.array(z.looseObject({ id: z.string(), name: z.string() })),
  }),
  kind: "a file of sessions' names",
};
const MAX_NAME_LENGTH = 80;

const namesPath = (): string => join(homeFolder(), 'names.json');
const updates = new UpdateQueue();

/** By session id. They are kept apart, since a recording is never rewritten. */
export function readNames(): Map<string, string> {
  return new Map(readStored(NAMES, namesPath())?.sessions.map(({ id, name }) => [id, name]));
}

/** For what can go on without names, if their file is damaged. */
export function namesOrNone(onWarning?: (message: string) => void): Map<string, string> {
  try {
    return readNames();
  } catch (error) {
    onWarning?.(messageOf(error));
    return new Map();
  }
}

/** An empty name removes it. One that a command would take for something else is refused. */
export async function nameSession(id: string, typed: string, labels: string[]): Promise<void> {
  const name = typed.trim().replace(/\s+/g, ' ');
  if (name.length > MAX_NAME_LENGTH)
    throw new InputError(`A name has at most ${MAX_NAME_LENGTH} characters.`);
  const stem = name.replace(/~\d+$/, '');
  if (stem === 'last' || labels.includes(stem))
    throw new InputError(
      `In commands, "${stem}" already means ${stem === 'last' ? 'the' : "that server's"} newest session. Choose another name.`,
    );
  if (name.startsWith('-'))
    throw new InputError('A command would take that for a flag. Leave out the first dash.');
  await replace([id], name ? [{ id, name }] : []);
}

export async function dropNames(ids: string[]): Promise<void> {
  const names = namesOrNone();
  if (ids.some((id) => names.has(id))) await replace(ids, []);
}

function replace(ids: string[], added: { id: string; name: string }[]): Promise<void> {
  const gone = new Set(ids);
  return updates.add(() => {
    const file = readStored(NAMES, namesPath());
    const kept = file?.sessions.filter(({ id }) => !gone.has(id)) ?? [];
    return writeStored(NAMES, namesPath(), { ...file, sessions: [...kept, ...added] });
  });
}
