import { messageOf } from '../errors';
import type { JsonObject, ToolDefinition } from '../protocol/tool';
import { clip } from '../text/format';
import { ArgumentJudge, quoted, type Place } from './judge-arguments';
import { isReadWord } from './judge-value';
import { jsonOfTyped, ToolValues, TYPE_WORDS, typesOf } from './given-values';
import type { GivenValues, Need } from './probe-plan';
import { listOf, MAX_CHOICES, stated } from './schema-reader';
import { WRITE_WORDS } from './words';

const MAX_DEPTH = 16;
const MAX_NAMED = 8;
const DESCRIPTION_LENGTH = 300;

/** An argument that the user may give a value. */
export interface Ask extends Omit<Need, 'tools'> {
  isRequired: boolean;
  /** The key of the value that it was given. */
  key?: string;
}

/** With neither `json` nor `refusal`, the schema offers nothing. Text keeps a typed number's digits. */
interface Choice {
  json?: string;
  refusal?: string;
  asks?: Ask[];
}

interface Deriving {
  judge: ArgumentJudge;
  given: ToolValues;
}

export type Derived = { asks: Ask[] } & ({ argumentsJson: string } | { reason: string; missing?: string[] });

/** The least arguments that the given values and the schema offer and the safe-call rule allows, or why there are none. */
export function deriveArguments(tool: ToolDefinition, values: GivenValues = {}): Derived {
  try {
    const judge = new ArgumentJudge(tool);
    const deriving = { judge, given: new ToolValues(values, tool.name) };
    const { json, refusal, asks = [] } = membersFor(deriving, judge.top, judge.reader.root, []);
    if (json) return { argumentsJson: json, asks };
    if (refusal) return { reason: refusal, asks };
    const missing = asks.filter(({ isGuessed, key }) => !isGuessed && !key).map(({ name }) => name);
    const names = missing.slice(0, MAX_NAMED).map(quoted).join(', ');
    return {
      reason: `it needs a value for ${names}${missing.length > MAX_NAMED ? ', …' : ''}`,
      missing,
      asks,
    };
  } catch (error) {
    return { reason: messageOf(error), asks: [] };
  }
}

/** The required members, those that are named for this tool, and those that are not safe to leave out. */
function membersFor(deriving: Deriving, place: Place, rule: JsonObject, path: string[]): Choice {
  const { judge, given } = deriving;
  const chain = new Set([rule]);
  for (const link of chain) chain.add(judge.reader.target(link) ?? link);
  const required = new Set(
    [...chain].flatMap((link) => listOf(link.required)).filter((key) => typeof key === 'string'),
  );
  const members: (string | undefined)[] = [];
  const asks: Ask[] = [];
  let refusal: string | undefined;
  for (const key of new Set([...required, ...place.field.properties.keys()])) {
    const member = judge.member(place, key);
    const risk = required.has(key) ? undefined : judge.omissionRisk(member);
    if (!required.has(key) && !risk && !given.names([...path, key])) continue;
    const choice = memberFor(deriving, member, [...path, key]);
    for (const ask of choice.asks ?? [])
      asks.push({ ...ask, isRequired: ask.isRequired && required.has(key) });
    members.push(choice.json && `${JSON.stringify(key)}:${choice.json}`);
    if (!choice.json) refusal ??= choice.refusal ?? (risk && noHarmless(risk));
  }
  return members.every(Boolean) ? { json: `{${members.join(',')}}`, asks } : { refusal, asks };
}

function noHarmless(refusal: string): string {
  return `no harmless arguments were found: ${refusal}`;
}

