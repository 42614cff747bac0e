import { isTooRichToParse } from '../../../shared/json/outline';
import { fieldJson, parseBody, skimFrame, type Incoming } from '../../../shared/protocol/messages';
import { revisionHas } from '../../../shared/protocol/revisions';
import { isTool, type ToolDefinition } from '../../../shared/protocol/tool';
import { within } from '../../proxy/within';
import { ResumableStream } from './event-streams';
import { explainOutcome } from './explain-outcome';
import {
  failureOf,
  saysSessionIsGone,
  standIn,
  suggestsOldTransport,
  type Attempt,
  type Failure,
} from './failure';
import { LegacyLink } from './legacy-link';
import { mirroredHeaders } from './modern-headers';
import { Flight, OpenRequests } from './open-requests';
import { readOutgoing, type Outgoing } from './outgoing';
import { isSuccess, type HttpRequest, type Outcome, type Requester } from './requester';

const POST_HEADERS = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
const PATIENCE_MS = 2000;
const REOPEN_LIMIT_MS = 30_000;
const BOM = Buffer.from('\uFEFF');
const SESSION_GONE = 'The server no longer knows this session, and a new one did not help.';

export interface SessionOwner {
  /** Only JSON-RPC: the server's, or an error that stands in for its reply. */
  onFrame(frame: Buffer): void;
  note(level: 'info' | 'warning', text: string): void;
  /** Returns the words of the error that stands in for the reply, or nothing if nobody waits for one now. */
  onFailure(failure: Failure): string | undefined;
}

/**
 * Carries a client's frames, as they are, over Streamable HTTP in both eras or the old HTTP+SSE.
 * Each request gets one reply, and only one that never ran is sent again.
 */
