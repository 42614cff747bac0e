import { isObject } from '../../../shared/protocol/tool';
import { splitName } from '../../../shared/safety/safe-call';

const MAX_LENGTH = 600;
const LIST_MARKER = /^(?:[-*•]\s|\d+[.)]\s|\**(?:request|question) ?\d*\**:\**)\s*/i;
const TEXT_KEY = /^(?:text|question|request|prompt|message)/i;
const PLACEHOLDER = /<[a-z_ ]{1,40}>|\[[a-z_ ]{1,40}\]|\{[a-z_ ]{1,40}\}/i;

/** Small models wrap their JSON in talk, fences or objects, break it off, or write a list instead. */
export function readDrafts(answer: string): string[] {
  const body = answer.split('</think>').at(-1)?.split('<think>')[0] ?? '';
  const candidates = [inJson(body), inLines(body)].map((texts) =>
    texts.map((text) => text.replace(/\s+/g, ' ').trim().replace(LIST_MARKER, '')).filter(isRequest),
  );
  return candidates.find((texts) => texts.length > 0) ?? [];
}

/** "List tables" is how people speak, so a name of several words counts only when written as a name. */
export function namesTool(text: string, name: string): boolean {
  const words = splitName(name);
  if (words.length <= 1) return splitName(text).includes(words[0] ?? name) || text.split(' ').includes(name);
  const spellings = [name, words.join('_'), words.join('-'), words.join('')];
  return spellings.some((spelling) => text.toLowerCase().includes(spelling.toLowerCase()));
}

function isRequest(text: string): boolean {
  const isSentence = text.includes(' ') || /\p{Lo}/u.test(text);
  return (
    isSentence &&
    text.length <= MAX_LENGTH &&
    /\p{L}/u.test(text) &&
    !/^[[{`#]|:$/.test(text) &&
    !PLACEHOLDER.test(text)
  );
}

function inJson(body: string): string[] {
  return stringsOf(parse(body.slice(body.indexOf('['), body.lastIndexOf(']') + 1)));
}

function stringsOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(stringsOf);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, item]) => (TEXT_KEY.test(key) ? stringsOf(item) : []));
}

function inLines(body: string): string[] {
  const lines = body.split('\n').map((line) => line.trim());
  const listed = lines.filter((line) => LIST_MARKER.test(line)).map((line) => line.replace(LIST_MARKER, ''));
  if (listed.length > 0) return listed.map((line) => line.replace(/^["“]([^"]*)["”]$/, '$1'));
  if (!lines.some((line) => /^["[{]/.test(line))) return lines;
  // Broken JSON: its whole strings, other than keys and the values of unrelated keys.
  const strings = [...body.matchAll(/(?:"(\w+)"\s*:\s*)?("(?:[^"\\\n]|\\.)*")/g)];
  return strings.flatMap(([, key, literal = '']) =>
    !key || TEXT_KEY.test(key) ? stringsOf(parse(literal)) : [],
  );
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
