import { existsSync, readdirSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../shared/errors';
import { CensusSetupSchema, type CensusSetup } from '../../shared/ipc/census-calls';
import { parseLenientJson } from '../../shared/json/parse-lenient';
import { homeFolder } from '../paths';
import { readTextFile } from './read-text-file';
import { writeAtomically } from './write-atomically';

const FORMAT = 'weighbridge.census-setup';
const FORMAT_VERSION = 1;

export const ROWS_FILE = 'census.jsonl';

const HeadSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int() });
/** It names the catalogue and its servers. Commands and environment values stay in the catalogue. */
const FileSchema = HeadSchema.extend({
  ...CensusSetupSchema.shape,
  started_at: z.iso.datetime(),
  servers: z.array(z.string()),
});
export type SavedSetup = z.infer<typeof FileSchema>;

const censusesFolder = (): string => join(homeFolder(), 'censuses');
const setupPath = (census: string): string => join(dirname(census), 'setup.json');

/** Makes a folder for a census of the window's, and gives the path of its rows. */
export async function createCensus(setup: CensusSetup, servers: string[]): Promise<string> {
  const now = new Date().toISOString();
  await mkdir(censusesFolder(), { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(censusesFolder(), `${now.slice(0, 19).replaceAll(':', '')}Z-`));
  const census = join(folder, ROWS_FILE);
  const saved: SavedSetup = { format: FORMAT, version: FORMAT_VERSION, started_at: now, ...setup, servers };
  await writeFile(census, '');
  await writeAtomically(setupPath(census), `${JSON.stringify(saved, null, 2)}\n`, { mode: 0o600 });
  return census;
}

/** Newest first. */
export function ownCensuses(): string[] {
  if (!existsSync(censusesFolder())) return [];
  const paths = readdirSync(censusesFolder()).map((name) => join(censusesFolder(), name, ROWS_FILE));
  return paths
    .filter((path) => existsSync(path))
    .sort()
    .reverse();
}

/** @throws InputError */
export function readSetup(census: string): SavedSetup {
  const path = setupPath(census);
  return parseSetup(readTextFile(path), path);
}

/** @throws InputError */
export function parseSetup(text: string, path: string): SavedSetup {
  const document = parseLenientJson(text, path);
  const version = HeadSchema.safeParse(document).data?.version ?? 0;
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${path} is ${FORMAT} version ${version}, and this Weighbridge reads version ${FORMAT_VERSION}. Update Weighbridge.`,
    );
  }
  const parsed = FileSchema.safeParse(document);
  if (parsed.success) return parsed.data;
  const where = z.core.toDotPath(parsed.error.issues[0]!.path) || 'its top level';
  throw new InputError(`${path} is not a census's set-up: see ${where}. Correct it, or start a new census.`);
}
