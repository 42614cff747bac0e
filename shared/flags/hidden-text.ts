import type { Mark } from './flag';

const UNSEEN = String.raw`(?![\t\n\r])[\p{Cc}\p{Default_Ignorable_Code_Point}\uFFF9-\uFFFB]`;
const HIDDEN = new RegExp(
  [
    // The three subdivision flags are the only emoji that are spelled in tag characters.
    String.raw`(?<emoji>\u{1F3F4}\u{E0067}\u{E0062}(?:\u{E0065}\u{E006E}\u{E0067}|\u{E0073}\u{E0063}\u{E0074}|\u{E0077}\u{E006C}\u{E0073})\u{E007F})`,
    String.raw`<!--[^]*?(?:-->|$)`,
    String.raw`\x1B\[[0-?]{0,32}[@-~]`,
    `(?:${UNSEEN}){1,4096}`,
  ].join('|'),
  'gu',
);

/** Scripts that spell with joiners, part words with a zero-width space, or need direction marks. */
const SCRIPT = String.raw`(?![\p{scx=Latin}\p{scx=Greek}\p{scx=Cyrillic}\p{scx=Han}])[\p{L}\p{M}]`;
const RIGHT_TO_LEFT = String.raw`[\p{scx=Arabic}\p{scx=Hebrew}]`;
const ORDINARY = new RegExp(
  `(?:${[
    String.raw`(?<=\p{Emoji})\uFE0F?\u200D(?=\p{Extended_Pictographic})`,
    String.raw`(?<=\p{Emoji})[\uFE0E\uFE0F]`,
    String.raw`(?<=${SCRIPT})(?:[\u200B-\u200D]|[\u180B-\u180F])`,
    String.raw`(?<=\p{sc=Han})\p{Variation_Selector}`,
    String.raw`(?<=${RIGHT_TO_LEFT}.{0,2})[\u200E\u200F\u061C]`,
    String.raw`[\u200E\u200F\u061C](?=.{0,2}${RIGHT_TO_LEFT})`,
    String.raw`(?<=\p{L})\u00AD(?=\p{L})`,
  ].join('|')})(?!${UNSEEN})`,
  'uy',
);

export function* findHiddenText(prose: string): Generator<Mark> {
  for (const { 0: text, index, groups } of prose.matchAll(HIDDEN)) {
    ORDINARY.lastIndex = index;
    if (!groups?.emoji && !ORDINARY.test(prose)) yield { flag: 'hidden-text', text, index };
  }
}
