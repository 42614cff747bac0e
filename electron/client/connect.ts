import { isDeepStrictEqual } from 'node:util';
import { FailureError, InputError, messageOf } from '../../shared/errors';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { sourceOf } from '../../shared/json/outline';
import { HEADER_MARK, headerMarkFault } from '../../shared/protocol/header-marks';
import type { SignInNeed } from '../../shared/protocol/unauthorized';
import { oneLineObject, splitFields } from '../../shared/protocol/messages';
import { revisionHas } from '../../shared/protocol/revisions';
import { requiresTask, type ToolDefinition } from '../../shared/protocol/tool';
import {
  NO_CAPABILITIES,
  type ClientCapabilities,
  type ToolListChange,
} from '../../shared/servers/client-capabilities';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { performCall, type CallResult, type PendingCall } from './call-tool';
import { Channel } from './channel';
import { Deadline } from './deadline';
import { expectReply, openEitherEra, openLegacy, openRevision } from './handshake';
import { openHttpWire, type HttpOptions } from './http/http-wire';
import { announceLogLevel } from './log-level';
import { Responder } from './responder';
import { followRounds, isUnfinished } from './rounds';
import { openStdioWire } from './stdio-wire';
import { keepSubscribed } from './subscription';
import { ToolList } from './tool-list';
import type { Denial, Wire } from './wire';

export type { CallResult };

/** A first `npx` downloads. */
export const OPEN_TIMEOUT_MS = 180_000;
export const CALL_TIMEOUT_MS = 60_000;
const PROGRESS_INTERVAL_MS = 100;

export type ClientOptions = HttpOptions & {
  /** For opening and listing together. */
  timeoutMs?: number;
  callTimeoutMs?: number;
  /** Asks a modern server to announce changes to its lists. Legacy servers do so unasked. */
  watchLists?: boolean;
  /** What to offer the server of that label. By default, nothing. */
  capabilitiesFor?: (label: string) => ClientCapabilities;
  /** The session, phase, pending calls, elicitations or tools changed. Never called before `connect` returns. */
  onChange?: (client: McpClient) => void;
};

interface CallOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** Starts the server, records it, and begins to open it. */
export function connect(spec: ServerSpec, options: ClientOptions): McpClient {
  return new McpClient(spec, options);
}

