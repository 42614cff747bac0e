import type { Transform } from 'node:stream';
import zlib, { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from 'node:zlib';

/** Node has this from 22.15 on, and so has Electron. */
const { createZstdDecompress } = zlib as { createZstdDecompress?: () => Transform };

/** Undoes a `Content-Encoding`, chunk by chunk. */
export class Decoder {
  private readonly encoding: string;
  private stream: Transform | undefined;

  constructor(
    encoding: string | undefined,
    private readonly onData: (chunk: Buffer) => void,
  ) {
    this.encoding = encoding?.trim().toLowerCase() || 'identity';
  }

  /** Done once all that the chunk holds has been handed on. Throws or rejects if it cannot be decoded. */
  write(chunk: Buffer): void | Promise<void> {
    if (this.encoding === 'identity') return this.onData(chunk);
    const stream = (this.stream ??= this.open(chunk[0]!).on('data', this.onData).on('error', ignore));
    return new Promise((resolve, reject) => {
      stream.once('error', reject).write(chunk, (error) => {
        stream.off('error', reject);
        while (stream.read() !== null);
        if (error) reject(error);
        else resolve();
      });
    });
  }

  close(): void {
    this.stream?.destroy();
  }

  private open(firstByte: number): Transform {
    if (this.encoding === 'gzip' || this.encoding === 'x-gzip') return createGunzip();
    if (this.encoding === 'br') return createBrotliDecompress();
    // Some servers leave out the zlib wrapper, whose first byte names method 8.
    if (this.encoding === 'deflate') return (firstByte & 0x0f) === 8 ? createInflate() : createInflateRaw();
    if (this.encoding !== 'zstd')
      throw new Error(`its encoding, ${this.encoding.slice(0, 40)}, is not gzip, deflate, br or zstd`);
    if (!createZstdDecompress) throw new Error('its encoding, zstd, needs Node 22.15 or later');
    return createZstdDecompress();
  }
}

function ignore(): void {}
