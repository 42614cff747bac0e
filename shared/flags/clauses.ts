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
