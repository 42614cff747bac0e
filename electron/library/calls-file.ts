import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../shared/errors';
import type { KeptTool } from '../../shared/ipc/kept-calls';
import { tryOutline, utf8 } from '../../shared/json/outline';
import { parseLenientJson } from '../../shared/json/parse-lenient';
import { homeFolder } from '../paths';
import { readTextFile } from './read-text-file';
import { writeAtomically } from './write-atomically';

const FORMAT = 'weighbridge.calls';
const FORMAT_VERSION = 1;

const ArgumentsSchema = z.string().refine((json) => tryOutline(utf8(json), 0)?.type === 'object');
const HeadSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int() });
const FileSchema = HeadSchema.extend({
  tools: z.array(
    z.looseObject({
      label: z.string(),
      tool: z.string(),
      last_arguments: ArgumentsSchema.nullable().default(null),
      saved_arguments: z.array(ArgumentsSchema).default([]),
    }),
  ),
});

const callsPath = (): string => join(homeFolder(), 'calls.json');

export function readKeptTools(): KeptTool[] {
  const path = callsPath();
  if (!existsSync(path)) return [];
  const document = parseLenientJson(readTextFile(path), path);
  const version = HeadSchema.safeParse(document).data?.version ?? 0;
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${path} is ${FORMAT} version ${version}, and this Weighbridge reads version ${FORMAT_VERSION}. Update Weighbridge.`,
    );
  }
  const parsed = FileSchema.safeParse(document);
  if (parsed.success) return parsed.data.tools;
  const where = z.core.toDotPath(parsed.error.issues[0]!.path) || 'its top level';
  throw new InputError(`${path} is not a calls file: see ${where}. Correct it or move it away.`);
}

let lastUpdate: Promise<unknown> = Promise.resolve();

/** One at a time. Each reads first, so that a file that cannot be read is never replaced. */
export function updateKeptTool(
  label: string,
  tool: string,
  change: (current: KeptTool) => Partial<KeptTool>,
): Promise<void> {
  const update = lastUpdate.then(async () => {
    const tools = readKeptTools();
    let entry = tools.find((kept) => kept.label === label && kept.tool === tool);
    if (!entry) tools.push((entry = { label, tool, last_arguments: null, saved_arguments: [] }));
    Object.assign(entry, change(entry));
    const file = {
      format: FORMAT,
      version: FORMAT_VERSION,
      tools: tools.filter((kept) => kept.last_arguments !== null || kept.saved_arguments.length > 0),
    };
    mkdirSync(homeFolder(), { recursive: true, mode: 0o700 });
    await writeAtomically(callsPath(), `${JSON.stringify(file, null, 2)}\n`, { mode: 0o600 });
  });
  lastUpdate = update.catch(() => undefined);
  return update;
}
