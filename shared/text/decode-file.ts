/** Decodes a text file as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  // UTF-8 text has no zero bytes, while in UTF-16 each ASCII character has one.
  const start = bytes.subarray(0, 512);
  const zerosAt = (parity: number): number => start.filter((byte, at) => !byte && at % 2 === parity).length;
  const lean = zerosAt(1) - zerosAt(0);
  if (Math.abs(lean) <= start.length / 8) return 'utf-8';
  return lean > 0 ? 'utf-16le' : 'utf-16be';
}
