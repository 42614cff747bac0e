import { utf8, type Span } from '../../json/outline';
import type { Block } from './blocks';
import { firstWhere } from './layer';
import { containerOf, textOf } from './nodes';

const decoder = new TextDecoder('latin1');

/** One character for each byte, so that a place in it is a place in the bytes. */
export const bytewise = (bytes: Uint8Array): string => decoder.decode(bytes);

const hex = (unit: number): string => unit.toString(16).padStart(4, '0');
const literal = (text: string): string =>
  Array.from(bytewise(utf8(text)), (byte) => `\\u${hex(byte.charCodeAt(0))}`).join('');

/** JSON's `\u00e9`, behind the more backslashes the deeper it is quoted. */
const escaped = (text: string): string =>
  text
    .split('')
    .map((unit) => hex(unit.charCodeAt(0)).replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`))
    .map((digits) => `\\\\{1,8}u${digits}`)
    .join('');

const OUTSIDE_AN_ESCAPE = String.raw`(?<!(?<!\\)(?:\\\\){0,8}\\(?:u[\da-fA-F]{0,3})?)`;
const IN_JSON: Record<string, string> = { '"': '\\\\{0,7}"', '/': '\\\\{0,7}/', '\\': '\\\\\\\\' };

/** Matches in any case, and in JSON however it is escaped, and with or without a space after a key. */
function patternOf(query: string, isJson: boolean): RegExp {
  const parts = Array.from(query).map((character, at, all) => {
    if (isJson && character === ' ' && all[at - 1] === ':' && all[at - 2] === '"') return ' ?';
    const cases = [...new Set([character, character.toLowerCase(), character.toUpperCase()])];
    const spellings = isJson
      ? cases.flatMap((one) => [IN_JSON[one] ?? literal(one), ...(/\w/.test(one) ? [] : [escaped(one)])])
      : cases.map(literal);
    return `(?:${spellings.join('|')})`;
  });
  return new RegExp(parts.join(''), 'g');
}

/** Every place where a result's blocks hold a text, in order. Media are left out. */
export class Matches {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  /** How many matches lie before each block. */
  private readonly before: number[] = [];

  constructor(
    blocks: Block[],
    readonly query: string,
    readonly plain: boolean,
  ) {
    if (!query) return;
    const [inText, inJson] = [patternOf(query, false), patternOf(query, true)];
    const outside = new RegExp(OUTSIDE_AN_ESCAPE, 'y');
    for (const { root, media } of blocks) {
      this.before.push(this.count);
      if (media) continue;
      const { layer, start, end } = textOf(root);
      const text = bytewise(layer.bytes.subarray(start, end));
      const pattern = !plain && containerOf(root) ? inJson : inText;
      for (let found; (found = pattern.exec(text));) {
        outside.lastIndex = found.index;
        if (pattern === inJson && !outside.test(text)) pattern.lastIndex = found.index + 1;
        else {
          this.starts.push(start + found.index);
          this.ends.push(start + pattern.lastIndex);
        }
      }
    }
  }

  get count(): number {
    return this.starts.length;
  }

  at(match: number): { block: number; offset: number } | undefined {
    const offset = this.starts[match];
    if (offset === undefined) return undefined;
    return { block: firstWhere(this.before.length, (block) => this.before[block]! > match) - 1, offset };
  }

  /** Those that touch a span of a block. */
  within(block: number, { start, end }: Span): (Span & { match: number })[] {
    const [first, last] = [this.before[block] ?? 0, this.before[block + 1] ?? this.count];
    const found = [];
    let match = first + firstWhere(last - first, (next) => this.ends[first + next]! > start);
    for (; match < last && this.starts[match]! < end; match++)
      found.push({ match, start: this.starts[match]!, end: this.ends[match]! });
    return found;
  }
}
