import { sourceOf } from '../json/outline';
import type {
  ExitRecord,
  FrameRecord,
  HttpRecord,
  MessageFacts,
  RecordingHeader,
  SessionRecord,
} from '../recording/records';
import { clip, formatBytes, formatMs } from '../text/format';
import type { CallTable } from './call-table';
import { Calls } from './calls';
import { describeExit, diagnose, endedByStopSignal, isFailedExit } from './diagnose';
import { describeExchange, Exchanges } from './exchanges';
import { Listings } from './listings';
import { readWholeMessage, type ReadBytes } from './location';
import { Pairing, type OpenRequest } from './pairing';
import { isHandshake, Peers } from './peers';
import type { Call, Failure, SessionReport, SessionState } from './report';
import { RowTable } from './row-table';
import { SessionLog } from './session-log';
import { explainSilence, findStartFault, type Start } from './start-faults';
import { ToolReports } from './tool-reports';
import { Traffic } from './traffic';
import { describeUnstored } from './unstored';
import type { LogLine, LogPage } from './views';

type HostOfClient = (name: string) => { killsAtOnce?: boolean } | undefined;

const HOST_ORIGINS = ['run', 'proxy'];
const STRAY_LINES = 40;
const STRAY_LINE_BYTES = 300;
/** A host that leaves sooner may not have been waiting for the server at all. */
const HOST_PATIENCE_MS = 10_000;

/** Every figure of a session, kept up to date as its records are added in file order. */
export class SessionFold {
  readonly rows = new RowTable();
  readonly exchanges: Exchanges;
  readonly sessionLog: SessionLog;
  sealed = false;
  private readonly pairing = new Pairing(this.rows);
  private readonly toolCalls = new Calls(this.rows);
  private readonly listings: Listings;
  private readonly peers = new Peers();
  private readonly traffic = new Traffic();
  private readonly toolReports = new ToolReports();
  private readonly cancelledAt = new Map<number, number>();
  /** The last rows of stray output before the first answer. */
  private readonly earlyStray: number[] = [];
  /** In time, and with more than a refusal of discovery. */
  private hasAnswered = false;
  private readonly warningNotes = new Set<string>();
  private errorNote: string | null = null;
  private exit: ExitRecord | null = null;
  private askedToStop = false;
  /** Undefined while it has to be worked out again. */
  private failure: Failure | null | undefined;
  private durationMs = 0;

  /** `readBytes` is asked only for listings, handshakes, stderr and HTTP exchanges. */
  constructor(
    readonly header: RecordingHeader,
    private readonly readBytes: ReadBytes,
  ) {
    this.listings = new Listings(this.rows, readBytes);
    this.exchanges = new Exchanges(readBytes);
    this.sessionLog = new SessionLog(readBytes);
  }

  get callTable(): CallTable {
    return this.toolCalls.table;
  }

  /** For a job that needs every call as an object. Whatever a view asks of a large session reads `callTable`. */
  get calls(): readonly Call[] {
    return this.callTable.list();
  }

  /** The declared size after each reply that changed it. */
  get declaredHistory(): readonly { row: number; bytes: number }[] {
    return this.listings.history;
  }

  /** A throwaway launch. One that failed, or that the window is still opening, is not. */
  get discoveryOnly(): boolean {
    const failed = this.errorNote !== null || this.exit?.error !== undefined;
    const opening = this.header.origin === 'window' && this.exit === null;
    return (this.peers.onlyDiscovered || this.isRespawned()) && !failed && !opening;
  }

  /** When the client stopped waiting for the call with this index. For an open call, the session's last moment. */
  endOf(call: number): number {
    if (this.callTable.outcome(call) === 'cancelled') return this.cancelledAt.get(call) ?? this.durationMs;
    const row = this.callTable.resultRow(call);
    return row === null ? this.durationMs : this.rows.t(row);
  }

  /** For a recording without a seal. A host that kills its servers as it leaves has not cut one short. */
  stateUnsealed(touchedLately: boolean, endsInsideRecord: boolean, hostOf: HostOfClient): SessionState {
    const killsAtOnce = hostOf(this.peers.report().client?.name ?? '')?.killsAtOnce === true;
    if (touchedLately && !(killsAtOnce && this.askedToStop)) return 'live';
    const isUsualEnd = this.askedToStop || (killsAtOnce && this.isIdleUnderHost());
    return isUsualEnd && !endsInsideRecord ? 'ended' : 'interrupted';
  }

