import { isObject } from '../../../shared/protocol/tool';
import { mapSchema, propertiesOf, requiredOf, type Schema } from './map-schema';
import { claimName } from './names';

const ANTHROPIC_KEY = /^[\w.-]{1,64}$/;

/** A key's replacement differs from every other key in the schema, so it maps back at any depth. */
export function withLegalKeys(declared: Schema): { schema: Schema; serverKeys: Map<string, string> } {
  const taken = new Set<string>();
  mapSchema(declared, (node) => {
    for (const key of Object.keys(propertiesOf(node))) taken.add(key);
    return node;
  });
  const illegal = [...taken].filter((key) => !ANTHROPIC_KEY.test(key));
  const replacements = new Map(illegal.map((key) => [key, claimName(key, taken)]));
  const replace = (key: string): string => replacements.get(key) ?? key;
  const schema = mapSchema(declared, (node) => {
    const changed = { ...node };
    if (node.properties)
      changed.properties = Object.fromEntries(
        Object.entries(propertiesOf(node)).map(([key, value]) => [replace(key), value]),
      );
    if (node.required) changed.required = requiredOf(node).map(replace);
    return changed;
  });
  return { schema, serverKeys: new Map([...replacements].map(([key, replacement]) => [replacement, key])) };
}

export function restoreKeys(value: unknown, serverKeys: Map<string, string>): unknown {
  if (Array.isArray(value)) return value.map((item) => restoreKeys(item, serverKeys));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [serverKeys.get(key) ?? key, restoreKeys(item, serverKeys)]),
  );
}
