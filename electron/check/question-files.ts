import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../shared/errors';
import { QuestionSetSchema, type QuestionSet } from '../../shared/ipc/check-calls';
import { parseLenientJson } from '../../shared/json/parse-lenient';
import { fileNameOf } from '../library/file-name';
import { readTextFile } from '../library/read-text-file';
import { writeAtomically } from '../library/write-atomically';
import { homeFolder } from '../paths';

const FORMAT = 'weighbridge.question-set';
const FORMAT_VERSION = 1;

const HeadSchema = z.object({ format: z.literal(FORMAT), version: z.int() });

/** The hash tells apart labels that differ only in case or punctuation. */
export function questionsPath(label: string): string {
  const hash = createHash('sha256').update(label).digest('hex').slice(0, 8);
  return join(homeFolder(), 'questions', `${fileNameOf(label).slice(0, 40)}-${hash}.json`);
}

function readFile(path: string): QuestionSet {
  if (!existsSync(path)) return { questions: [], read_only_tools: [] };
  const document = parseLenientJson(readTextFile(path), path);
  const version = HeadSchema.safeParse(document).data?.version ?? 0;
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${path} is ${FORMAT} version ${version}, and this Weighbridge reads version ${FORMAT_VERSION}. Update Weighbridge.`,
    );
  }
  const parsed = QuestionSetSchema.safeParse(document);
  if (parsed.success) return parsed.data;
  const where = z.core.toDotPath(parsed.error.issues[0]!.path) || 'its top level';
  throw new InputError(`${path} is not a set of questions: see ${where}. Correct it or move it away.`);
}

let lastSave: Promise<unknown> = Promise.resolve();

/** Unlike a file that is imported, it may hold a question that is still being written. */
export async function readQuestionSet(label: string): Promise<QuestionSet> {
  await lastSave;
  return readFile(questionsPath(label));
}

/** One at a time. Each reads first, so that a file that cannot be read is never replaced. */
export function saveQuestionSet(label: string, set: QuestionSet): Promise<void> {
  const save = lastSave.then(async () => {
    const path = questionsPath(label);
    readFile(path);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const file = { format: FORMAT, version: FORMAT_VERSION, label, ...set };
    await writeAtomically(path, `${JSON.stringify(file, null, 2)}\n`, { mode: 0o600 });
  });
  lastSave = save.catch(() => undefined);
  return save;
}

export async function questionsSaved(): Promise<void> {
  await lastSave;
}
