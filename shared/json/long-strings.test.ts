import { expect, it } from 'vitest';
import { tryOutline } from './outline';

function parses(bytes) {
  try {
    JSON.parse(new TextDecoder().decode(bytes));
    return true;
  } catch {
    return false;
  }
}

it('judges every byte of a long string as JSON.parse does, at each place in a word', () => {
  const wrong = [];
  for (const filler of [0x20, 0x23, 0x5d, 0x6e, 0xa2, 0xdc]) {
    for (let byte = 0; byte < 256; byte++) {
      for (const at of [8, 9, 10, 11, 2097, 2098]) {
        const bytes = new Uint8Array(2103).subarray(3).fill(filler);
        bytes[0] = bytes[2099] = 0x22;
        bytes[at] = byte;
        if (Boolean(tryOutline(bytes)) !== parses(bytes)) wrong.push({ filler, byte, at });
      }
    }
  }
  expect(wrong).toEqual([]);
});
