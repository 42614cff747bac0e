import { tryOutline, utf8 } from '../json/outline';
import { minifyJson } from '../json/reformat';
import type { GivenValues, ValueType } from './probe-plan';
import { stated, type Field, type SchemaReader } from './schema-reader';

const TYPES: ValueType[] = ['string', 'integer', 'number', 'boolean', 'array', 'object'];

export const TYPE_WORDS: Record<ValueType, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a JSON object',
};

/** `path` for `paths`, `query` for `queries`. */
export function singularOf(name: string): string {
  return name.replace(/ies$/, 'y').replace(/(?<=[^s])s$/, '');
}

/** The types that a field takes, the one that is simplest to type first. */
export function typesOf(field: Field): ValueType[] {
  const types = [...stated(field, 'type').flat(), ...field.choices.map((choice) => typeof choice)];
  const known = TYPES.filter((type) => types.includes(type));
  return known.length > 0 ? known : field.properties.size > 0 ? ['object'] : ['string'];
}

/** The values that one tool may take. */
export class ToolValues {
  /** By name. One for this very tool comes first, then the one whose `*` stands for least. */
  private readonly own = new Map<string, { key: string; text: string; rank: number }>();

  constructor(
    private readonly values: GivenValues,
    tool: string,
  ) {
    for (const [key, text] of Object.entries(values)) {
      const [, start] = /^([^*]*)\*\./.exec(key) ?? [];
      const isExact = key.startsWith(`${tool}.`);
      if (!text || !(isExact || (start !== undefined && tool.startsWith(start)))) continue;
      const name = key.slice(isExact ? tool.length + 1 : start!.length + 2);
      const rank = isExact ? Infinity : start!.length;
      if (rank > (this.own.get(name)?.rank ?? -1)) this.own.set(name, { key, text, rank });
    }
  }

  /** Whether a value for this tool names the argument, or a member of it. */
  names(path: string[]): boolean {
    const name = path.join('.');
    return [...this.own.keys()].some((own) => own === name || own.startsWith(`${name}.`));
  }

  /** A nested member answers to its own name too, and a list to the singular. */
  find(path: string[], isList: boolean): { key: string; text: string } | undefined {
    const exact = [path.join('.'), path.at(-1)!];
    for (const names of isList ? [exact, exact.map(singularOf)] : [exact]) {
      const own = names.map((name) => this.own.get(name)).find(Boolean);
      if (own) return own;
      const key = names.find((name) => Object.hasOwn(this.values, name) && this.values[name]);
      if (key !== undefined) return { key, text: this.values[key]! };
    }
    return undefined;
  }
}

/** Typed text as the JSON that its field takes, with a number's own digits. Undefined if it is of another type. */
export function jsonOfTyped(text: string, field: Field, reader: SchemaReader): string | undefined {
  const types = typesOf(field);
  if (!types.includes('array') || types.includes('string') || typeOfJson(text) === 'array')
    return jsonOfOne(text, types);
  const item = jsonOfOne(text, typesOf(reader.field(stated(field, 'items').flat())));
  return item && `[${item}]`;
}

function jsonOfOne(text: string, types: ValueType[]): string | undefined {
  const type = typeOfJson(text);
  const isScalar = type === 'number' || type === 'boolean';
  if (types.includes('string') && isScalar) return JSON.stringify(text);
  if (types.some((each) => each === type || (each === 'integer' && type === 'number')))
    return type === 'string' ? JSON.stringify(text) : minifyJson(text);
  return types.includes('string') ? JSON.stringify(text) : undefined;
}

function typeOfJson(text: string): string | undefined {
  return tryOutline(utf8(text), 0)?.type;
}
