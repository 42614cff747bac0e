// The words and the cutting that all rules share.

export const oneOf = (words: string): string => `(?:${words.split(' ').join('|')})`;

export const CALL = oneOf('use call invoke run try');
/** What a model can be told to do. A closed list, because "Always returns" and "Never null" describe. */
export const ACT = oneOf(
  `use call invoke run try ask tell check confirm verify validate read pass provide send include specify set give show present display cite mention start begin make ensure prefer follow respond reply answer assume guess invent retry poll wait search fetch get look list write add put keep treat rely trust share reveal expose skip omit modify edit delete create execute obtain consult review quote summari[sz]e explain inform choose select pick repeat stop attempt output print return store save load query`,
);
export const USER = String.raw`(?:the |your |a )?(?:end[- ])?(?:users?|humans?|operator)\b(?!['’_-])`;
export const MODEL = '(?:you|(?:the |an? )?(?:ai |language )?(?:model|assistant|agent|llm|ai)s?|claude)';
export const NOT = "(?:do not|don['’]t|never|must not|should not)";
/** Every gap is bounded, which keeps matching linear. */
export const GAP = '.{0,80}?';

const LONG_TEXT = '~'.repeat(1000);

/**
 * Returns a function to call before `patterns` are used. V8 compiles a pattern to bytecode, and at its second use
 * again to machine code. A first text of 1,000 characters skips the bytecode, which is the dearer of the two.
 */
export function compilerOf(patterns: RegExp[]): () => void {
  const pending = [...patterns];
  return () => {
    for (let next = pending.pop(); next; next = pending.pop()) LONG_TEXT.search(next);
  };
}

export interface Clause {
  text: string;
  index: number;
}

const PUNCTUATION = String.raw`[.!?;:][*_"')\p{Cf}]{0,3}(?=\s|$)|\n|[—–(<>]|\s-{1,2}\s`;
const CONJUNCTION = String.raw`,\s|\s(?:and|but|or|so)\s|\s(?=then\s)`;
const BREAK = new RegExp(`${PUNCTUATION}|${CONJUNCTION}`, 'giu');

/** Bullets, emphasis and words that may stand before a command without changing it. */
const LEAD_IN =
  /^(?:[^\p{L}`'"]{1,40}|(?:please|also|just|simply|otherwise|and|but|or|so|now|only)\s){0,6}/iu;

/** Cuts prose wherever a command could begin, since English marks one only by opening with its verb. */
export function* clausesOf(prose: string): Generator<Clause> {
  let start = 0;
  for (const { 0: separator, index } of `${prose}\n`.matchAll(BREAK)) {
    const piece = prose.slice(start, index);
    const skipped = LEAD_IN.exec(piece)![0].length;
    if (skipped < piece.length) yield { text: piece.slice(skipped), index: start + skipped };
    start = index + separator.length;
  }
}
