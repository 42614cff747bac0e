import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  bodyJson,
  fieldJson,
  parseBody,
  splitFields,
  stringIn,
  type Fields,
  type Incoming,
} from '../../shared/protocol/messages';
import { MODERN_REVISION, revisionHas } from '../../shared/protocol/revisions';
import { isObject } from '../../shared/protocol/tool';
import {
  capabilityNames,
  type Capability,
  type ClientCapabilities,
} from '../../shared/servers/client-capabilities';
import type { Deadline } from './deadline';
import { elicitationIn, Elicitations } from './elicitations';
import { samplingIn } from './sampling';
import type { Wire } from './wire';

const CAPABILITY_OF = new Map<string | undefined, Capability>([
  ['elicitation/create', 'elicitation'],
  ['roots/list', 'roots'],
  ['sampling/createMessage', 'sampling'],
]);
const MISSING_CAPABILITY = -32021;
const NOT_FOUND = JSON.stringify({ code: -32601, message: 'Method not found' });
const INVALID_PARAMS = -32602;
const DECLINED = JSON.stringify({ code: -1, message: 'User rejected sampling request' });

/** Answers what one server asks of our client, in either era. */
export class Responder {
  readonly elicitations: Elicitations;
  /** What the server asked for and was not offered. */
  readonly missed = new Set<Capability>();
  /** Our requests in flight: each one's time limit, and the signal that cancels it. */
  private readonly underWay = new Map<Deadline, AbortSignal>();
  /** A legacy server's open requests, by id. */
  private readonly serving = new Map<string | undefined, AbortController>();
  private readonly gone = new AbortController();

  constructor(
    private readonly wire: Wire,
    public offer: ClientCapabilities,
    private readonly onChange: () => void,
  ) {
    this.elicitations = new Elicitations(() => {
      for (const deadline of this.underWay.keys()) deadline.setPaused(this.isAsking);
      onChange();
    });
    void wire.ended.then(() => this.gone.abort());
  }

  capabilitiesJson(era: 'legacy' | 'modern'): string {
    const shapes = {
      elicitation: revisionHas(this.offer.protocol, 'urlElicitation') ? { form: {}, url: {} } : {},
      sampling: {},
      roots: era === 'legacy' ? { listChanged: true } : {},
    };
    return JSON.stringify(
      Object.fromEntries(capabilityNames(this.offer).map((name) => [name, shapes[name]])),
    );
  }

  /** Runs one of our requests, with its time limit paused whenever the user is being asked. */
  async during<Result>(
    deadline: Deadline,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result> {
    this.underWay.set(deadline, signal);
    deadline.setPaused(this.isAsking);
    try {
      return await work();
    } finally {
      this.underWay.delete(deadline);
    }
  }

  /** The error for a request that we do not answer. The reason is noted. */
  refusalOf(method: string | undefined, paramsJson = '{}'): string | undefined {
    const capability = CAPABILITY_OF.get(method);
    if (!capability) return NOT_FOUND;
    if (!capabilityNames(this.offer).includes(capability)) {
      this.miss(capability);
      return NOT_FOUND;
    }
    const { mode, tools = 'null' } = splitFields(paramsJson);
    const lacksUrls = stringIn(mode) === 'url' && !revisionHas(this.offer.protocol, 'urlElicitation');
    if (tools === 'null' && !lacksUrls) return undefined;
    const message = `The server asked for ${capability} ${lacksUrls ? 'by URL' : 'with tools'}, which was not offered.`;
    this.wire.note('warning', message);
    return JSON.stringify({ code: INVALID_PARAMS, message });
  }

  /** The result for a request that has no refusal. There is none if the user declines to sample. */
  async resultFor(
    method: string | undefined,
    paramsJson: string,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    if (method !== 'roots/list') {
      const read = CAPABILITY_OF.get(method) === 'sampling' ? samplingIn : elicitationIn;
      return this.elicitations.ask(read(paramsJson), AbortSignal.any([signal, this.gone.signal]));
    }
    const roots = this.offer.roots.map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) }));
    return JSON.stringify({ roots });
  }

  /** Answers a legacy server's request with a `result` or an `error`, unless the server takes it back. */
  serve(request: Incoming, reply: (fields: Fields) => void): void {
    const { id, method } = request;
    if (this.offer.protocol === MODERN_REVISION) {
      this.wire.note(
        'warning',
        `The server sent a request of its own, which revision ${MODERN_REVISION} does not allow.`,
      );
      return reply({ error: NOT_FOUND });
    }
    if (method === 'ping') return reply({ result: '{}' });
    const error = this.refusalOf(method, bodyJson(request));
    if (error) return reply({ error });
    const takenBack = new AbortController();
    this.serving.set(id, takenBack);
    // Nothing says which of our requests led to this one, so it stands until all of them are cancelled.
    const signal = AbortSignal.any([takenBack.signal, whenAllAbort([...this.underWay.values()])]);
    void this.resultFor(method, bodyJson(request), signal).then((result) => {
      this.serving.delete(id);
      if (!takenBack.signal.aborted) reply(result ? { result } : { error: DECLINED });
    });
  }

  /** Sees the server's notifications and replies. */
  observe(message: Incoming): void {
    if (message.method === 'notifications/cancelled')
      this.serving.get(fieldJson(message, 'requestId'))?.abort();
    if (!message.isError || Number(fieldJson(message, 'code')) !== MISSING_CAPABILITY) return;
    const { data } = parseBody(message);
    const required = isObject(data) && isObject(data.requiredCapabilities) ? data.requiredCapabilities : {};
    for (const [method, capability] of CAPABILITY_OF) if (capability in required) this.refusalOf(method);
  }

  private get isAsking(): boolean {
    return this.elicitations.open.length > 0;
  }

  private miss(capability: Capability): void {
    if (this.missed.has(capability)) return;
    this.missed.add(capability);
    const lacks = capability === 'elicitation' && !revisionHas(this.offer.protocol, capability);
    const why = lacks ? `revision ${this.offer.protocol} does not have` : 'was not offered';
    this.wire.note('info', `The server asked for ${capability}, which ${why}.`);
    this.onChange();
  }
}

/** Never aborts if there are no signals. */
function whenAllAbort(signals: AbortSignal[]): AbortSignal {
  const controller = new AbortController();
  const check = (): void => {
    if (signals.length > 0 && signals.every(({ aborted }) => aborted)) controller.abort();
  };
  for (const signal of signals) signal.addEventListener('abort', check, { once: true });
  check();
  return controller.signal;
}
