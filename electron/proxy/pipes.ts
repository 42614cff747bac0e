// Pipes that `forward` can read and write without Node's streams, whose work for each chunk is most of a round trip.
import { execFileSync } from 'node:child_process';
import {
  closeSync,
  constants,
  fstatSync,
  mkdtempSync,
  openSync,
  readdirSync,
  rmdirSync,
  unlinkSync,
} from 'node:fs';
import { Socket, type OnReadOpts, type SocketConstructorOpts } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';

const READ_BYTES = 64 * 1024;

/** Reads a pipe or socket into one buffer, again and again. It pauses and ends like any stream, but emits no data. */
export class PipeReader extends Socket {
  /** Call it before the event loop turns. A chunk is good until the listener returns. */
  readonly lendTo: (listener: (chunk: Uint8Array) => void) => void;

  constructor(fd: number) {
    const buffer = new Uint8Array(READ_BYTES);
    let lend: (chunk: Uint8Array) => void = () => {};
    const callback = (length: number): boolean => {
      lend(buffer.subarray(0, length));
      return true;
    };
    const onread: OnReadOpts = { buffer, callback };
    super({ fd, readable: true, writable: false, onread } as SocketConstructorOpts);
    this.lendTo = (listener) => void (lend = listener);
  }
}

export class PipeWriter extends Socket {
  constructor(readonly fd: number) {
    super({ fd, readable: false, writable: true });
  }
}

/** Use it in place of `process.stdin`, never beside it. */
export function standardInput(): Readable {
  const stats = process.platform === 'win32' ? undefined : fstatSync(0);
  return stats?.isFIFO() || stats?.isSocket() ? new PipeReader(0) : process.stdin;
}

export interface ServerPipes {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
}

export interface Fifos {
  /** The server's stdin, stdout and stderr. */
  theirs: number[];
  /** Once the server has its ends, closes our copies of them. */
  ours(): ServerPipes;
}

/**
 * Node does not tell the descriptors of a child's pipes, so these are made with `mkfifo`, and unlinked once open.
 * Undefined where that fails, and outside Linux: on macOS, kqueue can miss a FIFO's end.
 */
export function openFifos(): Fifos | undefined {
  if (process.platform !== 'linux') return undefined;
  const opened: number[] = [];
  try {
    inPrivateFolder(['stdin', 'stdout', 'stderr'], (paths) => {
      execFileSync('mkfifo', paths, {
        stdio: 'ignore',
        env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
      });
      for (const path of paths) {
        // In this order neither waits. A child's standard streams are made blocking as it starts.
        opened.push(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
        opened.push(openSync(path, constants.O_WRONLY));
      }
    });
  } catch {
    for (const fd of opened) closeSync(fd);
    return undefined;
  }
  const [inRead, inWrite, outRead, outWrite, errRead, errWrite] = opened as Six<number>;
  const theirs = [inRead, outWrite, errWrite];
  return {
    theirs,
    ours() {
      for (const fd of theirs) closeSync(fd);
      return {
        stdin: new PipeWriter(inWrite),
        stdout: new PipeReader(outRead),
        stderr: new PipeReader(errRead),
      };
    },
  };
}

type Six<Item> = [Item, Item, Item, Item, Item, Item];

/** `rmSync` would do for the removal, but loads a module of its own while a host waits. */
function inPrivateFolder(names: string[], use: (paths: string[]) => void): void {
  const folder = mkdtempSync(join(tmpdir(), 'weighbridge-pipes-'));
  try {
    use(names.map((name) => join(folder, name)));
  } finally {
    for (const name of readdirSync(folder)) unlinkSync(join(folder, name));
    rmdirSync(folder);
  }
}
