import { findInstructionFlags } from '../flags/find-flags';
import type { Flag } from '../flags/flag';
import { member, sizeOf, stringOf, tryOutline } from '../json/outline';
import type { MessageFacts, Peer, Sender } from '../recording/records';
import type { SessionReport } from './report';

const FIRST_MODERN_REVISION = '2026-07-28';

export function isHandshake(method: string | undefined): boolean {
  return method === 'initialize' || method === 'server/discover';
}

/** Who is talking, and in which era. A recording may have no handshake, or a refused one before the real one. */
export class Peers {
  era: SessionReport['era'] = null;
  askedInitialize = false;
  private client: Peer | null = null;
  /** Several clients share the session, so it is credited to none. */
  private isShared = false;
  private server: Peer | null = null;
  private instructions: string | null = null;
  private instructionsBytes = 0;
  private instructionFlags: Flag[] = [];
  private clientSendsMeta = false;
  private askedDiscovery = false;
  private askedMore = false;

  get onlyDiscovered(): boolean {
    return this.onlyOpened && !this.askedInitialize;
  }

  /** The client asked for discovery, and for nothing but handshakes. */
  get onlyOpened(): boolean {
    return this.askedDiscovery && !this.askedMore;
  }

  message(from: Sender, { kind, method, peer }: MessageFacts): void {
    if (peer) this[from] = { ...this[from], ...peer };
    if (from !== 'client' || kind !== 'request') return;
    if (method === 'initialize') this.clientSendsMeta = false;
    else if (peer?.protocol) this.clientSendsMeta = peer.protocol >= FIRST_MODERN_REVISION;
    if (method === 'server/discover') this.askedDiscovery = true;
    else if (method === 'initialize') this.askedInitialize = true;
    else this.askedMore = true;
    if (!isHandshake(method)) this.era = this.clientSendsMeta ? 'modern' : 'legacy';
  }

  /** Takes what a note says of the client. */
  introduce(client: Peer | null): void {
    if (client) this.client = client;
    else this.isShared = true;
  }

  /** Takes a successful reply. If both handshakes succeed the first stands, until the client's requests tell. */
  handshake(method: string, reply: Uint8Array): void {
    this.era ??= method === 'initialize' ? 'legacy' : 'modern';
    const node = member(member(tryOutline(reply, 2), 'result'), 'instructions');
    const instructions = stringOf(reply, node);
    if (instructions === undefined) return;
    this.instructions = instructions;
    this.instructionsBytes = sizeOf(node) - '""'.length;
    this.instructionFlags = findInstructionFlags(instructions);
  }

  report(): Pick<
    SessionReport,
    'era' | 'client' | 'server' | 'instructions' | 'instructionsBytes' | 'instructionFlags'
  > {
    const { era, client, instructions, instructionsBytes, instructionFlags } = this;
    // A modern server names no revision: it serves the one in each request.
    const protocol = era === 'modern' && this.clientSendsMeta ? client?.protocol : undefined;
    const server = this.server && protocol ? { ...this.server, protocol } : this.server;
    return {
      era,
      client: this.isShared ? null : client,
      server,
      instructions,
      instructionsBytes,
      instructionFlags,
    };
  }
}
