import { isObject, type JsonObject } from '../../shared/protocol/tool';
import { VERSION } from '../../shared/version';
import {
  joinFields,
  parseBody,
  skimFrame,
  splitFields,
  type Fields,
  type Incoming,
} from '../../shared/protocol/messages';
import type { Responder } from './responder';
import type { Wire, WireEnd } from './wire';

export const CLIENT_INFO = { name: 'weighbridge', version: VERSION };

/** The server's reply, or why there is none: we gave up, or the server is gone. */
export type Answer = Incoming | 'aborted' | 'ended';

/** The protocol forbids cancelling the one, and a legacy server would not understand cancelling the other. */
const HANDSHAKES = ['initialize', 'server/discover'];

/** JSON-RPC over one wire. */
export class Channel {
  /** Set in the modern era, where every request carries it. */
  modernVersion: string | undefined;
  end: WireEnd | undefined;
  /** What `initialize` settled on. */
  legacyVersion: string | undefined;
  /** Small integers: some servers never answer other ids, and an id's digits count towards a reply's size. */
  nextId = 1;
  private readonly serverCapabilities: JsonObject = {};
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private readonly listeners = new Set<(notification: Incoming) => void>();

  constructor(
    readonly wire: Wire,
    readonly responder: Responder,
  ) {
    wire.onFrame((frame) => skimFrame(frame).forEach((message) => this.receive(message)));
    void wire.ended.then((end) => {
      this.end = end;
      for (const settle of this.waiting.values()) settle('ended');
    });
  }

  get revision(): string | undefined {
    return this.modernVersion ?? this.legacyVersion;
  }

  /** The server's handshake says that its tools may change. */
  get toolsMayChange(): boolean {
    const { tools } = this.serverCapabilities;
    return isObject(tools) && tools.listChanged === true;
  }

  declares(capability: 'logging' | 'completions'): boolean {
    return Boolean(this.serverCapabilities[capability]);
  }

  /** Never rejects. Aborting tells the server that the request is cancelled. */
  request(method: string, params: Fields = {}, signal?: AbortSignal): Promise<Answer> {
    if (this.end) return Promise.resolve('ended');
    if (signal?.aborted) return Promise.resolve('aborted');
    const id = this.nextId++;
    return new Promise((resolve) => {
      const settle = (answer: Answer): void => {
        this.waiting.delete(id);
        signal?.removeEventListener('abort', abort);
        if (HANDSHAKES.includes(method)) Object.assign(this.serverCapabilities, capabilitiesOf(answer));
        resolve(answer);
      };
      const abort = (): void => {
        if (!HANDSHAKES.includes(method)) this.notify('notifications/cancelled', { requestId: String(id) });
        settle('aborted');
      };
      this.waiting.set(id, settle);
      signal?.addEventListener('abort', abort);
      this.send({ id: String(id), method: JSON.stringify(method), params: this.paramsJson(params) });
    });
  }

  notify(method: string, params: Fields = {}): void {
    this.send({ method: JSON.stringify(method), params: this.paramsJson(params) });
  }

  /** Returns the function that stops listening. */
  onNotification(listener: (notification: Incoming) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private paramsJson(params: Fields): string | undefined {
    if (this.modernVersion === undefined) {
      const json = joinFields(params);
      return json === '{}' ? undefined : json;
    }
    const { logLevel } = this.responder.offer;
    const _meta = joinFields({
      'io.modelcontextprotocol/protocolVersion': JSON.stringify(this.modernVersion),
      'io.modelcontextprotocol/clientInfo': JSON.stringify(CLIENT_INFO),
      'io.modelcontextprotocol/clientCapabilities': this.responder.capabilitiesJson('modern'),
      'io.modelcontextprotocol/logLevel': logLevel && JSON.stringify(logLevel),
      ...splitFields(params._meta ?? '{}'),
    });
    return joinFields({ ...params, _meta });
  }

  private send(fields: Fields): void {
    if (!this.end) this.wire.send(joinFields({ jsonrpc: '"2.0"', ...fields }));
  }

  private receive(message: Incoming): void {
    if (message.method === undefined || message.id === undefined) this.responder.observe(message);
    if (message.method === undefined) this.waiting.get(numberIn(message.id))?.(message);
    else if (message.id === undefined) this.listeners.forEach((listener) => listener(message));
    else this.responder.serve(message, (fields) => this.send({ id: message.id, ...fields }));
  }
}

function capabilitiesOf(answer: Answer): JsonObject {
  if (typeof answer === 'string') return {};
  const { capabilities } = parseBody(answer);
  return isObject(capabilities) ? capabilities : {};
}

/** One of our ids or progress tokens, which some servers send back as a string. */
export function numberIn(json: string | undefined): number {
  return Number(json?.startsWith('"') ? json.slice(1, -1) : json);
}