  /** `bodyOffset` is where the bytes that follow the record's line begin in the file, and `offset` where the line does. */
  add(record: SessionRecord, bodyOffset: number, offset = bodyOffset): void {
    const { t } = record;
    if (t > this.durationMs) this.durationMs = t;
    switch (record.type) {
      case 'frame':
        return this.addFrame(record, bodyOffset);
      case 'http':
        this.exchanges.add(record, offset, bodyOffset);
        return this.addHttp(record);
      case 'stderr':
        this.failure = undefined;
        return this.sessionLog.addStderr(record, bodyOffset);
      case 'gap':
        this.traffic.unrecordedBytes += record.bytes;
        this.pairing.gap();
        return this.sessionLog.addEvent({
          t,
          source: 'warning',
          text: `${formatBytes(record.bytes)} of traffic went unrecorded.`,
        });
      case 'unstored':
        this.traffic.addUnstored(record);
        return this.sessionLog.addEvent({
          t,
          source: 'warning',
          text: `Counted, but not stored: ${describeUnstored(record.kind, record)}.`,
        });
      case 'note':
        if (record.client !== undefined) this.peers.introduce(record.client);
        if (record.stopping) this.askedToStop = true;
        if (record.level === 'warning') this.warningNotes.add(record.text);
        if (record.level === 'error') this.errorNote ??= record.text;
        this.failure = undefined;
        return this.sessionLog.addEvent({ t, source: record.level, text: record.text });
      case 'exit':
        this.exit =
          endedByStopSignal(record) && this.isIdleUnderHost() ? { ...record, stopped: true } : record;
        this.failure = undefined;
        return this.sessionLog.addEvent({
          t,
          source: isFailedExit(this.exit) && !this.isRespawned() ? 'error' : 'info',
          text: record.error ?? describeExit(record),
        });
      case 'seal':
        this.sealed = true;
    }
  }

  report(state: SessionState, extraWarnings: string[] = [], damagedBytes = 0): SessionReport {
    const { traffic, toolCalls, listings } = this;
    const declared = listings.declared();
    const { delivered, outcomes } = toolCalls.total.figures();
    return {
      header: this.header,
      state,
      ...this.peers.report(),
      declared,
      delivered,
      deliveredBytes: toolCalls.total.deliveredBytes,
      ratio:
        declared && delivered.n > 0
          ? { p50: delivered.p50 / declared.bytes, max: delivered.max / declared.bytes }
          : null,
      outcomes,
      tools: this.toolReports.build(listings.tools, toolCalls.byTool),
      frames: traffic.frames,
      wireBytes: traffic.wireBytes,
      stray: { ...traffic.stray },
      stderrBytes: this.sessionLog.stderrBytes + traffic.unstored.stderr.bytes,
      unstored: structuredClone(traffic.unstored),
      unrecordedBytes: traffic.unrecordedBytes,
      damagedBytes,
      durationMs: this.durationMs,
      exit: this.exit,
      failure: this.currentFailure(),
      ...(state === 'live' && this.isStarting() && { starting: this.startSoFar() }),
      warnings: [
        ...extraWarnings,
        ...traffic.warnings(this.pairing),
        ...listings.warnings(),
        ...this.warningNotes,
      ],
    };
  }

  log(maxLines: number): LogPage {
    const { exchanges } = this;
    const failures = exchanges.failed.slice(-maxLines - 1).map(({ number, t }): LogLine => ({
      t,
      source: 'http',
      text: describeExchange(exchanges.get(number)!),
    }));
    return this.sessionLog.page(maxLines, failures);
  }

  private addFrame(frame: FrameRecord, bodyOffset: number): void {
    this.traffic.add(frame);
    if (frame.exchange !== undefined) this.exchanges.carry(frame.exchange);
    const firstRow = this.rows.length;
    if (frame.messages.length === 0) this.addStray(frame, this.rows.append(frame, bodyOffset));
    for (const facts of frame.messages) {
      const row = this.rows.append(frame, bodyOffset, facts);
      this.peers.message(frame.from, facts);
      if (facts.kind === 'request') this.addRequest(frame, facts, row);
      else if (facts.kind === 'notification') this.addNotification(frame, facts, row);
      else this.addReply(frame, facts, row);
    }
    if (frame.not_utf8)
      for (let row = firstRow; row < this.rows.length; row++) this.rows.tag(row, 'not-utf8');
    if (!this.hasAnswered) this.failure = undefined;
  }

  private addStray({ from }: FrameRecord, row: number): void {
    if (from === 'server' && !this.hasAnswered && this.earlyStray.push(row) > STRAY_LINES)
      this.earlyStray.shift();
  }

  private addRequest(frame: FrameRecord, facts: MessageFacts, row: number): void {
    const request = this.pairing.request(frame, facts, row);
    if (frame.from === 'client') request.call = this.toolCalls.request(facts, row, request.repeats);
  }

  private addNotification(frame: FrameRecord, facts: MessageFacts, row: number): void {
    const cancelled = facts.cancels === undefined ? undefined : this.pairing.cancel(frame, facts.cancels);
    if (cancelled) this.cancel(cancelled, frame.t);
    else if (frame.from === 'server') this.toolCalls.notification(facts, row);
    if (frame.from === 'server' && facts.method === 'notifications/message')
      this.sessionLog.addMessage(frame.t, this.rows.location(row));
  }

