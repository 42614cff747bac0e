import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from '../../shared/errors';
import { formatBytes } from '../../shared/text/format';

const MAX_BYTES = 64 * 1024 * 1024;

const PROBLEMS: Record<string, string> = {
  ENOENT: 'does not exist. Check the path.',
  ENOTDIR: 'does not exist. Check the path.',
  EISDIR: 'is a folder. Name a file.',
  EACCES: 'may not be read by this user. Check its permissions.',
};

/** Reads a file that a person chose or edited, as UTF-8 unless a byte order mark says UTF-16. A lone CR becomes LF. */
export function readTextFile(path: string): string {
  const bytes = readBytes(path);
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
  try {
    // A file of rows may have been cut off inside a character, and its reader reports that row.
    return decoder.decode(bytes, { stream: path.endsWith('.jsonl') }).replace(/\r(?!\n)/g, '\n');
  } catch {
    throw new InputError(
      `${path} is not valid ${decoder.encoding.toUpperCase()}: its encoding may be Windows-1252, or it is damaged. ` +
        'Save it as UTF-8 and try again.',
    );
  }
}

function readBytes(path: string): Buffer {
  let size: number;
  try {
    size = statSync(path).size;
    if (size <= MAX_BYTES) return readFileSync(path);
  } catch (error) {
    const problem = PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''];
    throw new InputError(`${path} ${problem ?? `cannot be read: ${messageOf(error)}`}`);
  }
  throw new InputError(
    `${path} is ${formatBytes(size)}, over the limit of 64 MiB. Check that it is the right file.`,
  );
}
