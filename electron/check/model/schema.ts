import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../../shared/protocol/tool';
import { mapSchema, propertiesOf, requiredOf, type Schema } from './map-schema';

const REFUSED_AT_TOP = ['anyOf', 'oneOf', 'allOf', 'enum', 'const', 'not', '$ref', 'required'];

/** An input schema as both APIs take it: JSON Schema 2020-12, with one plain object at the top. */
export function acceptableSchema(declared: unknown): Schema {
  const root = mapSchema(isObject(declared) ? declared : {}, modernise);
  const { properties, required } = flatten(root, root, new Set());
  const rest = Object.entries(root).filter(([key]) => !REFUSED_AT_TOP.includes(key));
  const isObjectSchema = [root.type ?? 'object'].flat().includes('object');
  return {
    ...(isObjectSchema && Object.fromEntries(rest)),
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required: [...new Set(required)] }),
  };
}

function modernise(schema: Schema): Schema {
  const node = { ...schema };
  delete node.$schema;
  if (Array.isArray(node.required)) node.required = [...new Set(requiredOf(node))];
  else delete node.required;
  if (Array.isArray(node.items)) {
    node.prefixItems = node.items;
    node.items = node.additionalItems ?? {};
    delete node.additionalItems;
  }
  if ([node.type].flat().includes('array')) node.items ??= {};
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (typeof node[exclusive] === 'boolean') node[exclusive] = node[exclusive] ? node[bound] : undefined;
  }
  return node;
}

interface Shape {
  properties: Map<string, unknown>;
  required: string[];
}

/** Every branch's properties are offered. Of alternatives, only what all of them require stays required. */
function flatten(node: Schema, root: Schema, followed: Set<unknown>): Shape {
  const shapesOf = (branches: unknown): Shape[] =>
    Array.isArray(branches) ? branches.filter(isObject).map((branch) => flatten(branch, root, followed)) : [];
  const target = followed.has(node.$ref) ? undefined : resolve(node.$ref, root);
  followed.add(node.$ref);
  const parts = [...shapesOf([target]), ...shapesOf(node.allOf)];
  const choices = [shapesOf(node.anyOf), shapesOf(node.oneOf)];
  const variants = new Map<string, unknown[]>();
  for (const [key, schema] of [...parts, ...choices.flat()].flatMap((shape) => [...shape.properties])) {
    const known = variants.get(key) ?? [];
    if (!known.some((other) => isDeepStrictEqual(other, schema))) variants.set(key, [...known, schema]);
  }
  const properties = new Map(Object.entries(propertiesOf(node)));
  for (const [key, schemas] of variants)
    if (!properties.has(key)) properties.set(key, schemas.length === 1 ? schemas[0] : { anyOf: schemas });
  const requiredByAll = (shapes: Shape[]): string[] =>
    shapes[0]?.required.filter((key) => shapes.every((shape) => shape.required.includes(key))) ?? [];
  return {
    properties,
    required: [
      ...requiredOf(node),
      ...parts.flatMap((part) => part.required),
      ...choices.flatMap(requiredByAll),
    ],
  };
}

function resolve(reference: unknown, root: Schema): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#/')) return undefined;
  return reference
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>((node, step) => (isObject(node) ? node[step] : undefined), root);
}
