import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  auth,
  computeScopeUnion,
  exchangeAuthorization,
  OAuthError,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { FailureError, InputError } from '../../shared/errors';
import { secretValuesOf } from '../../shared/secrets';
import { labelOfUrl, parseServerUrl } from '../../shared/servers/server-url';
import { CLIENT_SECRET_VARIABLE, type SignInStep, type SignInView } from '../../shared/servers/sign-in';
import { listenForCallback, type Callback } from './callback';
import { discover, type Discovery } from './discover';
import { explainSafely } from './explain-safely';
import { guardFor, type Guard, type Network } from './guard';
import {
  readSignIn,
  secretsOf,
  storedTokens,
  viewOf,
  withSignInLock,
  writeSignIn,
  type StoredSignIn,
} from './token-store';

export { signOut } from './sign-out';

export interface SignInOptions {
  /** By default the one that was given before, else a client is registered. */
  clientId?: string;
  /** Added to the scopes of the sign-in that this one replaces. */
  scope?: string;
  /** For the MCP server alone. */
  headers?: Record<string, string>;
  /** If it throws or rejects, the sign-in fails. */
  openBrowser(this: void, url: string): unknown;
  onStep(this: void, step: SignInStep): void;
  signal?: AbortSignal;
  /** How long the user has in the browser. */
  patienceMs?: number;
  network?: Network;
}

type Client = StoredSignIn['client'];

/** One sign-in, once its authorization server is known. */
interface Attempt extends Discovery {
  url: URL;
  guard: Guard;
  callback: Callback;
  givenClient?: Client;
  /** Whatever must not be quoted if it fails. */
  secrets: string[];
}

interface Authorization {
  page: URL;
  client: Client;
  verifier: string;
}

const PATIENCE_MS = 5 * 60_000;
/** A client that was registered by hand often has to name its port. */
const GIVEN_CLIENT_PORT = 47316;

/**
 * Signs in through the user's browser, and stores the tokens. A failure leaves an earlier sign-in as it was.
 * @throws FailureError, whose message holds no secret
 */
export async function signIn(server: URL | string, options: SignInOptions): Promise<SignInView> {
  const url = parseServerUrl(String(server));
  url.username = url.password = url.hash = '';
  const { headers = {}, onStep, signal } = options;
  const before = readSignIn(url);
  const guard = guardFor(url, signal, options.network);
  const secrets = secretValuesOf({ url: url.href, headers });
  let callback: Callback | undefined;
  try {
    const found = await discover(url, headers, guard, onStep);
    // Neither a client nor a scope means anything to another issuer.
    const earlier = before?.metadata.issuer === found.metadata.issuer ? before : undefined;
    const givenClient = clientOf(options.clientId, earlier);
    const scope = computeScopeUnion(earlier?.scopes.join(' '), options.scope || found.scope);
    callback = await listenForCallback(givenClient ? GIVEN_CLIENT_PORT : 0);
    const stored = await authorize({ ...found, scope, url, guard, callback, givenClient, secrets }, options);
    await withSignInLock(url, () => writeSignIn(url, stored));
    callback.close(true);
    const scopes = stored.scopes.length > 0 ? `, with the scope "${stored.scopes.join(' ')}"` : '';
    onStep({ kind: 'done', text: `Signed in to ${labelOfUrl(url.href)}${scopes}.` });
    return viewOf(stored);
  } catch (error) {
    callback?.close(false);
    if (error instanceof InputError) throw error;
    throw new FailureError(signal?.aborted ? 'The sign-in was cancelled.' : explainSafely(error, secrets));
  }
}

function clientOf(clientId: string | undefined, earlier?: StoredSignIn): Client | undefined {
  const remembered = earlier?.client_given ? earlier.client : undefined;
  if (!clientId) return remembered;
  const kept = remembered?.client_id === clientId ? remembered.client_secret : undefined;
  return { client_id: clientId, client_secret: process.env[CLIENT_SECRET_VARIABLE] || kept };
}

