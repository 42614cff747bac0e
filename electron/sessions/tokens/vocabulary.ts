// Most of gpt-tokenizer's start goes to putting 200,000 words in a Map, of which a text needs few.
// So it starts with single bytes and fragments, and its Map takes the words page by page as they are looked up.
import { readFileSync } from 'node:fs';
import { GptEncoding } from 'gpt-tokenizer/GptEncoding';
import { bisect } from '../../../shared/collections';
import { TOKEN_ENCODING } from '../../../shared/tokens/estimate';
import { builtFile } from '../../files/paths';

/** The first line of the file that `scripts/bundles.mjs` writes. Pages of `[word, rank]` follow, in order of word. */
interface Contents {
  size: number;
  basics: [word: string | number[], rank: number][];
  pages: [firstWord: string, start: number, end: number][];
}

const file = readFileSync(builtFile('vocabulary.jsonl'));
const body = file.subarray(file.indexOf('\n') + 1);
const { size, basics, pages } = JSON.parse(file.toString('utf8', 0, file.length - body.length)) as Contents;

class PagedRanks extends Map<string, unknown> {
  private readonly isRead = new Uint8Array(pages.length);

  override get(word: string): unknown {
    const known = super.get(word);
    if (known !== undefined) return known;
    const page = bisect(0, pages.length, (index) => pages[index]![0] <= word) - 1;
    if (page < 0 || this.isRead[page]) return undefined;
    this.isRead[page] = 1;
    const [, start, end] = pages[page]!;
    for (const entry of JSON.parse(body.toString('utf8', start, end)) as [string, number][])
      this.set(...entry);
    return super.get(word);
  }
}

const byRank = new Array<string | number[]>(size);
for (const [word, rank] of basics) byRank[rank] = word;
const encoding = GptEncoding.getEncodingApi(TOKEN_ENCODING, () => byRank);
// Private to the library. The tests hold our counts against its own.
const core = encoding['bytePairEncodingCoreProcessor'] as { bytePairStringRankEncoder: Map<string, unknown> };
core.bytePairStringRankEncoder = new PagedRanks(core.bytePairStringRankEncoder);

export const countTokens = encoding.countTokens.bind(encoding);
