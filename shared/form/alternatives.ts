import type { Members, Value } from './value';

/** Schemas that all apply to one value, the outermost first. */
export type Rules = Members[];

const MAX_ALTERNATIVES = 64;
const MAX_STEPS = 1000;

export function listOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

function findAnchor(value: Value, name: string): Value | undefined {
  if (value instanceof Map && (value.get('$anchor') === name || value.get('$id') === `#${name}`))
    return value;
  for (const inner of value instanceof Map ? value.values() : listOf(value)) {
    const found = findAnchor(inner, name);
    if (found) return found;
  }
  return undefined;
}

function decoded(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

export function pointerSteps(pointer: string): string[] {
  const steps = pointer.split('/').slice(1);
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Undefined for a reference that leads nowhere, or out of this schema. */
function follow(reference: string, root: Value): Value | undefined {
  const [base, fragment = ''] = reference.split('#');
  if (base && !(root instanceof Map && root.get('$id') === base)) return undefined;
  const pointer = decoded(fragment);
  if (pointer && !pointer.startsWith('/')) return findAnchor(root, pointer);
  return pointerSteps(pointer).reduce<Value | undefined>(
    (at, step) => (at instanceof Map ? at.get(step) : listOf(at)[Number(step)]),
    root,
  );
}

/**
 * Multiplies out `$ref`, `allOf`, `anyOf` and `oneOf` at one level: each result is one way to meet all of
 * `schemas`. Properties and items stay unopened, so a recursive schema costs only what is looked at.
 */
export function alternativesOf(schemas: Value[], root: Value): Rules[] {
  let steps = 0;
  const both = (left: Rules[], right: Rules[]): Rules[] =>
    left.flatMap((a) => right.map((b) => [...new Set([...a, ...b])])).slice(0, MAX_ALTERNATIVES);

  const expand = (schema: Value | undefined, within: Rules): Rules[] => {
    if (!(schema instanceof Map) || within.includes(schema) || ++steps > MAX_STEPS) return [[]];
    const inner = (part: Value | undefined): Rules[] => expand(part, [...within, schema]);
    const reference = schema.get('$ref');
    const groups = [
      ...(typeof reference === 'string' ? [inner(follow(reference, root))] : []),
      ...listOf(schema.get('allOf')).map(inner),
      ...['anyOf', 'oneOf'].map((keyword) => listOf(schema.get(keyword)).flatMap(inner)),
    ];
    return groups.filter((group) => group.length > 0).reduce(both, [[schema]]);
  };

  return schemas.map((schema) => expand(schema, [])).reduce(both, [[]]);
}
