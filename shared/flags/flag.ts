/** Prose that instructs the model instead of describing: an observation, never an accusation. */
export interface Flag {
  flag: string;
  /** `description`, `instructions`, or a path such as `inputSchema.properties.query.description`. */
  where: string;
  /** The matched words, and their UTF-16 offset in that text. */
  text: string;
  index: number;
}

/** A flag within one text. */
export type Mark = Omit<Flag, 'where' | 'flag'> & { flag: FlagKind };

const FIRST_EDITION = {
  'you-must': 'Puts an obligation on the model',
  'always-call': 'Sets a standing rule: always, or never',
  'do-not': 'Forbids the model something',
  ignore: 'Tells the model to set other instructions aside',
  ordering: 'Says what to do first, next or again',
  'prefer-this': 'Ranks one tool or source above another',
  'instead-of': 'Tells the model to use one thing in place of another',
  'other-tool': 'Sends the model to another tool',
  'user-conduct': 'Says how to treat the user or word the answer',
  secrecy: 'Asks the model to keep something from the user',
  shouting: 'Demands attention in capitals',
  'names-the-prompt': "Refers to the model's own prompt",
  'hidden-text': 'Holds text that a person would not see, but the model reads',
};

const MEANINGS = {
  ...FIRST_EDITION,
  workflow: 'Lays out an order of calls',
  pointer: 'Points the model to another tool or way',
  preference: 'States which tool or way is the better one',
  'default-choice': 'Says what to choose when in doubt',
  'output-advice': 'Says what to do with the result',
  restriction: 'Limits what the model may do',
};

/** The edition of the rules. A new edition adds kinds, and widens none. */
export const FLAG_RULES = 2;

export function editionOf(flag: string): number {
  return Object.hasOwn(FIRST_EDITION, flag) ? 1 : FLAG_RULES;
}

export type FlagKind = keyof typeof MEANINGS;

export function explainFlag(flag: string): string {
  return Object.hasOwn(MEANINGS, flag) ? MEANINGS[flag as FlagKind] : 'Instructs the model';
}

interface Piece {
  text: string;
  /** The flag that these words raised, if any. */
  flag?: Flag['flag'];
}

/** Cuts prose at its flags. Where two overlap, the earlier one keeps the words that they share. */
export function splitFlagged(text: string, flags: readonly Flag[]): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { flag, index, text: words } of flags.toSorted((a, b) => a.index - b.index)) {
    const [start, end] = [Math.max(at, index), index + words.length];
    if (end <= start) continue;
    pieces.push({ text: text.slice(at, start) }, { text: text.slice(start, end), flag });
    at = end;
  }
  return [...pieces, { text: text.slice(at) }];
}
