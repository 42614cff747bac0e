type Page = Uint8Array | Uint16Array | Uint32Array | Float64Array;

const PAGE_BITS = 16;
const PAGE_LENGTH = 1 << PAGE_BITS;
const FIRST_LENGTH = 8;

function bytesFor(value: number): number {
  if (value >>> 0 !== value) return 8;
  return value > 0xffff ? 4 : value > 0xff ? 2 : 1;
}

function newPage(bytesEach: number, length: number): Page {
  if (bytesEach === 1) return new Uint8Array(length);
  if (bytesEach === 2) return new Uint16Array(length);
  return bytesEach === 4 ? new Uint32Array(length) : new Float64Array(length);
}

/**
 * A list of numbers, 0 until they are set. Each page is as narrow as its values allow, and one of zeros takes no
 * room. Growing never copies more than a page, so ten million rows need no second copy.
 */
export class Column {
  private readonly pages: (Page | undefined)[] = [];

  get(index: number): number {
    return this.pages[index >>> PAGE_BITS]?.[index & (PAGE_LENGTH - 1)] ?? 0;
  }

  set(index: number, value: number): void {
    const page = this.pages[index >>> PAGE_BITS];
    const place = index & (PAGE_LENGTH - 1);
    if (page && place < page.length) {
      page[place] = value;
      if (page[place] === value) return;
    } else if (value === 0) {
      return;
    }
    this.enlarge(index, bytesFor(value))[place] = value;
  }

  private enlarge(index: number, bytesEach: number): Page {
    const page = this.pages[index >>> PAGE_BITS];
    let length = page?.length ?? FIRST_LENGTH;
    while (length <= index && length < PAGE_LENGTH) length *= 4;
    const larger = newPage(Math.max(bytesEach, page?.BYTES_PER_ELEMENT ?? 1), Math.min(length, PAGE_LENGTH));
    if (page) larger.set(page);
    return (this.pages[index >>> PAGE_BITS] = larger);
  }
}

const WORDS = 8;
const DIGITS_A_WORD = 8;
const DIGITS = Uint8Array.from('0123456789abcdef', (digit) => digit.charCodeAt(0));
const NIBBLES = Int8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(code));
const spelling = new Array<number>(WORDS * DIGITS_A_WORD).fill(0);

/** A list of hashes. One that is SHA-256 in hex takes its 32 bytes, and any other text is kept as it is. */
export class HashColumn {
  private readonly words = new Column();
  private readonly isPacked = new Column();
  private readonly others = new Map<number, string>();

  get(index: number): string {
    if (!this.isPacked.get(index)) return this.others.get(index) ?? '';
    for (let word = 0, at = 0; word < WORDS; word++) {
      const value = this.words.get(index * WORDS + word);
      for (let shift = 28; shift >= 0; shift -= 4) spelling[at++] = DIGITS[(value >>> shift) & 15]!;
    }
    return String.fromCharCode(...spelling);
  }

  /** Equal hashes have equal numbers, and unequal ones seldom do. */
  shortened(index: number): number {
    return this.words.get(index * WORDS);
  }

  /** Once for each index. */
  set(index: number, hash: string): void {
    let isHex = hash.length === WORDS * DIGITS_A_WORD;
    for (let word = 0, at = 0; isHex && word < WORDS; word++) {
      let value = 0;
      for (let digit = 0; digit < DIGITS_A_WORD; digit++) {
        const nibble = NIBBLES[hash.charCodeAt(at++)] ?? -1;
        if (nibble < 0) isHex = false;
        value = (value << 4) | nibble;
      }
      this.words.set(index * WORDS + word, value >>> 0);
    }
    if (isHex) this.isPacked.set(index, 1);
    else if (hash !== '') this.others.set(index, hash);
  }
}