async function authorize(attempt: Attempt, options: SignInOptions): Promise<StoredSignIn> {
  const { url, metadata, guard, callback, givenClient, secrets } = attempt;
  const { page, client, verifier } = await prepare(attempt);
  secrets.push(verifier, ...secretsOf({ client }));
  options.onStep({
    kind: 'client',
    text: `${givenClient ? 'Using' : 'Registered as'} the client ${client.client_id}, which is answered at ${callback.url}.`,
  });

  options.onStep({ kind: 'browser', text: `Waiting for you to sign in at ${page.host}.`, url: page.href });
  const answer = await awaitAnswer(page, callback, options);
  const code = codeOf(answer, page, attempt);

  options.onStep({ kind: 'exchange', text: 'The browser came back with a code. Exchanging it for tokens.' });
  const resource = page.searchParams.get('resource') ?? undefined;
  // Not `auth()` again, which would send a refused code twice.
  const tokens = await exchangeAuthorization(metadata.issuer, {
    metadata,
    clientInformation: client,
    authorizationCode: code,
    iss: answer.get('iss') ?? undefined,
    codeVerifier: verifier,
    redirectUri: callback.url,
    resource,
    fetchFn: guard.fetch,
  });
  if (!/^bearer$/i.test(tokens.token_type))
    throw new FailureError(`The token is of the type ${tokens.token_type}, and only Bearer is supported.`);
  return {
    url: url.href,
    resource,
    metadata,
    client,
    client_given: givenClient !== undefined,
    scopes: (tokens.scope ?? page.searchParams.get('scope'))?.match(/\S+/g) ?? [],
    since: new Date().toISOString(),
    tokens: storedTokens(tokens),
  };
}

/** The SDK checks the resource, registers a client if none is given, and builds the page's URL. */
async function prepare(attempt: Attempt): Promise<Authorization> {
  const { url, state, metadata, scope, guard, callback, givenClient } = attempt;
  if (!givenClient && !metadata.registration_endpoint) {
    throw new FailureError(
      `${metadata.issuer} does not register clients by itself. Register one there, with the redirect URL ` +
        `http://127.0.0.1:${GIVEN_CLIENT_PORT}/callback, and give its id with --client-id, or under Client id in the window.`,
    );
  }
  const made: Partial<Authorization> = { client: givenClient };
  await auth(
    {
      redirectUrl: callback.url,
      clientMetadata: {
        client_name: 'Weighbridge',
        application_type: 'native',
        redirect_uris: [callback.url],
        grant_types: ['authorization_code', 'refresh_token'],
        response_types: ['code'],
        token_endpoint_auth_method: ['none', 'client_secret_basic', 'client_secret_post'].find(
          (method) => metadata.token_endpoint_auth_methods_supported?.includes(method) ?? true,
        ),
      },
      sdkLogger: {},
      discoveryState: () => state,
      // Without resource metadata, the SDK would ask for a token that is bound to no server.
      ...(!state.resourceMetadata && {
        validateResourceURL: () => Promise.resolve(new URL(url.pathname, url)),
      }),
      state: () => randomBytes(32).toString('base64url'),
      clientInformation: () => made.client && { ...made.client, issuer: metadata.issuer },
      saveClientInformation: (client) => void (made.client = client),
      tokens: () => undefined,
      saveTokens: () => undefined,
      saveCodeVerifier: (verifier) => void (made.verifier = verifier),
      codeVerifier: () => made.verifier!,
      redirectToAuthorization: (page) => void (made.page = page),
    },
    { serverUrl: url, scope, fetchFn: guard.fetch },
  );
  return made as Authorization;
}

async function awaitAnswer(page: URL, callback: Callback, options: SignInOptions): Promise<URLSearchParams> {
  const { openBrowser, signal, patienceMs = PATIENCE_MS } = options;
  signal?.throwIfAborted();
  const over = new AbortController();
  try {
    return await Promise.race([
      callback.answer,
      Promise.resolve(openBrowser(page.href)).then(() => callback.answer),
      sleep(patienceMs, undefined, {
        signal: signal ? AbortSignal.any([signal, over.signal]) : over.signal,
      }).then(() => {
        throw new FailureError(`The browser did not come back within ${patienceMs / 1000} s. Sign in again.`);
      }),
    ]);
  } finally {
    over.abort();
  }
}

/** Nothing in an answer is believed, not even its error, until it is known to be ours and the issuer's. */
function codeOf(answer: URLSearchParams, page: URL, { metadata, secrets }: Attempt): string {
  const code = answer.get('code');
  if (code) secrets.push(code);
  if (answer.get('state') !== page.searchParams.get('state')) {
    throw new FailureError(
      'The browser came back with a wrong or missing state, so its answer may belong to another sign-in. Sign in again.',
    );
  }
  validateAuthorizationResponseIssuer({
    iss: answer.get('iss') ?? undefined,
    expectedIssuer: metadata.issuer,
    issParameterSupported: metadata.authorization_response_iss_parameter_supported === true,
  });
  const error = answer.get('error');
  if (error || !code) throw new OAuthError(error || 'with no code', answer.get('error_description') ?? '');
  return code;
}
