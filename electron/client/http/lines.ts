import { outline } from '../../../shared/json/outline';
import { ByteStore } from '../../proxy/http/byte-store';

const LF = 0x0a;
const CR = 0x0d;
export const MAX_LINE_BYTES = 256 * 1024 * 1024;

/** Splits a host's input as bytes, since decoding would change anything but valid UTF-8. Blank lines are skipped. */
export class LineSplitter {
  private readonly store: ByteStore;

  /** A number is the size of a line that was too long to hold. */
  constructor(
    private readonly onLine: (line: Buffer | number) => void,
    maxBytes = MAX_LINE_BYTES,
  ) {
    this.store = new ByteStore({ free: maxBytes });
  }

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; start = end + 1, end = chunk.indexOf(LF, start)) {
      this.store.add(chunk.subarray(start, end));
      this.endLine();
    }
    this.store.add(chunk.subarray(start));
  }

  /** Also for a last line that has no ending. */
  endLine(): void {
    const line = this.store.take();
    if (typeof line === 'number') this.onLine(line);
    else if (line.some((byte) => byte > 0x20)) this.onLine(line.at(-1) === CR ? line.subarray(0, -1) : line);
  }
}

/** JSON as one line, with its ending. It has CR and LF only between tokens, where they mean nothing. */
export function asLine(json: Buffer): Buffer {
  const line = Buffer.allocUnsafe(json.length + 1);
  let length = 0;
  if (!json.includes(LF) && !json.includes(CR)) length = json.copy(line);
  else for (const byte of json) if (byte !== LF && byte !== CR) line[length++] = byte;
  line[length] = LF;
  return line.subarray(0, length + 1);
}

export function elementsOf(batch: Buffer): Buffer[] {
  const elements = outline(batch, 1).elements ?? [];
  return elements.filter(({ type }) => type === 'object').map(({ start, end }) => batch.subarray(start, end));
}