/** A given value that cannot be sent is never replaced by another. */
function memberFor(deriving: Deriving, place: Place, path: string[]): Choice {
  const { judge, given } = deriving;
  const derived = valueFor(deriving, place, path);
  const [type] = typesOf(place.field);
  const about = stated(place.field, 'description').find((text) => typeof text === 'string');
  const ask: Ask = {
    name: path.join('.'),
    type: type!,
    description: about && clip(about, DESCRIPTION_LENGTH),
    isGuessed: derived.json !== undefined,
    isRequired: true,
  };
  const typed = given.find(path, type === 'array');
  // An object is asked for by its members.
  if (!typed) return derived.asks?.length || derived.refusal ? derived : { ...derived, asks: [ask] };
  const asks = [{ ...ask, key: typed.key }];
  const json = jsonOfTyped(typed.text, place.field, judge.reader);
  if (!json) {
    const takes = type === 'array' ? 'a JSON array' : TYPE_WORDS[type!];
    return { refusal: `${quoted(ask.name)} takes ${takes}`, asks };
  }
  const refusal = judge.refusal(place, JSON.parse(json), true);
  return refusal ? { refusal: `the value is not safe to send: ${refusal}`, asks } : { json, asks };
}

function valueFor(deriving: Deriving, place: Place, path: string[]): Choice {
  let first: Choice = {};
  const named = place.field.properties.size > 0 && deriving.given.names(path);
  for (const candidate of place.depth > MAX_DEPTH ? [] : candidatesFor(deriving, place, path)) {
    if ('value' in candidate) {
      // An object's default would pass over the values for its members.
      if (named) continue;
      if (!isExact(candidate.value)) break;
      const refusal = deriving.judge.refusal(place, candidate.value, false);
      if (!refusal) return { json: JSON.stringify(candidate.value) };
      first.refusal ??= noHarmless(refusal);
    } else if (candidate.json) return candidate;
    else first = { refusal: first.refusal ?? candidate.refusal, asks: first.asks ?? candidate.asks };
  }
  return first;
}

/** What the schema offers is yet to be judged. An object that was built of judged members is a `Choice`. */
function* candidatesFor(
  deriving: Deriving,
  place: Place,
  path: string[],
): Generator<{ value: unknown } | Choice> {
  const { field } = place;
  // In `["post", "list"]`, the first is no noun.
  const isVerbs = field.choices.some(isReadWord);
  const isDoubtful = (value: unknown): boolean =>
    isVerbs && typeof value === 'string' && WRITE_WORDS.has(value.toLowerCase());
  for (const rule of field.rules) {
    const offered =
      'const' in rule
        ? [rule.const]
        : [rule.default, ...[rule.examples, rule.enum].flatMap((list) => listOf(list).slice(0, MAX_CHOICES))];
    for (const value of offered) if (value !== undefined && !isDoubtful(value)) yield { value };
  }
  for (const rule of field.rules) {
    if ('const' in rule || 'enum' in rule) continue;
    for (const type of [rule.type].flat()) {
      if (type === 'boolean') yield* [{ value: false }, { value: true }];
      if (type === 'array' && !rule.minItems) yield { value: [] };
      if (type === 'integer' || type === 'number')
        yield { value: smallestNumber(field.rules, type === 'integer') };
      if (type !== 'object') continue;
      const built = membersFor(deriving, place, rule, path);
      // The object's own name may ask for a write, as `update` does.
      const refusal = built.json && deriving.judge.refusal(place, JSON.parse(built.json), true);
      yield refusal ? { refusal: noHarmless(refusal), asks: built.asks } : built;
    }
  }
}

/** A parsed integer past 2^53 may have lost digits, and would name something else. */
function isExact(value: unknown): boolean {
  return typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function smallestNumber(rules: JsonObject[], isInteger: boolean): number {
  const [minimum, exclusiveMinimum, multipleOf] = ['minimum', 'exclusiveMinimum', 'multipleOf'].map(
    (keyword) => rules.find((rule) => keyword in rule)?.[keyword],
  );
  let value = typeof minimum === 'number' ? Math.max(1, minimum) : 1;
  if (typeof exclusiveMinimum === 'number' && value <= exclusiveMinimum)
    value = Math.floor(exclusiveMinimum) + 1;
  if (typeof multipleOf === 'number' && multipleOf > 0) value = Math.ceil(value / multipleOf) * multipleOf;
  return isInteger ? Math.ceil(value) : value;
}
