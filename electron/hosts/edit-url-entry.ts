// Wrapping a URL entry replaces keys, so its bytes come back from a record. Without one that fits, its values do.
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../shared/errors';
import { isObject } from '../../shared/protocol/tool';
import { isSecretName, maskUrl } from '../../shared/secrets';
import { NETWORK_VARIABLES } from '../../shared/servers/server-url';
import {
  addressOf,
  argvOf,
  envKeyOf,
  setAsideIn,
  tableOf,
  toBridged,
  toRemote,
  URL_KEYS,
  URL_VARIABLE,
  urlKeyOf,
  type EntryFacts,
  type Fields,
  type Replacement,
} from './bridged-entry';
import { parseConfig } from './config-document';
import { ConfigText, quote } from './edit-members';
import type { Syntax } from './entry-layout';
import type { Original } from './find-servers';
import { NESTING_KEYS } from './known-hosts';
import { valueAt } from './known/host-settings';
import { bridgeIn } from './wrapper';

export interface UrlEntryPlace {
  syntax: Syntax;
  entry: string[];
  host: EntryFacts;
}

export interface EditedEntry {
  text: string;
  /** The keys that changed, with secrets masked. */
  before: string;
  after: string;
  original?: Original;
}

/** @throws InputError, whose message completes "It is left alone because …". */
export function wrapUrlEntry(text: string, place: UrlEntryPlace): EditedEntry {
  const entry = new WrittenEntry(text, place);
  const { fields } = entry;
  if (bridgeIn(argvOf(fields))) return changeOf(entry, entry);
  const key = urlKeyOf(fields);
  if (!key || fields.command) throw new InputError('it has a command as well as a URL, or neither');
  const wrapped = entry.replaced(key, toBridged(fields, place.entry.at(-1)!, place.host));
  const secrets = wrapped.secrets();
  return {
    ...changeOf(entry, wrapped),
    original: {
      entry: place.entry,
      form: { key, type: typeof fields.type === 'string' ? fields.type : undefined },
      ...differingPart(withHoles(text, secrets), withHoles(wrapped.text, secrets)),
    },
  };
}

/** @throws InputError, as `wrapUrlEntry` does. */
export function unwrapUrlEntry(text: string, place: UrlEntryPlace, original?: Original): EditedEntry {
  const wrapped = new WrittenEntry(text, place);
  if (!bridgeIn(argvOf(wrapped.fields))) return changeOf(wrapped, wrapped);
  const rebuilt = wrapped.replaced('command', toRemote(wrapped.fields, place.host, original?.form));
  return changeOf(wrapped, (original && restored(wrapped, original, rebuilt)) ?? rebuilt);
}

