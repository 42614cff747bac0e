import { member, tryOutline, type Span } from '../json/outline';
import { OPEN_BRACKET } from '../json/scanner';
import { firstValueByte, MESSAGE_DEPTH } from '../protocol/facts';
import { KnownValues } from './known-values';
import { findNamedValues } from './named-values';
import { mergeRanges, withinJsonStrings, withinLines, type ByteText, type Range } from './ranges';
import { findKeyShapes } from './shapes';

/** What a description writes in place of a secret: `user:password@host`, `Bearer YOUR_TOKEN`. */
const PLACEHOLDER = /^(?:pass(?:word)?|<[\w-]{1,40}>|[A-Z_]{0,40}_(?:TOKEN|KEY)\.?)$/;

/** Says which bytes to mask, by every rule. Ranges are sorted and apart. */
export class SecretFinder {
  private readonly known: KnownValues;

  constructor(secretValues: readonly string[]) {
    this.known = new KnownValues(secretValues);
  }

  inText(text: ByteText): Range[] {
    return withinLines(text, [
      ...this.known.find(text),
      ...findKeyShapes(text),
      ...findNamedValues(text, false),
    ]);
  }

  /** `bytes` must be valid JSON, and `text` the same bytes. */
  inJson(text: ByteText, bytes: Uint8Array): Range[] {
    const certain = this.known.find(text);
    let doubtful = findNamedValues(text, true);
    for (const range of findKeyShapes(text)) {
      (PLACEHOLDER.test(text.slice(...range)) ? doubtful : certain).push(range);
    }
    if (doubtful.length > 0 && text.includes('"tools"')) {
      doubtful = outside(mergeRanges(doubtful), toolDefinitions(bytes));
    }
    return withinJsonStrings(text, [...certain, ...doubtful]);
  }
}

/** In a listing, or offered to the model in a sampling request. */
function toolDefinitions(bytes: Uint8Array): Span[] {
  const start = firstValueByte(bytes);
  const depth = bytes[start] === OPEN_BRACKET ? MESSAGE_DEPTH + 1 : MESSAGE_DEPTH;
  const root = tryOutline(bytes, depth, { start, end: bytes.length });
  return (root?.elements ?? [root]).flatMap(
    (message) => member(member(message, 'result') ?? member(message, 'params'), 'tools') ?? [],
  );
}

/** Both lists are in order. */
function outside(ranges: Range[], spans: Span[]): Range[] {
  let next = 0;
  return ranges.filter(([start]) => {
    while (next < spans.length && spans[next]!.end <= start) next++;
    return start < (spans[next]?.start ?? Infinity);
  });
}
