import { stringOf, tryOutline, type Span } from '../json/outline';
import { CLOSE_BRACE, CLOSE_BRACKET, JsonScanner, OPEN_BRACE, OPEN_BRACKET } from '../json/scanner';
import { firstValueByte } from '../protocol/facts';

export type PayloadPart = 'text' | 'media' | 'structured';

/** Where the protocol puts payloads below some value. */
export type Shape = PayloadPart | ReadonlyMap<string | typeof ELEMENT, Shape>;

/** The step to any element of an array. */
export const ELEMENT = Symbol('element');
export const QUOTE = 0x22;

const shape = (members: Record<string, Shape>, element?: Shape): Shape =>
  new Map<string | typeof ELEMENT, Shape>([
    ...Object.entries(members),
    ...(element ? [[ELEMENT, element] as const] : []),
  ]);

const RESOURCE = shape({ text: 'text', blob: 'media' });
const BLOCK = { text: 'text', data: 'media', resource: RESOURCE } as const;
const CONTENT = shape(BLOCK, shape(BLOCK));
const MESSAGES = shape({}, shape({ content: CONTENT }));
const RESULT = {
  content: CONTENT,
  contents: shape({}, RESOURCE),
  messages: MESSAGES,
  structuredContent: 'structured',
} as const;

/** Tool, resource and prompt results, a task's nested result, and a sampling request's messages. */
export const MESSAGE_SHAPE = shape({
  result: shape({ ...RESULT, result: shape(RESULT) }),
  params: shape({ result: shape(RESULT), messages: MESSAGES }),
});

/** A scanner at the start of the one JSON value in `bytes`, or undefined if they hold anything else. */
export function scannerOf(bytes: Uint8Array): JsonScanner | undefined {
  const start = firstValueByte(bytes);
  return tryOutline(bytes, 0, { start, end: bytes.length }) && new JsonScanner(bytes, start, bytes.length);
}

/** Calls `visit` at each member's or element's value, which it must pass. False if the value has no inside. */
export function eachChild(
  scanner: JsonScanner,
  visit: (step: string | typeof ELEMENT, start: number) => void,
): boolean {
  const first = scanner.peek();
  if (first !== OPEN_BRACE && first !== OPEN_BRACKET) return false;
  const closer = first === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
  for (let more = scanner.open(closer); more; more = scanner.next(closer)) {
    scanner.peek();
    const start = scanner.at;
    visit(
      first === OPEN_BRACKET
        ? ELEMENT
        : stringOf(scanner.bytes, { type: 'string', start, end: scanner.skipKey() })!,
      start,
    );
  }
  return true;
}

/** Reports each payload of a frame in order, keeping none. Text and media are strings, quotes included. */
export function eachPayload(frame: Uint8Array, visit: (part: PayloadPart, span: Span) => void): void {
  const walk = (scanner: JsonScanner, expected: Shape | undefined): void => {
    if (typeof expected === 'object' && eachChild(scanner, (step) => walk(scanner, expected.get(step))))
      return;
    const isString = scanner.peek() === QUOTE;
    const start = scanner.at;
    scanner.skipValue();
    if (typeof expected === 'string' && (isString || expected === 'structured'))
      visit(expected, { start, end: scanner.at });
  };
  const scanner = scannerOf(frame);
  if (scanner) walk(scanner, MESSAGE_SHAPE);
}
