// A server's metadata chooses where a sign-in's requests go. This decides where they may.
import { lookup } from 'node:dns/promises';
import { BlockList, isIP } from 'node:net';
import { FailureError } from '../../shared/errors';
import { explainFailure } from '../network/explain-failure';
import { networkFetch } from '../network/fetch';

type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

export interface Network {
  fetch: Fetch;
  addressesOf(hostname: string): Promise<string[]>;
}

export interface Guard {
  /** @throws FailureError if neither we nor the browser may go there */
  admit(target: URL): Promise<void>;
  /** Admits the URL, follows no redirect, and limits the answer's time and size. */
  fetch: Fetch;
}

/** Under the time for which others wait for a sign-in's lock. */
const REQUEST_SECONDS = 20;
const MAX_BYTES = 1024 * 1024;

const PRIVATE = new BlockList();
for (const range of [
  ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16', '172.16.0.0/12'],
  ...['192.0.0.0/24', '192.168.0.0/16', '224.0.0.0/3', '::/96', 'fc00::/7', 'fe80::/9', 'ff00::/8'],
]) {
  const [address, bits] = range.split('/') as [string, string];
  PRIVATE.addSubnet(address, Number(bits), familyOf(address));
}

const REAL_NETWORK: Network = {
  fetch: networkFetch,
  addressesOf: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
};

export function guardFor(server: URL, signal?: AbortSignal, network = REAL_NETWORK): Guard {
  async function addressesOf({ hostname }: URL): Promise<string[]> {
    const bare = hostname.replace(/^\[|\]$/g, '');
    if (isIP(bare)) return [bare];
    if (/(^|\.)localhost\.?$/.test(bare)) return ['127.0.0.1'];
    // Behind a proxy, no outside name may resolve here.
    return network.addressesOf(bare).catch(() => []);
  }

  async function admit(target: URL): Promise<void> {
    if (target.protocol !== 'https:' && !(target.protocol === 'http:' && isLoopback(target))) {
      const where = target.host ? `${target.protocol}//${target.host}` : `a ${target.protocol} URL`;
      throw new FailureError(`The sign-in leads to ${where}, which is neither https nor on this machine.`);
    }
    if (target.hostname === server.hostname || !(await addressesOf(target)).some(isPrivate)) return;
    const own = await addressesOf(server);
    if (own.length > 0 && own.every(isPrivate)) return;
    throw new FailureError(
      `${server.host} is a public server, but its sign-in leads to ${target.host}, a private address.`,
    );
  }

  async function request(target: URL, init?: RequestInit): Promise<Response> {
    if (target.origin !== server.origin) await admit(target);
    const deadline = AbortSignal.timeout(REQUEST_SECONDS * 1000);
    const either = signal ? AbortSignal.any([signal, deadline]) : deadline;
    try {
      return await limited(await network.fetch(target, { ...init, redirect: 'manual', signal: either }));
    } catch (error) {
      if (error instanceof FailureError) throw error;
      const late = `${target.host} did not answer within ${REQUEST_SECONDS} s.`;
      throw new FailureError(deadline.aborted ? late : explainFailure(error, target));
    }
  }

  // After some failures the SDK tries another place. The first one is the cause, so it stands.
  let failure: Error | undefined;
  async function fetch(url: string | URL, init?: RequestInit): Promise<Response> {
    if (failure) throw failure;
    return request(new URL(url), init).catch((error: Error) => {
      throw (failure = error);
    });
  }
  return { admit, fetch };
}

/** An event stream may never end, and only its headers matter here. */
async function limited(response: Response): Promise<Response> {
  const { status, headers, body } = response;
  const chunks: Uint8Array[] = [];
  let size = 0;
  if (headers.get('content-type')?.startsWith('text/event-stream')) await body?.cancel();
  else {
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > MAX_BYTES)
        throw new FailureError('An answer during the sign-in is over the limit of 1 MiB.');
      chunks.push(chunk);
    }
  }
  return new Response(size > 0 ? Buffer.concat(chunks) : null, { status, headers });
}

function isLoopback({ hostname }: URL): boolean {
  return /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}

function isPrivate(address: string): boolean {
  return PRIVATE.check(address, familyOf(address));
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return address.includes(':') ? 'ipv6' : 'ipv4';
}
