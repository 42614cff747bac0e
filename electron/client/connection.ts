import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError, messageOf } from '../../shared/errors';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { oneLineObject } from '../../shared/protocol/messages';
import type { CallList, ListedCall } from '../../shared/replay/call-list';
import {
  distinctCalls,
  planReplay,
  type RefusedCall,
  type ReplayPlan,
} from '../../shared/replay/plan-replay';
import type { PlannedCall } from '../../shared/safety/probe-plan';
import { secretValuesOf } from '../../shared/secrets';
import {
  capabilitiesIn,
  needsRestart,
  NO_CAPABILITIES,
  type ClientCapabilities,
  type Reply,
} from '../../shared/servers/client-capabilities';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { callsTarget, serverIdentity } from '../settings/server-identity';
import { allowedTools, settingsOf } from '../settings/settings';
import { connect, type ClientOptions, type McpClient } from './connect';
import { LiveSession, type Batch } from './live-session';
import { handCall, ServerCalls } from './server-calls';

const DAY_MS = 24 * 60 * 60 * 1000;
/** The old session stays on screen until the new one is filled, or for this long. */
const HOLD_MS = 3000;

export interface Replay {
  session: string;
  calls: PlannedCall[];
  /** Someone else chose these arguments, so consent that was given earlier does not cover them. */
  isForeign: boolean;
  lacksHostVariables: boolean;
}

type ConnectionOptions = Pick<ClientOptions, 'label' | 'baseEnv' | 'onWarning'> & {
  onChange: () => void;
  replay?: Replay;
  /** The name of the saved server that it is. */
  saved?: string;
};

/** One server that the window launched, through all its restarts. */
export class Connection {
  readonly id = randomUUID();
  /** Resolves when the first session's recording can be opened. */
  readonly recorded: Promise<void>;
  readonly calls = new ServerCalls(
    () => this.launch,
    () => this.options.onChange(),
  );
  private run: LiveSession;
  /** Lags behind `run` during a restart. */
  private shown: LiveSession;
  /** The ids of replayed calls that someone else chose, until the user has answered for them. */
  private readonly foreign = new Set<string>();
  private isClosingForRestart = false;
  /** False once the user has stopped it. */
  isWanted = true;
  /** The session that an edited command is first held against. */
  private editedFrom: string | null = null;

  constructor(
    private spec: ServerSpec,
    private options: ConnectionOptions,
  ) {
    const { replay } = options;
    this.shown = this.run = this.start(replay?.session ?? null);
    this.recorded = this.run.announce();
    if (!replay) {
      this.loadCalls();
      return;
    }
    const calls = this.calls.append(replay.calls.map(handCall));
    if (replay.isForeign) for (const { id } of calls) this.foreign.add(id);
    void this.repeat(this.run, calls);
  }

  get identity(): string {
    return serverIdentity(this.spec, this.options.baseEnv);
  }

  get client(): McpClient {
    return this.run.client;
  }

  get label(): string {
    return this.run.client.label;
  }

  get needsSignIn(): McpClient['needsSignIn'] {
    return this.run.client.needsSignIn;
  }

  /** What a session of another kind needs, to start the same server. */
  get launch(): { spec: ServerSpec; label: string; baseEnv: ClientOptions['baseEnv'] } {
    return { spec: this.spec, label: this.options.label ?? this.label, baseEnv: this.options.baseEnv };
  }

  /** `life` is another object after each start. */
  get activity(): { isBusy: boolean; life: object } {
    const { run } = this;
    const { phase, pending } = run.client;
    const isAtWork = run.batch.progress !== null || pending.length > 0;
    return {
      life: run,
      isBusy: this.isClosingForRestart || isAtWork || (phase !== 'ready' && phase !== 'closed'),
    };
  }

  async listedTools(): Promise<McpClient['tools']> {
    const { client } = this.run;
    await client.opened;
    return client.tools;
  }

