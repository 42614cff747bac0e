import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../../../shared/errors';
import { maskText, maskUrl, secretValuesOf } from '../../../shared/secrets';
import { agentFor } from '../../network/agent';
import { startRecorder, type Recorder } from '../../recording/recorder';
import { ClientRouter } from './client-router';
import type { ExchangeTap, TappedRequest } from './exchange-tap';
import { HttpTap } from './http-tap';
import { ProxySessions } from './proxy-sessions';
import { isLoopbackHost, relayExchange } from './relay-exchange';

const LOOPBACK = '127.0.0.1';
const MAX_WARNINGS = 100;

export interface HttpProxyOptions {
  upstream: string;
  /** 0 picks a free one. */
  port: number;
  /** By default the upstream's host. */
  label?: string;
  redact?: boolean;
  bodies?: boolean;
  /** Recording has stopped. */
  onWarning?(this: void, text: string): void;
  /** A warning about the traffic, as it goes into the session's log. */
  onNote?(this: void, text: string): void;
  /** A session's recording can be opened. */
  onSession?(this: void, id: string): void;
}

export interface HttpProxy {
  /** The first client's session. It is there from the start, and is removed at the end if nothing came. */
  readonly session: string;
  /** Every session so far. */
  readonly sessions: readonly string[];
  readonly label: string;
  readonly localUrl: string;
  /** With secrets masked. */
  readonly upstream: string;
  /** Drops every connection and seals the recordings. */
  stop(): Promise<void>;
}

/** Resolves once it listens and its first recording can be opened. */
export async function startHttpProxy(options: HttpProxyOptions): Promise<HttpProxy> {
  const upstream = parseUpstream(options.upstream);
  const agent = agentFor(upstream);
  const server = createServer({ requestTimeout: 0, headersTimeout: 0, keepAliveTimeout: 0 });
  const port = await listen(server, options.port);
  if (isLoopbackHost(upstream.host) && Number(upstream.port || 80) === port) {
    server.close();
    throw new InputError(
      `Port ${port} is the upstream's own, so the proxy would call itself. Choose another.`,
    );
  }

  const label = options.label || upstream.host;
  const url = upstream.href;
  const said = new Set<string>();
  const say = (text: string): void => {
    if (said.has(text) || said.size >= MAX_WARNINGS) return;
    said.add(text);
    // A refusal may quote credentials, which are known once the tap has caught up.
    void tap.settled().then(() => options.onNote?.(maskText(text, sessions.secrets)));
  };
  const startRecording = (): Recorder => {
    const recorder = startRecorder({
      header: {
        label,
        origin: 'proxy',
        transport: 'http',
        url,
        redacted: options.redact ?? true,
        bodies: options.bodies ?? true,
      },
      secretValues: secretValuesOf({ url }),
      onWarning: (text) => options.onWarning?.(text),
    });
    recorder.append({ type: 'note', level: 'info', text: `The proxy listens on ${LOOPBACK}:${port}.` });
    void recorder.ready.then(() => options.onSession?.(recorder.id));
    return recorder;
  };
  const sessions = new ProxySessions(startRecording, say);
  const router = new ClientRouter(sessions);
  const tap = new HttpTap(router);
  const warn = (text: string): void => {
    router.append({ type: 'note', level: 'warning', text });
    say(text);
  };
  server.on('request', (request, response) => {
    const begin = (tapped: TappedRequest): ExchangeTap => tap.begin(tapped, {}, router.route(request.socket));
    relayExchange({ upstream, agent, tap: begin, say, onRefusal: warn }, request, response);
  });
  server.on('error', (error) => warn(`The proxy could not take a connection: ${error.message}`));
  const { id: session, ready } = sessions.newest.recorder;
  await ready;

  let stopped: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
    agent.destroy();
    await tap.settled();
    await sessions.close();
  };
  return {
    session,
    sessions: sessions.ids,
    label,
    localUrl: `http://${LOOPBACK}:${port}${upstream.pathname}`,
    upstream: maskUrl(url),
    stop: () => (stopped ??= stop()),
  };
}

function parseUpstream(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  // The text may hold a secret, so it is not repeated.
  throw new InputError(
    'The upstream is not an http:// or https:// URL. Give one such as http://localhost:3001/mcp.',
  );
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const problem = isBusy ? 'is in use' : `cannot be opened (${messageOf(error)})`;
    throw new InputError(`Port ${port} ${problem}. Choose another, or 0 for any free one.`);
  }
  return (server.address() as AddressInfo).port;
}