export class HttpSession {
  /** Whether any request has had a result. */
  hasWorked = false;
  private readonly open = new OpenRequests();
  /** From the listings that passed, for the arguments that a modern call repeats in headers. */
  private readonly tools = new Map<string, ToolDefinition>();
  /** Of the latest request. A notification need not repeat it. */
  private modernVersion: string | undefined;
  private link: LegacyLink;
  /** The client's own, to say again to a server that has forgotten it. */
  private handshake: { initialize?: Outgoing; initialized?: Outgoing; logLevel?: Outgoing } = {};
  private reopening: Promise<Attempt | undefined> | undefined;
  /** Legacy messages wait for the handshake and the notifications before them, which they could overtake. */
  private turn: Promise<unknown> = Promise.resolve();
  private readonly notifying = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    private readonly requester: Requester,
    private readonly owner: SessionOwner,
  ) {
    this.link = this.newLink();
  }

  send(bytes: Buffer): void {
    if (this.isClosed) return;
    const message = readOutgoing(bytes);
    const cancelled = message.cancels.map((id) => this.open.settle(id));
    if (message.ids.length > 0) return this.request(message);
    // In the modern era, closing a request's stream is how to cancel it.
    const modernVersion = cancelled[0]
      ? cancelled[0].message.modernVersion
      : (message.modernVersion ?? this.modernVersion);
    if (modernVersion && cancelled.length > 0 && !message.isBatch) return cancelled[0]?.cancelled.abort();
    this.notify({ ...message, modernVersion });
  }

  /** Resolves when the requests so far have their replies. A subscription never has one. */
  async answered(): Promise<void> {
    const flights = [...this.open.flights].filter(({ message }) => message.method !== 'subscriptions/listen');
    await Promise.all(flights.map(({ over }) => over));
  }

  /** Says goodbye, as far as the server listens, and drops every connection. */
  async close(patienceMs = PATIENCE_MS): Promise<void> {
    this.isClosed = true;
    for (const flight of this.open.flights) this.open.giveUp(flight);
    await within(patienceMs, Promise.all(this.notifying));
    await within(patienceMs, this.link.drop());
    await this.requester.close();
  }

  /** Gives each request that still waits an error. */
  failAll(reason: string): void {
    for (const flight of this.open.flights) {
      if (!flight.isSilent && flight.message.method !== 'subscriptions/listen')
        this.fail(flight, { status: 0, headers: {}, reason });
    }
  }

  private notify(message: Outgoing): void {
    if (message.method === 'notifications/initialized') {
      message = this.handshake.initialized = { ...message, modernVersion: undefined };
    }
    // An answer waits for nothing: the server may need it to finish what is ahead.
    const isOrdered = message.method !== '' && !message.modernVersion;
    const posted = isOrdered
      ? (this.turn = this.turn.then(async () => {
          await this.reopening;
          await within(PATIENCE_MS, this.postUnanswered(message, this.link));
        }))
      : this.postUnanswered(message, this.link);
    this.notifying.add(posted);
    void posted.then(() => this.notifying.delete(posted));
  }

  private async postUnanswered(message: Outgoing, link: LegacyLink): Promise<void> {
    // It concerns the session that is gone.
    if (link.isLost && !message.modernVersion) return;
    const outcome = await this.post(message, link);
    if (isSuccess(outcome.status)) {
      if (message.method === 'notifications/initialized') link.listen();
    } else if (!message.modernVersion && link.hasSession && saysSessionIsGone(outcome)) {
      link.isLost = true;
    } else if (!this.isClosed) {
      const reason = explainOutcome(outcome, this.requester.url);
      this.owner.note('warning', `${message.method || 'A message'} was not accepted. ${reason}`);
    }
  }

  private request(message: Outgoing): void {
    const flight = new Flight(message);
    this.open.add(flight);
    this.modernVersion = message.modernVersion;
    const finish = (attempt: Attempt | undefined): void => attempt && this.fail(flight, attempt);
    if (message.modernVersion) return void this.exchange(flight, this.link).then(finish);
    if (message.method !== 'initialize')
      return void this.turn.then(() => this.askInSession(flight)).then(finish);
    this.handshake = { initialize: message };
    if (!this.link.endpoint || this.link.isLost) this.replaceLink(this.newLink());
    this.turn = flight.over;
    void this.initialize(flight, this.link).then(finish);
  }

  /** Like the two below, resolves with what went wrong, unless nobody waits for a reply any more. */
  private async askInSession(flight: Flight): Promise<Attempt | undefined> {
    for (let isRepeat = false; ; isRepeat = true) {
      const notReopened = this.link.isLost && !flight.isSettled ? await this.reopen() : undefined;
      if (notReopened) return notReopened;
      const { link } = this;
      const attempt = await this.exchange(flight, link);
      if (!attempt || !link.hasSession || !saysSessionIsGone(attempt)) return attempt;
      link.isLost = true;
      if (isRepeat) return { ...attempt, reason: SESSION_GONE, isFatal: true };
    }
  }

  private async initialize(flight: Flight, link: LegacyLink): Promise<Attempt | undefined> {
    const refused = await this.exchange(flight, link);
    if (!refused || link.endpoint || !suggestsOldTransport(flight.message, refused)) return refused;
    const found = await link.openOldTransport();
    if (link.endpoint) return this.exchange(flight, link);
    if (!(found instanceof URL)) return found?.status === 401 || found?.status === 403 ? found : refused;
    const reason = `The server asks for messages at ${found.origin}, another origin, so none was sent there. Use that host in the URL if you trust it.`;
    return { ...refused, reason };
  }

  private async exchange(flight: Flight, link: LegacyLink): Promise<Attempt | undefined> {
    if (flight.isSettled) return undefined;
    const { message } = flight;
    const stream = new ResumableStream();
    const onMessage = (frame: Buffer): void => this.receive(frame, link, flight);
    const outcome = await this.post(message, link, {
      signal: flight.cancelled.signal,
      onEvent: stream.onEvent,
      onMessage,
    });
    if (!message.modernVersion && isSuccess(outcome.status)) {
      link.listenAgain();
      // The reply may come on another connection.
      if (link.endpoint || outcome.status === 202) await link.awaitOnStream(flight);
      else if (stream.lastEventId !== undefined && !flight.isSettled && !flight.refusal)
        await stream.follow(this.requester, { headers: link.headers, onMessage }, flight.settled.signal);
    }
    if (flight.isSettled) return undefined;
    const isCutOff = link.endpoint && link.isLost && isSuccess(outcome.status);
    if (isCutOff) return { ...outcome, reason: 'The server closed its event stream.', isFatal: true };
    return { ...outcome, refusal: outcome.refusal ?? flight.refusal };
  }

  /** One new handshake, however many requests found the session gone. Resolves with why it failed, if it did. */
  private reopen(): Promise<Attempt | undefined> {
    return (this.reopening ??= this.replayHandshake().finally(() => (this.reopening = undefined)));
  }

  private async replayHandshake(): Promise<Attempt | undefined> {
    const { initialize, initialized, logLevel } = this.handshake;
    const [lost, link, flight] = [this.link, this.newLink(), new Flight(initialize!, true)];
    this.owner.note('info', 'The server no longer knows this session, so the handshake is repeated.');
    this.open.add(flight);
    const initializing = this.initialize(flight, link);
    // A server may leave the stream open after its reply.
    await within(REOPEN_LIMIT_MS, Promise.race([initializing, flight.over]));
    if (flight.hasResult && initialized) await within(PATIENCE_MS, this.postUnanswered(initialized, link));
    if (flight.hasResult && logLevel) await this.repeatSilently(logLevel, link);
    if (flight.hasResult && this.link === lost) return void this.replaceLink(link);
    this.open.giveUp(flight);
    flight.cancelled.abort();
    void link.drop();
    // The client has meanwhile made a handshake of its own.
    if (this.link !== lost) return void (await this.turn);
    const attempt = await Promise.race([initializing, Promise.resolve(undefined)]);
    const cause = attempt
      ? (attempt.reason ?? explainOutcome(attempt, this.requester.url))
      : 'It did not accept initialize.';
    const reason = `The server no longer knows this session, and a new one could not be opened. ${cause}`;
    return { status: 0, headers: {}, ...attempt, reason, isFatal: true };
  }

  private async repeatSilently(message: Outgoing, link: LegacyLink): Promise<void> {
    const flight = new Flight(message, true);
    this.open.add(flight);
    await within(PATIENCE_MS, Promise.race([this.exchange(flight, link), flight.over]));
    this.open.giveUp(flight);
  }

  private newLink(): LegacyLink {
    const link: LegacyLink = new LegacyLink(this.requester, (frame) => this.receive(frame, link));
    return link;
  }

  private replaceLink(link: LegacyLink): void {
    void this.link.drop();
    this.link = link;
  }

  private post(message: Outgoing, link: LegacyLink, extras: Partial<HttpRequest> = {}): Promise<Outcome> {
    const { bytes, method, params, modernVersion } = message;
    const eraHeaders = modernVersion
      ? { 'mcp-protocol-version': modernVersion, ...(method && mirroredHeaders(method, params, this.tools)) }
      : link.headers;
    return this.requester.send({
      method: 'POST',
      url: modernVersion ? undefined : link.endpoint,
      headers: { ...POST_HEADERS, ...eraHeaders },
      body: bytes,
      onResponse: (response) => {
        if (method === 'initialize' && isSuccess(response.status)) link.takeSessionId(response);
      },
      onMessage: (frame) => this.receive(frame, link),
      ...extras,
    });
  }

  private receive(body: Buffer, link: LegacyLink, carrier?: Flight): void {
    const frame = BOM.equals(body.subarray(0, BOM.length)) ? body.subarray(BOM.length) : body;
    let isWanted = false;
    for (const message of skimFrame(frame)) {
      if (message.method !== undefined) isWanted = true;
      else if (message.id !== undefined) isWanted = this.takeReply(message, link, carrier) || isWanted;
      else if (carrier && message.isError) carrier.refusal = frame;
    }
    if (isWanted) this.owner.onFrame(frame);
  }

  /** Whether to pass it on. */
  private takeReply(reply: Incoming, link: LegacyLink, carrier: Flight | undefined): boolean {
    const flight = this.open.settle(reply.id, carrier);
    if (!flight) return !this.open.wasGivenUp(reply.id);
    const { method, modernVersion } = flight.message;
    if (reply.isError) return !flight.isSilent;
    this.hasWorked = flight.hasResult = true;
    if (method === 'logging/setLevel') this.handshake.logLevel = flight.message;
    if (method === 'initialize') {
      const version = /^"([\w.-]+)"$/.exec(fieldJson(reply, 'protocolVersion') ?? '')?.[1];
      const { protocolVersion: asked } = flight.message.params;
      const knowsHeader = [typeof asked === 'string' ? asked : undefined, version].some((each) =>
        revisionHas(each, 'versionHeader'),
      );
      if (version && knowsHeader) link.headers['mcp-protocol-version'] = version;
    } else if (method === 'tools/list' && modernVersion && !isTooRichToParse(reply.frame)) {
      const { tools } = parseBody(reply);
      for (const tool of Array.isArray(tools) ? tools.filter(isTool) : []) this.tools.set(tool.name, tool);
    }
    return !flight.isSilent;
  }

  private fail(flight: Flight, attempt: Attempt): void {
    const ids = this.open.giveUp(flight);
    if (ids.length === 0) return;
    const reason = this.owner.onFailure(failureOf(flight.message, attempt, this.requester.url));
    if (reason !== undefined) this.owner.onFrame(standIn(flight.message, ids, attempt, reason));
  }
}