/** The entry with its old bytes, if they are still to be had and say what `rebuilt` says. */
function restored(
  wrapped: WrittenEntry,
  original: Original,
  rebuilt: WrittenEntry,
): WrittenEntry | undefined {
  const secrets = wrapped.secrets();
  const text = withHoles(wrapped.text, secrets);
  const meaning = ({ fields }: WrittenEntry): unknown => [addressOf(fields), Boolean(fields.command)];
  // Two projects in one file can have the same entry.
  for (let at = text.indexOf(original.after); at >= 0; at = text.indexOf(original.after, at + 1)) {
    const holed = text.slice(0, at) + original.before + text.slice(at + original.after.length);
    try {
      const filled = holed.replace(/\0([^\0]*)\0/g, (hole, name: string) => secrets.get(name) ?? hole);
      const entry = new WrittenEntry(filled, wrapped.place);
      if (isDeepStrictEqual(meaning(entry), meaning(rebuilt))) return entry;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}

/** The record has a name in place of each secret, which stays in the config alone and may be changed there. */
function withHoles(text: string, secrets: Map<string, string>): string {
  return [...secrets].reduce((result, [name, source]) => result.split(source).join(`\0${name}\0`), text);
}

function differingPart(before: string, after: string): Pick<Original, 'before' | 'after'> {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { before: before.slice(head, before.length - tail), after: after.slice(head, after.length - tail) };
}

class WrittenEntry {
  readonly fields: Fields;
  private readonly table: string[];
  private readonly config: ConfigText;

  /** @throws InputError */
  constructor(
    readonly text: string,
    readonly place: UrlEntryPlace,
  ) {
    const entry = valueAt(parseConfig(text, place.syntax, 'its file'), place.entry);
    if (!isObject(entry)) throw new InputError('it has gone from its file');
    const nesting = NESTING_KEYS.filter((key) => isObject(entry[key])).slice(0, 1);
    this.table = [...place.entry, ...nesting];
    this.fields = valueAt(entry, nesting) as Fields;
    this.config = new ConfigText(text, place.syntax);
  }

  /** The new keys take the place of `anchor`. */
  replaced(anchor: string, { remove, add, type }: Replacement): WrittenEntry {
    const at = (key: string): string[] => [...this.table, key];
    const gone = [...new Set([...remove, ...Object.keys(add), ...(type === undefined ? ['type'] : [])])];
    let config = gone.filter((key) => key !== anchor).reduce((c, key) => c.removeKey(at(key)), this.config);
    const written = config.at(at('type'));
    if (written && type !== undefined) config = config.replace(written, quote(type));
    const added = { ...(!written && type !== undefined && { type }), ...add };
    const pairs = Object.entries(added).map(([key, value]) =>
      pairSource(key, value, this.place.syntax, (text) => this.spelling(text)),
    );
    const result = new WrittenEntry(config.replaceKey(at(anchor), pairs).text, this.place);
    const kept = Object.entries(this.fields).filter(([key]) => !gone.includes(key));
    const expected = { ...Object.fromEntries(kept), ...add, ...(type !== undefined && { type }) };
    if (isSame(result.fields, expected)) return result;
    throw new InputError('the edited entry would not read back as intended');
  }

  /** Each value that a wrapped entry keeps off its command line, as the file spells it, by a name. */
  secrets(): Map<string, string> {
    const env = tableOf(this.fields[envKeyOf(this.place.host)]);
    const aside = Object.entries(setAsideIn(env)).flatMap(([key, value]) =>
      Object.entries(tableOf(isObject(value) ? value : { [key]: value })),
    );
    const named = [
      ...Object.entries(env),
      ...aside.filter(([key]) => isSecretName(key) || URL_KEYS.includes(key)),
    ];
    return new Map(named.map(([name, value]) => [name, this.spelling(value)]));
  }

  private spelling(value: string): string {
    const member = this.config.under(this.table).find((each) => each.value === value);
    return member ? this.config.source(member) : quote(value);
  }
}

/** The parsers' tables have prototypes of their own. */
const isSame = (a: unknown, b: unknown): boolean => isDeepStrictEqual(structuredClone(a), structuredClone(b));

function pairSource(key: string, value: unknown, syntax: Syntax, spell: (text: string) => string): string {
  const source = (of: unknown): string => {
    if (typeof of === 'string') return spell(of);
    if (Array.isArray(of)) return `[${of.map(source).join(', ')}]`;
    if (!isObject(of)) return String(of);
    const pairs = Object.entries(of).map(([name, inner]) => pairSource(name, inner, syntax, spell));
    return `{ ${pairs.join(', ')} }`;
  };
  if (syntax === 'json') return `${quote(key)}: ${source(value)}`;
  return `${/^[\w-]+$/.test(key) ? key : quote(key)} = ${source(value)}`;
}

function changeOf(from: WrittenEntry, to: WrittenEntry): EditedEntry {
  const preview = ({ fields, place }: WrittenEntry, other: WrittenEntry): string =>
    Object.entries(fields)
      .filter(([key, value]) => !isSame(value, other.fields[key]))
      .map(([key, value]) => pairSource(key, masked(key, value), place.syntax, quote))
      .join('\n');
  return { text: to.text, before: preview(from, to), after: preview(to, from) };
}

/** A scheme, or a variable without a default. */
const NO_SECRET = /(^(?:Bearer|Basic) |\$\{(?:\w+:)?[\w.-]+\}|\{(?:env|file):[^{}]+\})/;

/** Any header may be a secret, whatever its name. */
function masked(key: string, value: unknown, inTable = false): unknown {
  if (key === 'env_http_headers') return value;
  if (Array.isArray(value))
    return value.map((item, index) =>
      value[index - 1] === '--header-env'
        ? (item as unknown)
        : masked(key, item, inTable || value[index - 1] === '--header'),
    );
  if (isObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => [name, masked(name, inner, true)]),
    );
  if (typeof value !== 'string') return value;
  if (!inTable || key === URL_VARIABLE || NETWORK_VARIABLES.includes(key)) return maskUrl(value);
  return value
    .split(NO_SECRET)
    .map((part, index) => (index % 2 === 1 || part === '' ? part : '***'))
    .join('');
}
