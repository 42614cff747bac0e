import { maskCommand, maskText } from '../../shared/secrets';
import { wordsOf, type EntryLayout, type Span } from './entry-layout';

/** The entry's command and arguments as they are written, with secrets masked. */
export function previewEntry(text: string, layout: EntryLayout, secretValues: string[]): string {
  const words = wordsOf(layout);
  // By value, since an escape in the file could hide a secret from a search of its text.
  const masked = maskCommand(
    words.map(({ value }) => value),
    secretValues,
  );
  const show = ({ keyStart, end }: Span & { keyStart: number }): string => {
    let shown = '';
    let at = keyStart;
    for (const [index, word] of words.entries()) {
      if (word.start < keyStart || word.end > end) continue;
      shown += maskText(text.slice(at, word.start), secretValues);
      shown +=
        masked[index] === word.value ? text.slice(word.start, word.end) : JSON.stringify(masked[index]);
      at = word.end;
    }
    shown += maskText(text.slice(at, end), secretValues);
    const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', keyStart) + 1, keyStart))![0];
    return shown.replaceAll('\r\n', '\n').replaceAll(`\n${indent}`, '\n');
  };
  return [layout.command, ...(layout.args ? [layout.args] : [])].map(show).join('\n');
}
