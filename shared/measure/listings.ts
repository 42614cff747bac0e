import { member, stringOf, tryOutline } from '../json/outline';
import type { MessageFacts } from '../recording/records';
import { formatCount } from '../text/format';
import { readListedTools, type ListedTool } from './listed-tools';
import { readWholeMessage, type ReadBytes } from './location';
import type { OpenRequest } from './pairing';
import type { Declared } from './report';
import type { RowTable } from './row-table';

const MAX_LISTING_PAGES = 1000;
/** A client may page through an older listing after it began a newer one. */
const LISTINGS_KEPT = 4;

interface Listing {
  row: number;
  bytes: number;
  pages: number;
  tools: Map<string, ListedTool>;
  /** The cursors that its pages gave out, and those of them that the client sent back. */
  issued: Set<string>;
  followed: Set<string>;
  finished: boolean;
  faults: Set<keyof typeof FAULTS>;
}

const FAULTS = {
  headless: 'The first page of the tool listing was not seen, so the declared size is partial.',
  stuck:
    'The server repeated a cursor of its tool listing. Each tool is counted once, and the declared size is partial.',
  endless: `The tool listing has more than ${formatCount(MAX_LISTING_PAGES)} pages. The rest are left out, so the declared size is partial.`,
  unreadable:
    'A reply to tools/list has no list of tools that can be read. Its bytes are counted, and the tool count is partial.',
};

/** Sums each chain of pages into one listing, of which the newest stands. */
export class Listings {
  /** The declared size after each reply that changed it. */
  readonly history: { row: number; bytes: number }[] = [];
  private readonly recent: Listing[] = [];
  private count = 0;
  private trafficBytes = 0;

  constructor(
    private readonly rows: RowTable,
    private readonly readBytes: ReadBytes,
  ) {}

  get tools(): ReadonlyMap<string, ListedTool> {
    return this.recent.at(-1)?.tools ?? new Map<string, ListedTool>();
  }

  /** Takes a successful reply to `tools/list`. */
  addPage(request: OpenRequest, reply: MessageFacts, row: number): void {
    this.trafficBytes += this.rows.bytes(row);
    const { cursor } = request.facts;
    const continued =
      cursor === undefined ? undefined : this.recent.findLast(({ issued }) => issued.has(cursor));
    const listing = continued ?? this.begin(request, row);
    const loops = reply.cursor !== undefined && listing.issued.has(reply.cursor);
    if (reply.cursor !== undefined) listing.issued.add(reply.cursor);
    if (listing.pages === MAX_LISTING_PAGES) return;

    const tools = readListedTools(readWholeMessage(this.readBytes, this.rows.location(row)));
    if (!tools) listing.faults.add('unreadable');
    const known = listing.tools.size;
    for (const tool of tools ?? []) {
      if (!listing.tools.has(tool.definition.name)) listing.tools.set(tool.definition.name, tool);
    }
    const askedAgain = cursor !== undefined && listing.followed.has(cursor);
    if (askedAgain && listing.tools.size === known) return;
    if (continued) listing.followed.add(cursor!);

    listing.finished = reply.cursor === undefined;
    if (loops) listing.faults.add('stuck');
    else if (listing.finished) listing.faults.delete('stuck');
    if (!loops || listing.tools.size > known) this.countPage(listing, row);
  }

  declared(): Declared | null {
    const listing = this.recent.at(-1);
    if (!listing) return null;
    const { bytes, pages, row, tools, finished, faults } = listing;
    const partial = !finished || faults.size > 0;
    return {
      bytes,
      toolCount: tools.size,
      pages,
      partial,
      listings: this.count,
      trafficBytes: this.trafficBytes,
      row,
    };
  }

  warnings(): string[] {
    const listing = this.recent.at(-1);
    if (!listing) return [];
    if (listing.faults.size > 0 || listing.finished) return [...listing.faults].map((fault) => FAULTS[fault]);
    return ['The last page of the tool listing was not seen, so the declared size is partial.'];
  }

  private begin(request: OpenRequest, row: number): Listing {
    const listing: Listing = {
      row,
      bytes: 0,
      pages: 0,
      tools: new Map(),
      issued: new Set(),
      followed: new Set(),
      finished: false,
      faults: new Set(),
    };
    if (request.facts.cursor !== undefined && !this.hasEmptyCursor(request.row))
      listing.faults.add('headless');
    if (this.recent.push(listing) > LISTINGS_KEPT) this.recent.shift();
    this.count++;
    return listing;
  }

  /** Some clients ask for the first page with an empty cursor. */
  private hasEmptyCursor(requestRow: number): boolean {
    const bytes = readWholeMessage(this.readBytes, this.rows.location(requestRow));
    return stringOf(bytes, member(member(tryOutline(bytes, 2), 'params'), 'cursor')) === '';
  }

  private countPage(listing: Listing, row: number): void {
    listing.pages++;
    listing.bytes += this.rows.bytes(row);
    if (listing.pages === MAX_LISTING_PAGES && !listing.finished) listing.faults.add('endless');
    this.rows.tag(row, 'declared');
    if (listing !== this.recent.at(-1)) return;
    this.rows.declaredBytes = listing.bytes;
    this.history.push({ row, bytes: listing.bytes });
  }
}
