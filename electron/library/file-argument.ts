import { fileURLToPath } from 'node:url';

/** File managers name a file by its URL. One that names no local file stays a path, and is not found. */
export function pathOfArgument(word: string): string {
  try {
    return word.startsWith('file://') ? fileURLToPath(word) : word;
  } catch {
    return word;
  }
}