  private cancel(request: OpenRequest, t: number): void {
    if (request.call !== undefined && !this.cancelledAt.has(request.call))
      this.cancelledAt.set(request.call, t);
    this.toolCalls.cancel(request);
  }

  private addReply(frame: FrameRecord, facts: MessageFacts, row: number): void {
    const { rows } = this;
    const request = this.pairing.reply(frame, facts, row);
    const method = request?.facts.method;
    const failed = facts.kind === 'error' || facts.outcome === 'tool-error';
    if (failed && method !== 'server/discover') rows.tag(row, 'error');
    if (facts.outcome === 'input-required') rows.tag(row, 'input-required');
    if (facts.outcome === 'task' || request?.facts.task !== undefined) rows.tag(row, 'task');
    if (!request || frame.from !== 'server') return;
    if (!(failed && method === 'server/discover') && !frame.unterminated && this.errorNote === null)
      this.hasAnswered = true;
    this.toolCalls.reply(request, facts, row);
    if (failed) return;
    if (method === 'tools/list') this.listings.addPage(request, facts, row);
    else if (isHandshake(method))
      this.peers.handshake(method!, readWholeMessage(this.readBytes, rows.location(row)));
  }

  /** In the modern era a client cancels by closing the stream; a legacy one may resume it. */
  private addHttp({ phase, exchange, by, status, t }: HttpRecord): void {
    if (phase === 'response') this.pairing.respond(exchange, status);
    if (phase !== 'end' && phase !== 'aborted') return;
    const cancels = phase === 'aborted' && by !== 'server' && this.peers.era === 'modern';
    for (const request of this.pairing.closeExchange(exchange, cancels)) this.cancel(request, t);
  }

  /** A host started the server, which came up and owes no call an answer. */
  private isIdleUnderHost(): boolean {
    const hasAnswered = this.peers.report().server !== null || this.listings.history.length > 0;
    return (
      this.header.origin === 'run' && hasAnswered && this.toolCalls.total.figures().outcomes.unanswered === 0
    );
  }

  private currentFailure(): Failure | null {
    const { header, exit } = this;
    const errorNote = this.errorNote ?? this.unansweredHost();
    if (errorNote === null && (!isFailedExit(exit) || this.isRespawned())) return null;
    const start = (): Start | undefined =>
      header.transport === 'stdio' && !this.hasAnswered ? this.start() : undefined;
    return (this.failure ??= diagnose({
      header,
      exit,
      errorNote,
      stderrTail: this.sessionLog.stderrTail(),
      start: start(),
    }));
  }

  /** It ended on discovery, perhaps after a late initialize. Our client starts it again, or notes an error. */
  private isRespawned(): boolean {
    const { exit } = this;
    const isOurClient = !HOST_ORIGINS.includes(this.header.origin);
    return isOurClient && this.peers.onlyOpened && exit !== null && !exit.stopped && exit.error === undefined;
  }

  /** A host notes no error, and a start can fail with an exit that looks clean. */
  private unansweredHost(): string | null {
    const { exit, peers } = this;
    if (this.header.origin !== 'run' || this.hasAnswered || !exit || isFailedExit(exit)) return null;
    if (this.traffic.unrecordedBytes > 0 || this.header.transport !== 'stdio') return null;
    if (!exit.stopped)
      return peers.askedInitialize || findStartFault(this.start()) ? describeExit(exit) : null;
    return peers.askedInitialize && exit.t >= HOST_PATIENCE_MS
      ? `The server had not answered when its host stopped it, after ${formatMs(exit.t)}.`
      : null;
  }

  private isStarting(): boolean {
    const hasEnded = this.exit !== null && !this.isRespawned();
    if (this.hasAnswered || hasEnded || this.errorNote !== null || this.askedToStop) return false;
    return (
      this.header.transport === 'stdio' || (this.traffic.frames > 0 && this.exchanges.failed.length === 0)
    );
  }

  private startSoFar(): SessionReport['starting'] {
    const start = this.start();
    // A progress bar redraws its line after a carriage return.
    const stderr = clip(start.stderr.split(/[\r\n]/).at(-1)!, STRAY_LINE_BYTES);
    return { stderr, hint: explainSilence(start) ?? null };
  }

  private start(): Start {
    const stdout = this.earlyStray.map((row) => {
      const { offset, stored } = this.rows.location(row);
      return stored > 0 ? sourceOf(this.readBytes(offset, Math.min(stored, STRAY_LINE_BYTES))).trimEnd() : '';
    });
    const { header, exit } = this;
    return {
      command: header.command ?? [],
      exit,
      stderr: this.sessionLog.stderrTail(),
      stdout: stdout.join('\n').trim(),
    };
  }
}