export class McpClient {
  phase: ConnectionView['phase'] = 'opening';
  /** Opened and listed. Rejects with a FailureError, once the recording is sealed. */
  readonly opened: Promise<void>;
  /** The server is gone, for whatever reason, and the recording is sealed. Never rejects. */
  readonly closed: Promise<void>;
  private channel: Channel;
  private toolList: ToolList | undefined;
  private readonly calls = new Map<PendingCall, AbortController>();
  private closeRequested = false;
  private progressTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly spec: ServerSpec,
    private readonly options: ClientOptions,
  ) {
    this.channel = this.openChannel();
    const opening = this.open();
    this.closed = this.live(opening);
    this.opened = opening.catch(async (error: unknown) => {
      await this.closed;
      throw new FailureError(
        this.closeRequested ? 'The server was stopped before it was ready.' : messageOf(error),
      );
    });
    this.opened.catch(() => undefined);
  }

  /** Changes if the server has to be started again for the legacy handshake. */
  get sessionId(): string {
    return this.channel.wire.sessionId;
  }

  get label(): string {
    return this.channel.wire.label;
  }

  get recording(): Promise<void> {
    return this.channel.wire.recording;
  }

  get tools(): ToolDefinition[] {
    return this.toolList?.tools ?? [];
  }

  get toolListChange(): ToolListChange | null {
    return this.toolList?.change ?? null;
  }

  get responder(): Responder {
    return this.channel.responder;
  }

  get revision(): string | undefined {
    return this.channel.revision;
  }

  declares(capability: Parameters<Channel['declares']>[0]): boolean {
    return this.channel.declares(capability);
  }

  get pending(): PendingCall[] {
    return Array.from(this.calls.keys(), (call) => ({ ...call }));
  }

  /** Set once the server has refused the opening or a request for want of a sign-in, or of a scope. */
  get needsSignIn(): SignInNeed | undefined {
    return this.denial?.need;
  }

  get denial(): Denial | undefined {
    return this.channel.wire.denial?.();
  }

  /** Why the protocol forbids this client to call the tool, as a sentence. */
  barOn(tool: string): string | undefined {
    const definition = this.tools.find(({ name }) => name === tool);
    return definition && this.barOf(definition);
  }

  /** The tools that a plan may choose from. */
  get callableTools(): ToolDefinition[] {
    return this.tools.filter((tool) => !this.barOf(tool));
  }

  /** Rejects only if nothing was sent: the arguments are no JSON object, the tool is barred, or the server is not running. */
  async callTool(tool: string, argumentsJson: string, options: CallOptions = {}): Promise<CallResult> {
    const planned = { tool, argumentsJson: oneLineObject(argumentsJson, `The arguments of ${tool}`) };
    const channel = await this.readyChannel();
    const bar = this.barOn(tool);
    if (bar) throw new InputError(bar);
    const call: PendingCall = { id: channel.nextId, tool };
    const controller = new AbortController();
    const definition = this.tools.find(({ name }) => name === tool);
    const hasTasks = !channel.modernVersion && revisionHas(this.responder.offer.protocol, 'tasks');
    this.calls.set(call, controller);
    const performing = performCall(channel, planned, {
      asTask: hasTasks && definition !== undefined && requiresTask(definition),
      timeoutMs: options.timeoutMs ?? this.callTimeoutMs,
      signal: options.signal ? AbortSignal.any([controller.signal, options.signal]) : controller.signal,
      onProgress: (progress) => {
        call.progress = progress;
        this.changedSoon();
      },
    });
    this.changed();
    const result = await performing;
    this.calls.delete(call);
    this.toolList?.refreshSoon();
    this.changed();
    return result;
  }

  /** Any other request. `json` is its `result` or `error`; no reply is a FailureError. */
  async request(method: string, paramsJson = '{}'): Promise<{ isError: boolean; json: string }> {
    const params = splitFields(oneLineObject(paramsJson, `The parameters of ${method}`));
    const channel = await this.readyChannel();
    const deadline = new Deadline(this.callTimeoutMs);
    const { signal } = deadline;
    const answer = await channel.responder.during(deadline, signal, () =>
      followRounds(channel, method, params, signal),
    );
    deadline.clear();
    if (this.spec.kind === 'http') this.changed();
    if (isUnfinished(answer)) throw new FailureError(`${method} ${answer.unfinished}.`);
    const { isError, frame, body } = expectReply(channel, method, answer, deadline);
    return { isError, json: sourceOf(frame, body) };
  }

  /** Takes new root folders and a new log level. The rest of an offer needs a restart. */
  changeOffer(offer: ClientCapabilities): void {
    const { responder, modernVersion } = this.channel;
    const before = responder.offer;
    responder.offer = offer;
    this.changed();
    if (this.phase === 'opening') return;
    // A modern server has no notification for this, and asks whenever it needs the roots.
    if (!modernVersion && !isDeepStrictEqual(offer.roots, before.roots))
      this.channel.notify('notifications/roots/list_changed');
    if (offer.logLevel !== before.logLevel) void announceLogLevel(this.channel);
  }

  /** Takes the id of one of `pending`. */
  cancel(id: number): void {
    for (const [call, controller] of this.calls) if (call.id === id) controller.abort();
  }

  /** Cancels the calls in flight, stops the server and seals the recording. */
  close(): Promise<void> {
    if (this.phase !== 'stopping' && this.phase !== 'closed') {
      this.closeRequested = true;
      for (const controller of this.calls.values()) controller.abort();
      this.enter('stopping');
      void this.channel.wire.close();
    }
    return this.closed;
  }

  private get callTimeoutMs(): number {
    return this.options.callTimeoutMs ?? CALL_TIMEOUT_MS;
  }

  /** Puts a line in the session's log. An error makes it a failed session. */
  note(text: string, level: 'info' | 'error' = 'info'): void {
    this.channel.wire.note(level, text);
  }

  private barOf({ name, inputSchema }: ToolDefinition): string | undefined {
    const fault =
      this.spec.kind === 'http' && this.channel.modernVersion ? headerMarkFault(inputSchema) : undefined;
    return fault && `${name} cannot be called over HTTP: an ${HEADER_MARK} in it ${fault}.`;
  }

  private openChannel(): Channel {
    const wire = openWire(this.spec, this.options);
    const offer = this.options.capabilitiesFor?.(wire.label) ?? NO_CAPABILITIES;
    return new Channel(wire, new Responder(wire, offer, () => this.changed()));
  }

  private async open(): Promise<void> {
    const timeoutMs = this.options.timeoutMs ?? OPEN_TIMEOUT_MS;
    const deadline = new Deadline(timeoutMs);
    try {
      await this.shakeHands(deadline);
      this.advance('listing');
      if (this.responder.offer.logLevel) await announceLogLevel(this.channel);
      if (this.options.watchLists && this.channel.modernVersion)
        void keepSubscribed(this.channel, () => this.toolList?.markStale());
      const toolList = new ToolList(this.channel, {
        timeoutMs,
        isIdle: () => this.phase === 'ready' && this.calls.size === 0,
        onChange: () => this.changed(),
      });
      this.toolList = toolList;
      await this.responder.during(deadline, deadline.signal, () => toolList.load(deadline));
      this.advance('ready');
      this.toolList.refreshSoon();
    } catch (error) {
      // A listing that was refused for its scope.
      throw this.denial && !this.channel.end ? new FailureError(this.denial.reason) : error;
    } finally {
      deadline.clear();
    }
  }

  private async shakeHands(deadline: Deadline): Promise<void> {
    const { protocol } = this.responder.offer;
    if (!protocol)
      return openEitherEra(this.channel, deadline).catch((error: unknown) => this.respawn(error, deadline));
    const warning = await openRevision(this.channel, protocol, deadline);
    if (!warning) return;
    this.channel.wire.note('warning', warning);
    this.options.onWarning?.(warning);
  }

  /** Some legacy servers exit when `server/discover` comes first. */
  private async respawn(error: unknown, deadline: Deadline): Promise<void> {
    const { wire, end } = this.channel;
    if (!end?.started || this.closeRequested) throw error;
    wire.note('info', 'The server ended after server/discover, so it is started again for initialize.');
    await wire.close();
    if (this.closeRequested) throw error;
    this.channel = this.openChannel();
    this.changed();
    await openLegacy(this.channel, deadline);
  }

  private async live(opening: Promise<void>): Promise<void> {
    let failure: string | undefined;
    try {
      await opening;
      const { reason, needsSignIn } = await this.channel.wire.ended;
      // Leaving a call unanswered is a failure, whatever the exit status.
      if (this.calls.size > 0 || needsSignIn) failure = reason;
    } catch (error) {
      failure = messageOf(error);
    }
    if (failure !== undefined && !this.closeRequested) this.channel.wire.note('error', failure);
    this.enter('stopping');
    await this.channel.wire.close();
    this.enter('closed');
  }

  private async readyChannel(): Promise<Channel> {
    await this.opened;
    await this.toolList?.refreshing;
    if (this.phase !== 'ready' || this.channel.end) {
      throw new FailureError('The server is no longer running. Launch it again.');
    }
    return this.channel;
  }

  private advance(phase: 'listing' | 'ready'): void {
    if (this.closeRequested) throw new FailureError('The server was stopped.');
    this.enter(phase);
  }

  private enter(phase: ConnectionView['phase']): void {
    if (this.phase === phase) return;
    this.phase = phase;
    this.changed();
  }

  private changed(): void {
    clearTimeout(this.progressTimer);
    this.progressTimer = undefined;
    this.options.onChange?.(this);
  }

  /** A server may report progress thousands of times a second. */
  private changedSoon(): void {
    this.progressTimer ??= setTimeout(() => this.changed(), PROGRESS_INTERVAL_MS);
  }
}

/** Starts one recorded life of a server. A server that cannot start shows in the wire's `ended`. */
function openWire(spec: ServerSpec, options: HttpOptions): Wire {
  return spec.kind === 'http' ? openHttpWire(spec, options) : openStdioWire(spec, options);
}
