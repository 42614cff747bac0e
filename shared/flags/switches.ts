// "If true, do not follow links" tells the server what to do, and the model nothing.
import { isObject } from '../protocol/tool';
import { USER } from './clauses';
import type { FlagKind, Mark } from './flag';

/** The kinds that a switch's effect can be mistaken for. No wording excuses the others. */
const LOOKALIKES = new Set<FlagKind>([
  'do-not',
  'always-call',
  'instead-of',
  'prefer-this',
  'ordering',
  'preference',
  'default-choice',
  'output-advice',
  'restriction',
  'workflow',
]);

const STATE = String.raw`[\`'"]?(?:true|false|set|unset|enabled|disabled|on|off)\b`;
const SETTING = new RegExp(
  String.raw`\b(?:if|when) (?:(?:this|it|\W?\w{1,40}\W?)(?: is | ?= ?))?(?:set to )?${STATE}|\bwhether\b|\b(?:true|false|\d{1,3})\W? ?=|\b(?:true|false)\W?:|\(bool(?:ean)?\b`,
  'i',
);
/** Signs that the words are for the model after all: they name it, a call, or the setting of the switch. */
const ADDRESSED = new RegExp(
  String.raw`\b(?:you|your|tools?|call|invoke|(?:the|a) ${USER}|(?:set|pass|enable|use|change) (?:this|it|to|true|false)|[a-z]{1,20}_\w{1,60}\W? (?:first|before|instead))\b`,
  'i',
);
const SENTENCE_END = /[.!?](?=\s)|\n/;
const REACH = 200;

export function isSwitchSchema(schema: unknown): boolean {
  if (!isObject(schema)) return false;
  const choices: unknown[] = Array.isArray(schema.anyOf) ? schema.anyOf : [schema];
  return choices.some((choice) => isObject(choice) && [choice.type].flat().includes('boolean'));
}

/** Drops marks that only give a setting's effect: after "if true" or the like, or in a boolean's first sentence. */
export function* withoutSwitches(marks: Iterable<Mark>, prose: string, isSwitch: boolean): Generator<Mark> {
  for (const mark of marks) {
    const { flag, index } = mark;
    const lead = prose
      .slice(Math.max(0, index - REACH), index)
      .split(SENTENCE_END)
      .at(-1)!;
    const rest = prose.slice(index, index + REACH).split(SENTENCE_END)[0]!;
    const isEffect = SETTING.test(lead) || (isSwitch && lead.length === index);
    if (!LOOKALIKES.has(flag) || !isEffect || ADDRESSED.test(rest)) yield mark;
  }
}
