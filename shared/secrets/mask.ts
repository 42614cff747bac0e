import { sourceOf, utf8 } from '../json/outline';
import { SecretFinder } from './finder';
import { maskRanges, toByteText } from './ranges';
import { secretInArgument, secretValuesOf } from './values';

/** Each byte of a secret becomes `*`. */
export function maskText(text: string, secretValues: readonly string[] = []): string {
  return maskWith(new SecretFinder(secretValues), text);
}

export function maskUrl(url: string): string {
  return maskText(url, secretValuesOf({ url }));
}

export function maskCommand(argv: readonly string[], secretValues: readonly string[] = []): string[] {
  const finder = new SecretFinder([...secretValues, ...secretValuesOf({ command: argv })]);
  return argv.map((word, index) => {
    const secret = secretInArgument(argv, index);
    return maskWith(finder, word.slice(0, word.length - secret.length) + '*'.repeat(utf8(secret).length));
  });
}

export function maskWith(finder: SecretFinder, text: string): string {
  const bytes = utf8(text);
  const ranges = finder.inText(toByteText(bytes));
  if (ranges.length === 0) return text;
  maskRanges(bytes, ranges);
  return sourceOf(bytes);
}