  /** The values that its recordings mask. */
  get secretValues(): string[] {
    const { spec, options } = this;
    if (spec.kind === 'demo') return [];
    return secretValuesOf(
      spec.kind === 'http' ? spec : { ...spec, env: { ...options.baseEnv, ...spec.env } },
    );
  }

  /** Null until there is a recording to show. */
  view(): ConnectionView | null {
    const { id, label, spec, run, shown } = this;
    if (shown.session === null) return null;
    const restarting = this.isClosingForRestart || shown !== run;
    return {
      id,
      session: shown.session,
      label,
      spec,
      saved: this.options.saved,
      phase: restarting ? 'opening' : run.client.phase,
      pending: restarting ? [] : run.client.pending,
      batch: restarting ? null : run.batch.progress,
      restarting,
      callsToRepeat: this.calls.switchedOn.length,
      needsConsent: !restarting && run.waiting !== null && run.client.phase === 'ready',
      replayOf: shown.replayOf,
      lacksHostVariables: this.options.replay?.lacksHostVariables ?? false,
      offer: shown.client.responder.offer,
      missed: [...shown.client.responder.missed],
      elicitations: run.client.responder.elicitations.open,
      toolListChange: shown.client.toolListChange,
    };
  }

  /** The user watches this call and can cancel it, so it may take all day. (A task's `ttl` must be finite.) */
  async callTool(tool: string, argumentsJson: string): Promise<void> {
    const call = { tool, argumentsJson: oneLineObject(argumentsJson, `The arguments of ${tool}`) };
    const { made, client } = this.run;
    const { id } = this.calls.placeOf(call, new Set([...made, ...this.foreign]));
    made.add(id);
    try {
      await client.callTool(tool, argumentsJson, { timeoutMs: DAY_MS });
    } catch (error) {
      // Nothing was sent.
      made.delete(id);
      this.calls.retract(new Set([id]));
      throw error;
    }
  }

  request(method: string, paramsJson?: string): ReturnType<McpClient['request']> {
    return this.run.client.request(method, paramsJson);
  }

  cancelCall(id: number): void {
    this.run.client.cancel(id);
  }

  answerElicitation(id: string, reply: Reply): void {
    this.run.client.responder.elicitations.answer(id, reply);
  }

  /** Takes an offer that is already in the settings, where each start looks for it. */
  applyCapabilities(offer: ClientCapabilities): void {
    const { client } = this.run;
    if (client.phase === 'closed' || client.phase === 'stopping') return;
    if (!needsRestart(client.responder.offer, offer)) return client.changeOffer(offer);
    this.restart().catch((error: unknown) => this.options.onWarning?.(messageOf(error)));
  }

  /** Its own list waits for the answer, so that a call of someone else's is never stored as the user's. */
  replaceCalls(list: CallList): void {
    if (this.foreign.size > 0) throw new InputError('Answer for the replayed calls first.');
    this.calls.replace(list);
  }

  /** Makes the list, once it is `ready`, on this life of the server and not on one that starts meanwhile. */
  async probe(ready: Promise<unknown>): Promise<void> {
    const { run } = this;
    await ready;
    run.assertIdle();
    const listed = new Set(run.client.tools.map(({ name }) => name));
    const calls = this.calls.switchedOn.filter(({ tool }) => listed.has(tool));
    await this.makeOrAsk(run, { calls, isProbe: true });
  }

  cancelBatch(): void {
    void this.run.batch.cancel();
  }

  stop(): Promise<void> {
    this.isWanted = false;
    this.options.onChange();
    return this.run.client.close();
  }

  /** Restarts as another command, with the same calls. Consent was for the old one, and is asked for again. */
  relaunch(
    spec: ServerSpec,
    options: Pick<ConnectionOptions, 'label' | 'saved' | 'baseEnv'>,
    isOtherServer: boolean,
  ): void {
    const { hasListed, session } = this.run;
    this.editedFrom = isOtherServer && hasListed ? session : null;
    const isRetargeted = callsTarget(spec) !== callsTarget(this.spec);
    this.spec = spec;
    this.options = { ...this.options, ...options };
    if (isRetargeted) this.calls.withdrawConsent(this.run.client.tools);
    this.restart().catch((error: unknown) => this.options.onWarning?.(messageOf(error)));
  }

