// Adds and removes the items of a list and the keys of a table. Removing what was added gives the old text back.
import { getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { getStaticTOMLValue, parseTOML, type AST } from 'toml-eslint-parser';
import { InputError } from '../../shared/errors';
import type { Span, Syntax } from './entry-layout';

/** Its span is its value's. */
export interface Member extends Span {
  path: string[];
  /** Where its key begins, or its value in a list. */
  from: number;
  value: unknown;
  /** Of a list, or a table in braces. */
  members: Member[];
  /** Absent at the top, and under a TOML header. */
  parent?: Member;
  /** In TOML, the dotted keys that are written before its own. */
  prefix: string;
}

const COMMENT_OR_COMMA = /(?:\/\/|#)[^\r\n]*|\/\*[^]*?\*\/|,/g;

/** A text that parses. Each edit gives a new one. */
export class ConfigText {
  private readonly keyed: Member[] = [];
  /** TOML's `[table]` lines. */
  private readonly headers: Member[] = [];

  constructor(
    readonly text: string,
    readonly syntax: Syntax,
  ) {
    if (syntax === 'json') this.readJson(parseTree(text, [], { allowTrailingComma: true })!, []);
    else
      for (const node of parseTOML(text, { tomlVersion: '1.1' }).body[0].body) {
        if (node.type === 'TOMLKeyValue') this.readPair(node, []);
        else this.readTable(node);
      }
  }

  /** Of two equal keys, hosts read the last. */
  at(path: string[]): Member | undefined {
    return this.keyed.findLast((member) => isSamePath(member.path, path));
  }

  /** The key at `path` and all below it. */
  under(path: string[]): Member[] {
    return this.keyed.filter((member) => startsWith(member.path, path));
  }

  source({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  replace({ start, end }: Span, source: string): ConfigText {
    return new ConfigText(this.text.slice(0, start) + source + this.text.slice(end), this.syntax);
  }

  /** The key's table must exist. */
  addKey(path: string[], source: string): ConfigText {
    const [table, key] = [path.slice(0, -1), path.at(-1)!];
    if (this.syntax === 'json') return this.append(this.at(table)!, [`${quote(key)}: ${source}`]);
    const sibling = this.keyed.findLast((member) => isSamePath(member.path.slice(0, -1), table));
    if (!sibling) throw new InputError(`it has no table ${table.join('.')}`);
    const pair = `${sibling.prefix}${key} = ${source}`;
    if (sibling.parent) return this.append(sibling.parent, [pair]);
    const end = sibling.end + this.text.slice(sibling.end).search(/\r?\n|$/);
    return this.replace({ start: end, end }, this.lineBreakAt(sibling.from) + pair);
  }

  /** However it is written: twice, with dotted keys, or as a TOML table of its own. */
  removeKey(path: string[]): ConfigText {
    const member = this.under(path)[0] ?? this.headers.find((header) => startsWith(header.path, path));
    return member ? this.remove(member).removeKey(path) : this;
  }

  /** Puts `pairs`, each a key with its value, where the key at `path` is. */
  replaceKey(path: string[], pairs: string[]): ConfigText {
    const member = this.at(path);
    if (!member) throw new InputError(`it has no ${path.at(-1)}`);
    const { from, end, parent, prefix } = member;
    const gap = (parent ? ',' : '') + (this.beginsLine(from) ? this.lineBreakAt(from) : ' ');
    return this.replace({ start: from, end }, pairs.map((pair) => prefix + pair).join(gap));
  }

  /** After the last member and its comments, in the manner of the others. */
  append(container: Member, sources: string[]): ConfigText {
    if (sources.length === 0) return this;
    const { text } = this;
    const last = container.members.at(-1);
    const close = container.end - 1;
    const end = text.slice(0, close).trimEnd().length;
    const outer = this.lineBreakAt(container.from);
    const inner = outer + (/^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ');
    if (!last) {
      const isOpen = text.slice(container.start, close).includes('\n');
      const isSpread = isOpen || (this.syntax === 'json' && this.beginsLine(container.from));
      if (!isSpread) return this.replace({ start: end, end }, sources.join(', '));
      return this.replace({ start: end, end }, inner + sources.join(`,${inner}`) + (isOpen ? '' : outer));
    }
    const tail = text.slice(last.end, end);
    const inline = endsInLineComment(tail) ? inner : ' ';
    const gap = this.beginsLine(last.from) ? this.lineBreakAt(last.from) : inline;
    const added = gap + sources.join(`,${gap}`);
    const hasComma = this.commaAfter(last, close) !== undefined;
    return this.replace({ start: last.end, end }, hasComma ? `${tail}${added},` : `,${tail}${added}`);
  }

  /** With its comma and the space before it. Comments stay. */
  remove(member: Member): ConfigText {
    const { text } = this;
    const { parent, from, end } = member;
    if (!parent) {
      const ownLine = /^[ \t]*#/.test(text.slice(end)) ? from : text.slice(0, from).search(/(\r?\n)?[ \t]*$/);
      return this.replace({ start: ownLine, end }, '');
    }
    const index = parent.members.indexOf(member);
    const [previous, next] = [parent.members[index - 1], parent.members[index + 1]];
    const own = this.commaAfter(member, next?.from ?? parent.end);
    const comma = own ?? (previous && this.commaAfter(previous, from));
    let [before, after] = [text.slice(0, from), text.slice(end)];
    if (own !== undefined) after = text.slice(end, own) + text.slice(own + 1);
    else if (comma !== undefined) before = text.slice(0, comma) + text.slice(comma + 1, from);
    const gap = before.slice(previous?.end ?? parent.start + 1);
    if (gap === '' && next) after = after.replace(/^ /, '');
    else if (!endsInLineComment(gap) || /^[ \t]*\r?\n/.test(after)) before = before.trimEnd();
    return new ConfigText(before + after, this.syntax);
  }

  private commaAfter({ end }: Member, limit: number): number | undefined {
    const comma = [...this.text.slice(end, limit).matchAll(COMMENT_OR_COMMA)].find(
      ([token]) => token === ',',
    );
    return comma && end + comma.index;
  }

  private lineUpTo(offset: number): string {
    return this.text.slice(this.text.slice(0, offset).lastIndexOf('\n') + 1, offset);
  }

  private beginsLine(offset: number): boolean {
    return this.lineUpTo(offset).trim() === '';
  }

  /** Starts a line that is indented like the one at `offset`. */
  private lineBreakAt(offset: number): string {
    return (this.text.includes('\r\n') ? '\r\n' : '\n') + /^[ \t]*/.exec(this.lineUpTo(offset))![0];
  }

  private readJson(node: Node, path: string[] | null, parent?: Member, from = node.offset): void {
    const span = { start: node.offset, end: node.offset + node.length };
    const member = this.note({ ...span, from, value: getNodeValue(node), parent, prefix: '' }, path);
    for (const child of node.children ?? []) {
      if (node.type === 'array') this.readJson(child, null, member);
      else {
        const [key, value] = child.children!;
        this.readJson(value!, path && [...path, String(key!.value)], member, child.offset);
      }
    }
  }

  private readTable({ resolvedKey, range: [start], key, body }: AST.TOMLTable): void {
    const [path, end] = [resolvedKey.map(String), this.text.indexOf(']', key.range[1]) + 1];
    this.headers.push({ path, start, from: start, end, value: undefined, members: [], prefix: '' });
    for (const pair of body) this.readPair(pair, path);
  }

  private readPair({ key, value }: AST.TOMLKeyValue, table: string[] | null, parent?: Member): void {
    const prefix = this.text.slice(key.range[0], key.keys.at(-1)!.range[0]);
    this.readToml(value, table && [...table, ...getStaticTOMLValue(key)], parent, key.range[0], prefix);
  }

  private readToml(
    node: AST.TOMLContentNode,
    path: string[] | null,
    parent?: Member,
    from = node.range[0],
    prefix = '',
  ): void {
    const [start, end] = node.range;
    const member = this.note({ start, end, from, value: getStaticTOMLValue(node), parent, prefix }, path);
    if (node.type === 'TOMLArray') for (const item of node.elements) this.readToml(item, null, member);
    if (node.type === 'TOMLInlineTable') for (const pair of node.body) this.readPair(pair, path, member);
  }

  /** What lies in a list has no path. */
  private note(found: Omit<Member, 'path' | 'members'>, path: string[] | null): Member {
    const member = { ...found, path: path ?? [], members: [] };
    found.parent?.members.push(member);
    if (path) this.keyed.push(member);
    return member;
  }
}

export function isSamePath(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((key, index) => key === b[index]);
}

const startsWith = (path: string[], start: string[]): boolean =>
  isSamePath(path.slice(0, start.length), start);

/** A string in JSON and in TOML alike, which alone forbids a bare DEL. */
export function quote(word: string): string {
  return JSON.stringify(word).replaceAll('\x7f', '\\u007f');
}

function endsInLineComment(gap: string): boolean {
  return /^(\/\/|#)/.test(gap.match(COMMENT_OR_COMMA)?.at(-1) ?? '');
}
