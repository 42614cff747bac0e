import { isObject, type JsonObject } from './tool';

/** These hold values, not schemas. */
const DATA_KEYWORDS = ['const', 'default', 'enum', 'example', 'examples'];
/** These hold schemas by name, and a name is no keyword. */
const NAMING_KEYWORDS = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];

export interface Subschema {
  schema: JsonObject;
  /** `property` is reached from the root through `properties` alone. */
  kind: 'root' | 'property' | 'other';
  /** Of the nearest property or definition that it is, or is in. */
  name?: string;
}

/** A schema and each one in it, at any depth. One may be changed before the next is taken. */
export function* subschemasOf(root: unknown): Generator<Subschema> {
  const places: Subschema[] = isObject(root) ? [{ schema: root, kind: 'root' }] : [];
  for (const place of places) {
    yield place;
    for (const [keyword, value] of Object.entries(place.schema)) {
      if (DATA_KEYWORDS.includes(keyword)) continue;
      const kind = keyword === 'properties' && place.kind !== 'other' ? 'property' : 'other';
      const inner =
        NAMING_KEYWORDS.includes(keyword) && isObject(value)
          ? Object.entries(value)
          : [value].flat().map((schema) => [place.name, schema] as const);
      for (const [name, schema] of inner) if (isObject(schema)) places.push({ schema, kind, name });
    }
  }
}

const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;
const OBJECT_KEYWORDS = [...NAMING_KEYWORDS, 'additionalProperties', 'items'];

/** What the server meant: PHP writes an empty object as `[]`, and Go leaves a keyword out by writing `null`. */
export function asMeant(written: JsonObject): JsonObject {
  const root = structuredClone(written);
  for (const { schema } of subschemasOf(root)) {
    for (const [keyword, value] of Object.entries(schema)) {
      if (value === null && keyword !== 'const' && keyword !== 'default') delete schema[keyword];
      else if (isEmptyList(value) && OBJECT_KEYWORDS.includes(keyword)) schema[keyword] = {};
      else if (isObject(value) && NAMING_KEYWORDS.includes(keyword))
        for (const [name, inner] of Object.entries(value)) if (isEmptyList(inner)) value[name] = {};
    }
  }
  return root;
}
