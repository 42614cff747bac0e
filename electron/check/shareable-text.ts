import { isObject } from '../../shared/protocol/tool';
import { maskText } from '../../shared/secrets';

const MAX_TEXT_CHARS = 2000;
/** In letters and digits, so that a quotation is found however it is spaced or punctuated. */
const LONG_STRETCH = 40;
/** A whole reply that is shorter than this, such as "ok", cannot be told from the model's own words. */
const SHORTEST_REPLY = 12;
const MAX_ARGUMENT_DEPTH = 32;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/gu;
const NEITHER = /[^\p{L}\p{N}]+/gu;
/** A block that was never closed runs to the end. */
const FENCED = /(```|~~~)[^]*?(?:\1[`~]*|$)/g;
const INLINE_CODE = /`[^`\n]+`/g;

/** What a model's words must not carry into a result. */
export interface Withheld {
  /** Those that the model has seen so far. */
  replies: string[];
  secrets: string[];
}

export function shareableAnswer(answer: string, withheld: Withheld): string {
  const prose = answer.replace(FENCED, '[code removed]').replace(INLINE_CODE, '[code removed]');
  return shareableText(prose.trim(), withheld);
}

/** A string if the model gave no JSON. */
export function shareableArguments(json: string, withheld: Withheld): unknown {
  const clean = (value: unknown, depth: number): unknown => {
    if (typeof value === 'string') return shareableText(value, withheld);
    if (depth > MAX_ARGUMENT_DEPTH) return '…';
    if (Array.isArray(value)) return value.map((element) => clean(element, depth + 1));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, clean(inner, depth + 1)]));
  };
  // As a whole first: some values are secret only by their name.
  const masked = maskText(json, withheld.secrets);
  try {
    const cleaned = JSON.stringify(clean(JSON.parse(masked), 0));
    // A reply that is passed on as an object has no long string of its own.
    const elided = elideReplies(cleaned, withheld.replies);
    return elided === cleaned ? JSON.parse(cleaned) : shareableText(elided, withheld);
  } catch {
    return shareableText(masked, withheld);
  }
}

export function shareableText(text: string, { replies, secrets }: Withheld): string {
  const masked = maskText(text, secrets);
  const start = masked.slice(0, MAX_TEXT_CHARS).replace(/[\uD800-\uDBFF]$/, '');
  return elideReplies(start, replies) + (start.length < masked.length ? '…' : '');
}

function elideReplies(text: string, replies: string[]): string {
  if (replies.length === 0) return text;
  const offsets: number[] = [];
  for (const { 0: letter, index } of text.matchAll(LETTER_OR_DIGIT)) {
    for (let unit = 0; unit < letter.length; unit++) offsets.push(index + unit);
  }
  const quoted = quotedLetters(
    text.replace(NEITHER, ''),
    replies.map((reply) => reply.replace(NEITHER, '')),
  );
  let [kept, from] = ['', 0];
  offsets.forEach((offset, index) => {
    if (!quoted[index]) return;
    if (!quoted[index - 1]) kept += `${text.slice(from, offset)}[reply removed]`;
    from = offset + 1;
  });
  return kept + text.slice(from);
}

/** 1 for each of `letters` that lies in a long stretch of a reply, or in the whole of a short one. */
function quotedLetters(letters: string, replies: string[]): Uint8Array {
  const quoted = new Uint8Array(letters.length);
  for (const reply of replies) {
    const width = Math.min(reply.length, LONG_STRETCH);
    if (width < SHORTEST_REPLY || letters.length < width) continue;
    const stretchAt = (text: string, start: number): string => text.slice(start, start + width);
    const starts = Array.from({ length: letters.length - width + 1 }, (_, start) => start);
    const unseen = new Set(starts.map((start) => stretchAt(letters, start)));
    for (let start = 0; start + width <= reply.length; start++) unseen.delete(stretchAt(reply, start));
    for (const start of starts)
      if (!unseen.has(stretchAt(letters, start))) quoted.fill(1, start, start + width);
  }
  return quoted;
}