  /** The old server is gone before the new one starts, since it may hold a port or a lock. */
  async restart(): Promise<void> {
    this.isWanted = true;
    if (this.isClosingForRestart) return;
    const old = this.run;
    this.isClosingForRestart = true;
    this.options.onChange();
    await old.client.close();
    this.isClosingForRestart = false;
    if (!this.isWanted) return this.options.onChange();

    const run = (this.run = this.start(this.editedFrom ?? (old.hasListed ? null : old.replayOf)));
    this.editedFrom = null;
    this.options.onChange();
    const repeating = this.repeat(run, this.calls.switchedOn);
    await Promise.race([repeating, delay(HOLD_MS, null, { ref: false })]);
    await run.announce();
    if (this.run === run) this.shown = run;
    this.options.onChange();
    await repeating;
  }

  refusedCalls(): RefusedCall[] {
    return this.run.waiting ? distinctCalls(this.plan(this.run.waiting).refused) : [];
  }

  /** Makes the calls that were held, except those that are still refused. */
  async answerConsent(tools: string[]): Promise<void> {
    const { run } = this;
    if (!run.waiting) return;
    run.assertIdle();
    const plan = this.plan(run.waiting, tools);
    run.waiting = null;
    await this.carryOut(run, plan);
  }

  private loadCalls(): void {
    try {
      this.calls.load();
    } catch (error) {
      this.options.onWarning?.(`The list of calls starts empty. ${messageOf(error)}`);
    }
  }

  private start(replayOf: string | null): LiveSession {
    const { label, baseEnv, onWarning, onChange } = this.options;
    const client = connect(this.spec, {
      label,
      baseEnv,
      onWarning,
      origin: 'window',
      watchLists: true,
      capabilitiesFor: (name) => this.savedCapabilities(name),
      onChange: () => void run.announce(),
    });
    const run = new LiveSession(client, replayOf, onChange);
    return run;
  }

  private savedCapabilities(label: string): ClientCapabilities {
    try {
      return capabilitiesIn(settingsOf(label));
    } catch (error) {
      this.options.onWarning?.(`No client capabilities are offered. ${messageOf(error)}`);
      return NO_CAPABILITIES;
    }
  }

  private async repeat(run: LiveSession, calls: ListedCall[]): Promise<void> {
    // The session itself shows why a start failed.
    await run.client.opened.catch(() => undefined);
    if (run.client.phase !== 'ready') return;
    try {
      await this.makeOrAsk(run, { calls, isProbe: false });
    } catch (error) {
      this.options.onWarning?.(`The calls were not repeated. ${messageOf(error)}`);
    }
  }

  /** If any call needs consent, all of them wait for the answer: a read may depend on the write before it. */
  private async makeOrAsk(run: LiveSession, batch: Batch): Promise<void> {
    const plan = this.plan(batch);
    run.waiting = plan.refused.length > 0 ? batch : null;
    this.options.onChange();
    if (!run.waiting) await this.carryOut(run, plan);
  }

  private plan({ calls, isProbe }: Batch, alsoAllowed: string[] = []): ReplayPlan<ListedCall> {
    const remembered = this.foreign.size > 0 ? [] : allowedTools(settingsOf(this.label), this.identity);
    const allowed = new Set([...remembered, ...alsoAllowed]);
    return planReplay(
      calls,
      this.run.client.tools,
      (tool, { source }) => allowed.has(tool) || (isProbe && source === 'saved'),
    );
  }

  private carryOut(run: LiveSession, { calls }: ReplayPlan<ListedCall>): Promise<void> {
    // Someone else's call that was refused once must never ride on a later consent.
    for (const { id } of calls) this.foreign.delete(id);
    this.calls.retract(this.foreign);
    this.foreign.clear();
    return run.runBatch(calls);
  }
}
