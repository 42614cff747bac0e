import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { InputError, messageOf } from '../../shared/errors';
import { digestOf, type SessionDigest } from '../../shared/overview/digest';
import type { Overview } from '../../shared/overview/overview';
import { recordingPath } from '../files/paths';
import { CutHeaderError } from '../recording/read-header';
import { loadCache, saveCache } from '../files/cache-file';
import { withSession, type OpenSession } from './open-session';
import { RecordingFiles, type FileStamp } from './recording-files';

export type ReadSession = <Result>(id: string, use: (session: OpenSession) => Result) => Promise<Result>;

interface Digested {
  digests: SessionDigest[];
  disk: Overview['disk'];
  /** Why any file was left out. */
  warnings: string[];
}

/** A digest holds for as long as its file keeps this size and time. */
interface Cached {
  size: number;
  mtimeMs: number;
  digest: SessionDigest;
  /** As it is stored: all but its replies and tools, and then those. */
  lines?: [head: string, details: string];
}

type Reply = SessionDigest['replies'][number];
type Listing = NonNullable<SessionDigest['listing']>;
type PackedReply = [string, number, number, number, boolean, string | null, string, boolean];

/** A digest with more is made anew at each start, or the cache would outgrow the longest string. */
const MAX_CACHED_REPLIES = 1_000_000;

function pack({ size, mtimeMs, digest: { replies, listing, ...rest } }: Cached): Cached['lines'] {
  if (replies.length > MAX_CACHED_REPLIES) return undefined;
  const packed = replies.map(({ tool, at, row, bytes, error, callId, hash, masked }): PackedReply => [
    tool,
    at,
    row,
    bytes,
    error,
    callId,
    hash,
    masked,
  ]);
  return [
    JSON.stringify({
      size,
      mtimeMs,
      digest: { ...rest, listing: listing && { ...listing, tools: undefined } },
    }),
    JSON.stringify([packed, listing?.tools]),
  ];
}

/** The replies and tools are parsed when they are first asked for, which for most old sessions is never. */
function unpack(lines: NonNullable<Cached['lines']>): Cached {
  const { size, mtimeMs, digest } = JSON.parse(lines[0]) as Cached;
  let parsed: { replies: Reply[]; tools: Listing['tools'] } | undefined;
  const details = (): NonNullable<typeof parsed> => {
    if (parsed) return parsed;
    const [packed, tools] = JSON.parse(lines[1]) as [PackedReply[], Listing['tools']];
    const replies = packed.map(([tool, at, row, bytes, error, callId, hash, masked]): Reply => ({
      tool,
      at,
      row,
      bytes,
      error,
      callId,
      hash,
      masked,
    }));
    return (parsed = { replies, tools });
  };
  Object.defineProperty(digest, 'replies', { enumerable: true, get: () => details().replies });
  if (digest.listing)
    Object.defineProperty(digest.listing, 'tools', { enumerable: true, get: () => details().tools });
  return { size, mtimeMs, digest, lines };
}

async function loadDigests(): Promise<Map<string, Cached>> {
  const lines = await loadCache('digests');
  const cached = new Map<string, Cached>();
  for (let at = 0; at < lines.length; at += 2) {
    const entry = unpack([lines[at]!, lines[at + 1]!]);
    cached.set(entry.digest.id, entry);
  }
  return cached;
}

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** A digest of each recording in the sessions folder. Only new and live ones are read. */
export class SessionDigests {
  private cached?: Map<string, Cached>;
  private lastScan: Promise<unknown> = Promise.resolve();

  /** The window's `read` lends live sessions that are already folded. */
  constructor(
    readonly read: ReadSession = (id, use) => withSession(recordingPath(id), use),
    private readonly files = new RecordingFiles(),
  ) {}

  /** One scan at a time, so that none repeats another's work. */
  all(): Promise<Digested> {
    const scan = this.lastScan.then(() => this.scan());
    this.lastScan = scan.catch(() => undefined);
    return scan;
  }

  private async scan(): Promise<Digested> {
    const known = this.cached ?? (await loadDigests());
    const kept = new Map<string, Cached>();
    const found: Digested = { digests: [], disk: { sessions: 0, bytes: 0 }, warnings: [] };
    let isNew = false;
    for (const [id, stats] of [...(await this.files.look())]) {
      if (!stats.isFile) continue;
      found.disk.sessions++;
      found.disk.bytes += stats.size;
      try {
        let entry = known.get(id);
        if (entry?.size !== stats.size || entry.mtimeMs !== stats.mtimeMs) {
          entry = await this.entryOf(id, stats);
          isNew ||= !entry.digest.live;
        }
        found.digests.push(entry.digest);
        if (!entry.digest.live) kept.set(id, entry);
      } catch (error) {
        // It may have been deleted since it was last seen.
        if (!this.files.lookAt(id)) continue;
        // A recorder creates its file a moment before it writes the header.
        if (error instanceof CutHeaderError) continue;
        const cause = messageOf(error);
        found.warnings.push(
          error instanceof InputError ? cause : `Cannot read ${recordingPath(id)}: ${cause}`,
        );
      }
    }
    this.cached = kept;
    if (isNew || kept.size !== known.size)
      await saveCache(
        'digests',
        [...kept.values()].flatMap((entry) => (entry.lines ??= pack(entry)) ?? []),
      );
    return found;
  }

  private async entryOf(id: string, { size, mtimeMs }: FileStamp): Promise<Cached> {
    await setImmediate();
    const digest = await this.read(id, (session) =>
      digestOf(session.fold, session.report(), sha256, (row) => session.readMessage(row)),
    );
    return { size, mtimeMs, digest: { ...digest, id } };
  }
}
