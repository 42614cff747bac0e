import { member, tryOutline, type JsonNode, type Span } from '../json/outline';
import { OPEN_BRACKET } from '../json/scanner';
import { firstValueByte, MESSAGE_DEPTH } from '../protocol/facts';
import { KnownValues } from './known-values';
import { findNamedValues } from './named-values';
import { isOrdinaryWord } from './ordinary-values';
import { matchAt, mergeRanges, withinJsonStrings, withinLines, type ByteText, type Range } from './ranges';
import { findKeyShapes } from './shapes';

/** What a description writes in place of a secret: `user:password@host`, `Bearer YOUR_TOKEN`. */
const PLACEHOLDER = /^(?:pass(?:word)?|<[\w-]{1,40}>|[A-Z_]{0,40}_(?:TOKEN|KEY)\.?)$/;

/** Before a word, these make it part of a name, a path or a host. `me/word@host` is a login. */
const JOINS_BEFORE = /(?<=[a-z\d][_.-]|@)|(?<=\/)(?![\w-]{1,32}@)/iy;
/** After it, likewise, or a URL's scheme or an object's key. */
const JOINS_AFTER = /[_./-]?[a-z\d]|:\\?\/|\\{0,7}" ?:/iy;

/** Says which bytes to mask, by every rule. Ranges are sorted and apart. */
export class SecretFinder {
  protected readonly known: KnownValues;
  /** Passwords such as `postgres`, which count only where they stand alone. */
  private readonly words: KnownValues;

  /** A word in `serverName` is on show anyway, so definitions and requests may mention it. */
  constructor(
    secretValues: readonly string[],
    private readonly serverName = '',
  ) {
    this.known = new KnownValues(secretValues.filter((value) => !isOrdinaryWord(value)));
    this.words = new KnownValues(secretValues.filter(isOrdinaryWord));
  }

  inText(text: ByteText): Range[] {
    return withinLines(text, [
      ...this.known.find(text),
      ...this.loneWords(text),
      ...findKeyShapes(text),
      ...findNamedValues(text, false),
    ]);
  }

  /** In a label or the name of a tool, only what can be nothing but a secret. */
  inName(text: ByteText): Range[] {
    return withinLines(text, [...this.known.find(text), ...findKeyShapes(text)]);
  }

  /** `bytes` must be valid JSON, and `text` the same bytes. */
  inJson(text: ByteText, bytes: Uint8Array): Range[] {
    const certain = this.known.find(text);
    let doubtful = findNamedValues(text, true);
    for (const range of findKeyShapes(text)) {
      (PLACEHOLDER.test(text.slice(range[0], range[1])) ? doubtful : certain).push(range);
    }
    if (doubtful.length > 0 && text.includes('"tools"')) {
      doubtful = outside(mergeRanges(doubtful), messagesOf(bytes, MESSAGE_DEPTH).flatMap(toolsOf));
    }
    return withinJsonStrings(text, [...certain, ...doubtful, ...this.wordsInJson(text, bytes)]);
  }

  private loneWords(text: ByteText): Range[] {
    return this.words
      .find(text)
      .filter(([start, end]) => !matchAt(JOINS_BEFORE, text, start) && !matchAt(JOINS_AFTER, text, end));
  }

  private wordsInJson(text: ByteText, bytes: Uint8Array): Range[] {
    const words = mergeRanges(this.loneWords(text));
    if (words.length === 0) return words;
    const messages = messagesOf(bytes, MESSAGE_DEPTH + 2);
    const declared = messages.flatMap((message) => member(message, 'params') ?? toolsOf(message));
    const elsewhere = new Set(outside(words, declared));
    return outside(
      words.filter((word) => elsewhere.has(word) || !this.serverName.includes(text.slice(word[0], word[1]))),
      messages.flatMap(namesOf).sort((a, b) => a.start - b.start),
    );
  }
}

/** Finds the given values, and goes by no name or shape. */
export class ValueFinder extends SecretFinder {
  override inText(text: ByteText): Range[] {
    return withinLines(text, this.known.find(text));
  }

  override inName(text: ByteText): Range[] {
    return this.inText(text);
  }

  override inJson(text: ByteText): Range[] {
    return withinJsonStrings(text, this.known.find(text));
  }
}

function messagesOf(bytes: Uint8Array, depth: number): JsonNode[] {
  const start = firstValueByte(bytes);
  const span = { start, end: bytes.length };
  const root = tryOutline(bytes, bytes[start] === OPEN_BRACKET ? depth + 1 : depth, span);
  return root?.elements ?? (root ? [root] : []);
}

function bodyOf(message: JsonNode): JsonNode | undefined {
  return member(message, 'result') ?? member(message, 'params');
}

/** In a listing, or offered to the model in a sampling request. */
function toolsOf(message: JsonNode): JsonNode[] {
  const tools = member(bodyOf(message), 'tools');
  return tools ? [tools] : [];
}

/** Of the tools that a message lists or calls, and of the server. */
function namesOf(message: JsonNode): Span[] {
  const body = bodyOf(message);
  const named = [body, member(body, 'serverInfo'), ...(member(body, 'tools')?.elements ?? [])];
  return named.flatMap((node) => member(node, 'name') ?? []);
}

/** Both lists are in order. */
function outside(ranges: Range[], spans: Span[]): Range[] {
  let next = 0;
  return ranges.filter(([start]) => {
    while (next < spans.length && spans[next]!.end <= start) next++;
    return start < (spans[next]?.start ?? Infinity);
  });
}
