import { z } from 'zod';
import { InputError } from '../../shared/errors';
import { isObject } from '../../shared/protocol/tool';
import { RECORDING_FORMAT, RECORDING_VERSION, type RecordingHeader } from '../../shared/recording/records';
import { parseLine } from './parse-record';
import { LINE_FEED, type ReadableFile } from './readable-file';

/** The file ends before its first line does. Its writer may be about to finish it. */
export class CutHeaderError extends InputError {}
export class NewerFormatError extends InputError {}

/** Nearly every header fits the first; no system's command line outgrows the second. */
const HEADER_SIZES = [4096, 16 << 20];
const OPENING = `{"format":"${RECORDING_FORMAT}"`;

const names = z.array(z.string()).optional();
const HeaderSchema = z.looseObject({
  format: z.literal(RECORDING_FORMAT),
  version: z.int().min(1),
  id: z.string(),
  label: z.string(),
  started_at: z.string().refine((text) => !Number.isNaN(Date.parse(text))),
  generated_by: z.string(),
  origin: z.string(),
  entry: z.string().optional(),
  transport: z.enum(['stdio', 'http']),
  package: z.string().optional(),
  command: names,
  url: z.string().optional(),
  cwd: z.string().optional(),
  env_names: names,
  header_names: names,
  redacted: z.boolean(),
  bodies: z.boolean(),
}) satisfies z.ZodType<RecordingHeader>;

/** The header, and where the records start. */
export function readHeader(file: ReadableFile): { header: RecordingHeader; end: number } {
  for (const size of HEADER_SIZES) {
    const bytes = file.read(0, size);
    const end = bytes.indexOf(LINE_FEED) + 1;
    if (end > 0) return { header: checked(file.path, new TextDecoder().decode(bytes.subarray(0, end))), end };
  }
  if (!OPENING.startsWith(file.read(0, OPENING.length).toString())) throw notOurs(file.path);
  throw new CutHeaderError(`${file.path} ends before its header does, so it holds no traffic to show.`);
}

function checked(path: string, line: string): RecordingHeader {
  const value = parseLine(line);
  const ours = isObject(value) && value.format === RECORDING_FORMAT;
  if (!ours && !line.startsWith(OPENING)) throw notOurs(path);
  if (ours && typeof value.version === 'number' && value.version > RECORDING_VERSION) {
    throw new NewerFormatError(
      `${path} is in ${RECORDING_FORMAT} version ${value.version}, and this release reads up to version ` +
        `${RECORDING_VERSION}. Update Weighbridge to open it.`,
    );
  }
  const parsed = HeaderSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new InputError(`The header of ${path} is damaged, so it cannot be opened. Try another copy of it.`);
}

function notOurs(path: string): InputError {
  return new InputError(`${path} is not a Weighbridge recording. Choose a .wbrec file.`);
}
