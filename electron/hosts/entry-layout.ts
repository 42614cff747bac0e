// Where an entry's command and arguments stand in its file's text.
import { getNodeValue, parseTree, type Node, type ParseError } from 'jsonc-parser';
import { getStaticTOMLValue, parseTOML, type AST } from 'toml-eslint-parser';
import { InputError } from '../../shared/errors';
import { NESTING_KEYS } from './known-hosts';

export type Syntax = 'json' | 'toml';
export type EntryPath = readonly (string | number)[];

export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  value: string;
}

interface Field extends Span {
  keyStart: number;
  value: unknown;
  items?: (Span & { value: unknown })[];
  /** How an `args` key beside this one is written, up to its value. */
  argsKey: string;
  /** False in a TOML table, where a line break alone parts two fields. */
  commas: boolean;
}

export interface EntryLayout {
  command: Field & Word;
  args?: Span & { keyStart: number; items: Word[] };
  /** The command is the first item of the list that `args` spans. */
  isOneList?: boolean;
}

type FindField = (path: EntryPath) => Field | undefined;

/** In the last, `command` is an object that holds the arguments too. */
const SHAPES = [['command'], ...NESTING_KEYS.map((key) => [key, 'command']), ['command', 'path']];

/** @throws InputError if the text does not parse, or the entry has no command that can be edited. */
export function layoutOf(text: string, syntax: Syntax, entry: EntryPath): EntryLayout {
  const find = syntax === 'toml' ? tomlFields(text) : jsonFields(text);
  const list = find([...entry, 'command']);
  const [program, ...rest] = list?.items ? itemsOf(list, 'command') : [];
  if (list && program)
    return { command: { ...list, ...program }, args: { ...list, items: rest }, isOneList: true };
  for (const shape of SHAPES) {
    const command = find([...entry, ...shape]);
    if (typeof command?.value !== 'string' || command.value === '') continue;
    const args = find([...entry, ...shape.slice(0, -1), 'args']);
    return {
      command: { ...command, value: command.value },
      args: args && { ...args, items: itemsOf(args, 'args') },
    };
  }
  throw new InputError('it has no command');
}

function itemsOf({ items }: Field, key: string): Word[] {
  if (!items || items.some(({ value }) => typeof value === 'object'))
    throw new InputError(`its "${key}" is not a list of words`);
  return items.map((item) => ({ ...item, value: String(item.value) }));
}

export function wordsOf({ command, args }: EntryLayout): Word[] {
  return [command, ...(args?.items ?? [])];
}

function jsonFields(text: string): FindField {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0]) throw unparsable(text.slice(0, errors[0].offset).split('\n').length);
  const located = (node: Node): Span & { value: unknown } => ({
    start: node.offset,
    end: node.offset + node.length,
    value: getNodeValue(node) as unknown,
  });
  return (path) => {
    // Of two equal keys, hosts read the last.
    const node = path.reduce<Node | undefined>(
      (parent, key) =>
        parent?.type === 'array'
          ? parent.children?.[Number(key)]
          : parent?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1],
      root,
    );
    if (!node?.parent) return undefined;
    const items = node.type === 'array' ? (node.children ?? []).map(located) : undefined;
    return { ...located(node), keyStart: node.parent.offset, items, argsKey: '"args": ', commas: true };
  };
}

function tomlFields(text: string): FindField {
  const fields = new Map<string, Field>();
  const located = (node: AST.TOMLContentNode): Span & { value: unknown } => ({
    start: node.range[0],
    end: node.range[1],
    value: getStaticTOMLValue(node),
  });
  const visit = ({ key, value }: AST.TOMLKeyValue, table: EntryPath, commas: boolean): void => {
    const path = [...table, ...getStaticTOMLValue(key)];
    if (value.type === 'TOMLInlineTable') return value.body.forEach((inner) => visit(inner, path, true));
    fields.set(JSON.stringify(path), {
      ...located(value),
      keyStart: key.range[0],
      items: value.type === 'TOMLArray' ? value.elements.map(located) : undefined,
      argsKey: `${text.slice(key.range[0], key.keys.at(-1)!.range[0])}args = `,
      commas,
    });
  };
  for (const node of parseToml(text).body[0].body) {
    if (node.type === 'TOMLKeyValue') visit(node, [], false);
    else node.body.forEach((field) => visit(field, node.resolvedKey, false));
  }
  return (path) => fields.get(JSON.stringify(path));
}

function parseToml(text: string): AST.TOMLProgram {
  if (/\r(?!\n)/.test(text))
    throw new InputError('the lines of its file end in CR alone, where TOML needs LF or CRLF');
  try {
    return parseTOML(text, { tomlVersion: '1.1' });
  } catch (error) {
    throw unparsable((error as { lineNumber: number }).lineNumber);
  }
}

function unparsable(line: number): InputError {
  return new InputError(`line ${line} of its file does not parse`);
}
