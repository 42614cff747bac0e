import { member, sizeOf, sourceOf, stringOf, tryOutline, type JsonNode } from '../json/outline';
import { firstValueByte } from '../protocol/facts';
import { LISTS, type ListKind, type OfferArgument, type OfferEntry } from './offers';

export function outlineMessage(bytes: Uint8Array, depth: number): JsonNode | undefined {
  return tryOutline(bytes, depth, { start: firstValueByte(bytes), end: bytes.length });
}

/** An empty string is a real cursor. */
export function cursorOf(bytes: Uint8Array, node: JsonNode | undefined): string | undefined {
  return !node || node.type === 'null' ? undefined : (stringOf(bytes, node) ?? sourceOf(bytes, node));
}

/** Undefined if the reply has no list. */
export function readPage(
  bytes: Uint8Array,
  kind: ListKind,
): { entries: OfferEntry[]; nextCursor?: string } | undefined {
  const result = member(outlineMessage(bytes, 6), 'result');
  const elements = member(result, LISTS[kind].field)?.elements;
  if (!elements) return undefined;
  const text = (node: JsonNode, key: string): string | undefined => stringOf(bytes, member(node, key));
  const readArgument = (node: JsonNode): OfferArgument[] => {
    const [name, required] = [text(node, 'name'), member(node, 'required')];
    if (name === undefined) return [];
    return [
      {
        name,
        description: text(node, 'description'),
        required: !!required && sourceOf(bytes, required) === 'true',
      },
    ];
  };
  const readEntry = (node: JsonNode): OfferEntry[] => {
    const key = text(node, LISTS[kind].key);
    if (key === undefined) return [];
    return [
      {
        kind,
        key,
        name: text(node, 'name') || key,
        description: text(node, 'description'),
        mimeType: text(node, 'mimeType'),
        arguments: member(node, 'arguments')?.elements?.flatMap(readArgument) ?? [],
        bytes: sizeOf(node),
      },
    ];
  };
  return { entries: elements.flatMap(readEntry), nextCursor: cursorOf(bytes, member(result, 'nextCursor')) };
}

/** What a read or a get asks for. */
export function readTarget(
  bytes: Uint8Array,
): { key: string; arguments: Record<string, string> } | undefined {
  const params = member(outlineMessage(bytes, 3), 'params');
  const key = stringOf(bytes, member(params, 'uri') ?? member(params, 'name'));
  if (key === undefined) return undefined;
  const given = member(params, 'arguments')?.members ?? [];
  return {
    key,
    arguments: Object.fromEntries(
      given.map(({ key, value }) => [key, stringOf(bytes, value) ?? sourceOf(bytes, value)]),
    ),
  };
}
