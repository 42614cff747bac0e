import {
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  LATEST_PROTOCOL_VERSION,
  type AuthorizationServerMetadata,
  type OAuthDiscoveryState,
} from '@modelcontextprotocol/client';
import { FailureError } from '../../shared/errors';
import type { SignInStep } from '../../shared/servers/sign-in';
import { VERSION } from '../../shared/version';
import type { Guard } from './guard';

export interface Discovery {
  state: OAuthDiscoveryState;
  metadata: AuthorizationServerMetadata;
  /** What the server's challenge asks for. */
  scope?: string;
}

const LISTING = { method: 'tools/list', params: {} };
const HANDSHAKE = {
  method: 'initialize',
  params: {
    protocolVersion: LATEST_PROTOCOL_VERSION,
    capabilities: {},
    clientInfo: { name: 'weighbridge', version: VERSION },
  },
};

/** Finds the server's authorization server, and refuses one that is unsafe before anything is registered there. */
export async function discover(
  url: URL,
  headers: Record<string, string>,
  guard: Guard,
  onStep: (step: SignInStep) => void,
): Promise<Discovery> {
  const response = await provoke(url, headers, guard);
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);
  const asked = scope ? `, and asks for the scope "${scope}"` : '';
  onStep({ kind: 'challenge', text: `Without a token, the server answers ${response.status}${asked}.` });

  const state = await discoverOAuthServerInfo(url, { resourceMetadataUrl, fetchFn: guard.fetch });
  const { authorizationServerUrl: issuer, authorizationServerMetadata: metadata, resourceMetadata } = state;
  if (!metadata && resourceMetadata)
    throw new FailureError(`The server names ${issuer} for sign-in, which publishes no OAuth metadata.`);
  if (!metadata) throw new FailureError(`The server offers no OAuth sign-in. ${adviceFor(response.status)}`);
  onStep({
    kind: 'resource',
    text: resourceMetadata
      ? `Its metadata names the authorization server ${issuer}.`
      : 'It has no resource metadata, so it is taken as its own authorization server.',
  });

  if (!metadata.code_challenge_methods_supported?.includes('S256')) {
    throw new FailureError(
      `${issuer} does not state that it supports PKCE with S256, without which a stolen code could be used.`,
    );
  }
  await guard.admit(new URL(metadata.authorization_endpoint));
  await guard.admit(new URL(metadata.token_endpoint));
  onStep({
    kind: 'issuer',
    issuer: metadata.issuer,
    text: `Read the metadata of ${metadata.issuer}, which supports PKCE.`,
  });
  return { state, metadata, scope };
}

/** A listing comes first: it opens no session, and some servers let anyone shake hands. */
async function provoke(url: URL, given: Record<string, string>, guard: Guard): Promise<Response> {
  const headers = new Headers(given);
  headers.delete('authorization');
  headers.set('content-type', 'application/json');
  headers.set('accept', 'application/json, text/event-stream');
  async function post(message: object): Promise<Response> {
    const init = { method: 'POST', headers, body: JSON.stringify({ jsonrpc: '2.0', id: 1, ...message }) };
    const response = await guard.fetch(url, init);
    const moved = new URL(response.headers.get('location') ?? url, url);
    return moved.href !== url.href && moved.origin === url.origin ? guard.fetch(moved, init) : response;
  }
  const listing = await post(LISTING);
  if (listing.status !== 400) return listing;
  const handshake = await post(HANDSHAKE);
  const session = handshake.headers.get('mcp-session-id');
  if (session) {
    headers.set('mcp-session-id', session);
    await guard.fetch(url, { method: 'DELETE', headers });
  }
  return handshake;
}

function adviceFor(status: number): string {
  if (status === 401 || status === 403) return 'It probably wants a key in a header.';
  return status < 300 ? 'It answers without one.' : `It answers ${status}, so check the URL.`;
}
