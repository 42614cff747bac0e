import { member, sourceOf, stringOf, tryOutline, utf8, type JsonNode } from '../json/outline';
import { singularOf } from '../safety/given-values';
import type { Suggestion } from '../safety/probe-plan';
import { splitName } from '../safety/safe-call';
import { holdsSecret } from '../secrets';

const MAX_NAMES = 100;
const MAX_FOR_NAME = 8;
/** So that one long result leaves room for the other sources. */
const MAX_FROM_PLACE = 4;
const MAX_VALUE_LENGTH = 300;
const MAX_DEPTH = 12;
/** Over all that one search reads. */
const MAX_NODES = 200_000;
const MASKED = /\*{3}/;
/** `Key: value` on a line of its own, and Python's `'key': 'value'`. */
const PAIR = /^[ \t-]*([\w ]{1,40}): (.+)$|'(\w{1,40})': '([^'\\]*)'/g;
const ABSOLUTE_PATH = /^(?:\/[^/\s*]|[A-Z]:\\)/;
const PATH_NAME = /(?:^| )(?:path|file|dir|directory|folder)$/;
const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 10_000;
const SOURCE_ORDER: Suggestion['from'][] = ['call', 'completion', 'result'];

/** `orderIds` and `order_id` are one. */
export function likeness(name: string): string {
  return splitName(name).map(singularOf).join(' ');
}

/** Collects values for arguments, within a fixed amount of work. It takes none that is masked or a secret. */
export class Suggestions {
  readonly names: string[];
  private readonly found = new Map<string, Suggestion[]>();
  private readonly byLikeness = new Map<string, string[]>();
  private nodes = 0;

  constructor(
    names: string[],
    private readonly secretValues: string[] = [],
  ) {
    this.names = names.slice(0, MAX_NAMES);
    for (const name of this.names) {
      for (const like of new Set([name, name.split('.').at(-1)!].map(likeness)))
        this.byLikeness.set(like, [...(this.byLikeness.get(like) ?? []), name]);
    }
  }

  /** The names that a value under this key may serve. An `id` among `orders` serves `order_id` too. */
  namesFor(key: string, owner = ''): string[] {
    const [like, subject] = [likeness(key), likeness(owner).split(' ').at(-1)];
    return [like, `${subject} ${like}`].flatMap((each) => this.byLikeness.get(each) ?? []);
  }

  add(name: string, suggestion: Suggestion): void {
    const { value, from, where } = suggestion;
    const known = this.found.get(name) ?? [];
    const alike = known.filter((each) => each.from === from);
    if (alike.length >= MAX_FOR_NAME || alike.filter((each) => each.where === where).length >= MAX_FROM_PLACE)
      return;
    if (!value || value.length > MAX_VALUE_LENGTH || value.includes('\n') || MASKED.test(value)) return;
    if (known.some((each) => each.value === value)) return;
    if (holdsSecret(JSON.stringify({ [name.split('.').at(-1)!]: value }), this.secretValues)) return;
    this.found.set(name, [...known, suggestion]);
  }

  /** Looks through JSON, the JSON in its strings, and a result's text. */
  search(json: string | Uint8Array, from: Suggestion['from'], where: string, start: string[] = []): void {
    const visit = (bytes: Uint8Array, node: JsonNode | undefined, keys: string[], depth: number): void => {
      if (!node || ++this.nodes > MAX_NODES || depth > MAX_DEPTH) return;
      for (const { key, value } of node.members ?? [])
        visit(bytes, value, [key, keys[0] ?? where], depth + 1);
      for (const element of node.elements ?? []) visit(bytes, element, keys, depth + 1);
      const value = node.type === 'number' ? sourceOf(bytes, node) : stringOf(bytes, node);
      if (value === undefined) return;
      const inner = /^\s*[[{]/.test(value) ? utf8(value) : undefined;
      const embedded = inner && tryOutline(inner, MAX_DEPTH);
      if (embedded) return visit(inner, embedded, [], depth + 1);
      if (from === 'result' && keys[0] === 'text') this.searchText(value, where);
      // The result's own envelope, such as a block's `type`, is not the server's data.
      if (keys[0] === undefined || (from === 'result' && keys[1] === 'content')) return;
      for (const name of this.namesFor(keys[0], keys[1])) this.add(name, { value, from, where });
    };
    const bytes = typeof json === 'string' ? utf8(json) : json;
    let node = this.nodes > MAX_NODES ? undefined : tryOutline(bytes, MAX_DEPTH);
    for (const key of start) node = member(node, key);
    visit(bytes, node, [], 0);
  }

  private searchText(text: string, where: string): void {
    const paths = [...this.byLikeness].flatMap(([like, names]) => (PATH_NAME.test(like) ? names : []));
    const offer = (names: string[], value: string): void => {
      if (++this.nodes <= MAX_NODES)
        for (const name of names) this.add(name, { value, from: 'result', where });
    };
    for (const whole of text.split('\n', MAX_LINES)) {
      if (this.nodes > MAX_NODES) return;
      const line = whole.slice(0, MAX_LINE_LENGTH).trim();
      if (ABSOLUTE_PATH.test(line)) offer(paths, line);
      for (const [, label, rest, key = label, value = rest] of line.matchAll(PAIR))
        offer(this.namesFor(key!, where), value!);
    }
  }

  byName(): Record<string, Suggestion[]> {
    const rank = ({ from }: Suggestion): number => SOURCE_ORDER.indexOf(from);
    return Object.fromEntries(
      this.names.map((name) => [
        name,
        (this.found.get(name) ?? []).toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_FOR_NAME),
      ]),
    );
  }
}
