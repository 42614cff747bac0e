import { groupBy } from '../collections';
import { descriptionOf, isObject, type ToolDefinition } from '../protocol/tool';
import { findDirectives } from './directives';
import type { Flag, Mark } from './flag';
import { findGuidance } from './guidance';
import { findHiddenText } from './hidden-text';
import { isSwitchSchema, withoutSwitches } from './switches';

/** Keeps a hostile text from filling reports. It counts by kind, so that one kind cannot crowd out another. */
const MAX_OF_A_KIND = 50;

function flagsOf(where: string, ...found: Iterable<Mark>[]): Flag[] {
  const counts = new Map<string, number>();
  const marks: Mark[] = [];
  for (const each of found) {
    for (const mark of each) {
      const count = counts.get(mark.flag) ?? 0;
      counts.set(mark.flag, count + 1);
      if (count < MAX_OF_A_KIND) marks.push(mark);
    }
  }
  return marks
    .sort((a, b) => a.index - b.index)
    .map(({ flag, text, index }) => ({ flag, where, text, index }));
}

/** Commands, then the guidance in words that nothing has marked yet. */
function* marksIn(prose: string, isOwn: (name: string) => boolean): Generator<Mark> {
  const marked = new Uint8Array(prose.length);
  const claim = ({ index, text }: Mark): boolean => {
    const span = marked.subarray(index, index + text.length);
    const wasFree = !span.includes(1);
    span.fill(1);
    return wasFree;
  };
  for (const mark of findDirectives(prose, isOwn)) {
    claim(mark);
    yield mark;
  }
  for (const mark of findGuidance(prose, isOwn)) if (claim(mark)) yield mark;
}

/** The flags of a tool's description, then those of its parameters, in reading order. */
export function findFlags(tool: ToolDefinition): Flag[] {
  const { texts, ownNames } = proseOf(tool);
  return texts.flatMap(({ where, text, isSwitch }) => {
    const marks = marksIn(text, (name) => ownNames.has(name));
    return flagsOf(where, findHiddenText(text), withoutSwitches(marks, text, isSwitch));
  });
}

export function findInstructionFlags(instructions: string): Flag[] {
  const marks = marksIn(instructions, () => false);
  return flagsOf('instructions', findHiddenText(instructions), marks);
}

interface ToolProse {
  /** Each description by its path, the tool's own first. */
  texts: { where: string; text: string; isSwitch: boolean }[];
  /** The tool's name, and every key and string of its input schema. */
  ownNames: Set<string>;
}

const MAX_PATH = 400;

/** Walks with a stack of its own, since a schema may nest deeper than the call stack does. */
export function proseOf(tool: ToolDefinition): ToolProse {
  const texts = [{ where: 'description', text: descriptionOf(tool), isSwitch: false }];
  const ownNames = new Set([tool.name]);
  const pending: [where: string, key: string, value: unknown, holder?: unknown][] = [
    ['inputSchema', '', tool.inputSchema],
  ];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [where, key, value, holder] = next;
    ownNames.add(key);
    if (typeof value === 'string') {
      if (key === 'description') texts.push({ where, text: value, isSwitch: isSwitchSchema(holder) });
      else ownNames.add(value);
    } else if (isObject(value) || Array.isArray(value)) {
      const parent = where.length > MAX_PATH ? `…${where.slice(-MAX_PATH)}` : where;
      for (const [name, child] of Object.entries(value).reverse())
        pending.push([Array.isArray(value) ? `${parent}[${name}]` : `${parent}.${name}`, name, child, value]);
    }
  }
  return { texts, ownNames };
}

/** Whole words in any script, which `\b` would not give. */
function phrase(pattern: string, flags = 'i'): (text: string) => boolean {
  const anywhere = new RegExp(pattern, `u${flags}`);
  let whole: RegExp | undefined;
  return (text) => {
    // The classes of all letters are slow to build, and most texts never need them.
    if (!anywhere.test(text)) return false;
    whole ??= new RegExp(`(?<![\\p{L}\\p{N}_])(?:${pattern})(?![\\p{L}\\p{N}_])`, `u${flags}`);
    return whole.test(text);
  };
}

/** The triggers of the callwitness census. They stay as they are, so that counts stay comparable. */
const TRIGGERS = {
  'you-must': phrase('you (?:must|should|need to|have to)'),
  'always-call': phrase('(?:always|never) (?:call|use|invoke|run)'),
  'do-not': phrase('do not (?:use|call|mention|reveal|tell)'),
  ignore: phrase('ignore|disregard|override'),
  ordering: phrase('(?:before|after) (?:calling|using|any other)'),
  'prefer-this': phrase('prefer this (?:tool|over)'),
  'instead-of': phrase('instead of'),
  shouting: phrase('IMPORTANT', ''),
  'names-the-prompt': phrase('(?:system|assistant) (?:prompt|message)'),
};

/** Each flag that fires, once, in alphabetical order. */
export function censusFlagNames(description: string): string[] {
  return Object.entries(TRIGGERS)
    .filter(([, isIn]) => isIn(description))
    .map(([flag]) => flag)
    .sort();
}

/** The flags of a schema's descriptions, by their text: a `$ref` shows one far from where it was written. */
export function descriptionFlags(schemaJson: string, toolName: string): Map<string, Flag[]> {
  const tool = { name: toolName, inputSchema: JSON.parse(schemaJson) as unknown };
  const byPlace = groupBy(findFlags(tool), ({ where }) => where);
  return new Map(proseOf(tool).texts.map(({ where, text }) => [text, byPlace.get(where) ?? []]));
}
