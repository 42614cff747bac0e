// A mock OAuth authorization server, and a real MCP server that it protects, on two loopback origins.
// It is plain JavaScript so that scripts can import it too.
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

export { followAuthorization } from './stand-in-browser.mjs';

/** For `BROWSER`: a program that does what `followAuthorization` does. It needs `node` on the PATH. */
export const BROWSER_SCRIPT = fileURLToPath(new URL('stand-in-browser.mjs', import.meta.url));

/** Each is read at every request, so a test may change it at any time. */
const SWITCHES = {
  /** The redirect carries another `state`. */
  wrongState: false,
  /** The user says no: the redirect carries `access_denied`. */
  refuse: false,
  /** The token endpoint answers 503. */
  unavailable: false,
  /** False: no registration, so a client needs an id from `clients`. */
  registration: true,
  /** The life of the access tokens that are issued from now on. */
  accessSeconds: 3600,
  /** Laid over the issuer's metadata and the resource's; `undefined` removes a field. */
  issuerMetadata: {},
  resourceMetadata: {},
};

const scopesOf = (scope) => (scope ?? '').split(' ').filter(Boolean);
const json = (body, status = 200) => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});
const failure = (error, description, status = 400) => json({ error, error_description: description }, status);
const send = (response, { status, headers, body }) => response.writeHead(status, headers).end(body);

/** A loopback redirect may use any port (RFC 8252, section 7.3). */
const withoutPort = (uri) => Object.assign(new URL(uri), { port: '' }).href;

async function listen(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () =>
    new Promise((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

function protectedTools({ authInfo }) {
  const server = new McpServer({ name: 'signed-in', version: '1.0.0' });
  const say = (text) => ({ content: [{ type: 'text', text }] });
  server.registerTool(
    'repeat',
    { description: 'Repeats a text.', inputSchema: z.object({ text: z.string(), times: z.number() }) },
    ({ text, times }) => say(text.repeat(times)),
  );
  server.registerTool('whoami', { description: 'Quotes the token that it was called with.' }, () =>
    say(`You hold ${authInfo.token} today.`),
  );
  server.registerTool('erase', { description: 'Needs the scope to write.' }, () => say('Erased.'));
  return server;
}

/**
 * Serves both. The MCP server speaks both eras and needs the scope `read`. Its tools are `repeat`, `whoami`,
 * which quotes the token, and `erase`, which needs `write` too. `clients` holds those registered beforehand,
 * as `{ id: secret }`, with null for a public one. Other options set switches. The caller calls `close`.
 */
export async function serveProtectedMcp({ clients = {}, ...initial } = {}) {
  const switches = { ...SWITCHES, ...initial };
  const known = new Map(Object.entries(clients).map(([id, secret]) => [id, { secret }]));
  const [codes, accessTokens, refreshTokens] = [new Map(), new Map(), new Map()];
  const log = [];
  const secrets = [];

  /** Short, and of no known shape: nothing masks it unless told that it is a secret. */
  function issue(store, entry) {
    const secret = `mock${randomBytes(9).toString('hex')}`;
    secrets.push(secret);
    store.set(secret, entry);
    return secret;
  }

  const issuerMetadata = () =>
    json({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      revocation_endpoint: `${issuer}/revoke`,
      registration_endpoint: switches.registration ? `${issuer}/register` : undefined,
      response_types_supported: ['code'],
      grant_types_supported: ['authorization_code', 'refresh_token'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['none', 'client_secret_basic', 'client_secret_post'],
      authorization_response_iss_parameter_supported: true,
      ...switches.issuerMetadata,
    });

  function register(params) {
    if (!switches.registration) return { status: 404 };
    if (!params.redirect_uris?.length) return failure('invalid_redirect_uri', 'No redirect is named.');
    const id = `client-${known.size + 1}`;
    known.set(id, { secret: null, redirects: params.redirect_uris.map(withoutPort) });
    return json({ ...params, client_id: id, token_endpoint_auth_method: 'none' }, 201);
  }

  function authorize(params) {
    const client = known.get(params.client_id);
    if (!client) return failure('invalid_client', 'No such client.');
    if (
      !URL.canParse(params.redirect_uri) ||
      client.redirects?.includes(withoutPort(params.redirect_uri)) === false
    )
      return failure('invalid_request', 'The redirect is not registered.');
    const redirect = (fields) => {
      const location = new URL(params.redirect_uri);
      const state = switches.wrongState ? 'not-the-state' : params.state;
      for (const [name, value] of Object.entries({ ...fields, state, iss: issuer }))
        if (value) location.searchParams.set(name, value);
      return { status: 302, headers: { location: location.href } };
    };
    if (params.response_type !== 'code' || params.code_challenge_method !== 'S256' || !params.code_challenge)
      return redirect({ error: 'invalid_request', error_description: 'PKCE with S256 is required.' });
    if (params.resource !== url) return redirect({ error: 'invalid_target' });
    if (switches.refuse) return redirect({ error: 'access_denied', error_description: 'The user said no.' });
    const grant = { client: params.client_id, scopes: scopesOf(params.scope), ended: false };
    return redirect({ code: issue(codes, { grant, asked: params }) });
  }

  /** The id of the client that proved itself, if any. */
  function clientOf(params, { authorization }) {
    const [id, secret] = authorization?.startsWith('Basic ')
      ? atob(authorization.slice(6)).split(':').map(decodeURIComponent)
      : [params.client_id, params.client_secret];
    return known.get(id)?.secret === (secret ?? null) ? id : undefined;
  }

  const tokensFor = (grant) =>
    json({
      access_token: issue(accessTokens, { grant, until: Date.now() + switches.accessSeconds * 1000 }),
      refresh_token: issue(refreshTokens, { grant }),
      token_type: 'Bearer',
      expires_in: switches.accessSeconds,
      scope: grant.scopes.join(' '),
    });

  function token(params, headers) {
    if (switches.unavailable) return { status: 503, body: 'Service Unavailable' };
    const client = clientOf(params, headers);
    if (!client) return failure('invalid_client', 'The client is unknown, or its secret is wrong.', 401);
    if (params.resource !== url) return failure('invalid_target', 'The resource is missing or unknown.');
    const refreshing = params.grant_type === 'refresh_token';
    const held = refreshing ? refreshTokens.get(params.refresh_token) : codes.get(params.code);
    if (held?.grant.client !== client) return failure('invalid_grant', 'It is unknown or has expired.');
    // A second use means that it was stolen, so the whole grant ends.
    if (held.used) held.grant.ended = true;
    if (held.grant.ended) return failure('invalid_grant', 'The grant has ended.');
    held.used = true;
    if (refreshing) return tokensFor(held.grant);
    const verifier = params.code_verifier ?? '';
    if (verifier) secrets.push(verifier);
    if (createHash('sha256').update(verifier).digest('base64url') !== held.asked.code_challenge)
      return failure('invalid_grant', 'The verifier does not match.');
    if (params.redirect_uri !== held.asked.redirect_uri)
      return failure('invalid_grant', 'The redirect differs.');
    return tokensFor(held.grant);
  }

  function revoke(params, headers) {
    if (!clientOf(params, headers)) return failure('invalid_client', 'The client is unknown.', 401);
    accessTokens.delete(params.token);
    if (refreshTokens.has(params.token)) refreshTokens.get(params.token).grant.ended = true;
    return { status: 200 };
  }

  const routes = {
    '/.well-known/oauth-authorization-server': ['issuer-metadata', issuerMetadata],
    '/register': ['register', register],
    '/authorize': ['authorize', authorize],
    '/token': ['token', token],
    '/revoke': ['revoke', revoke],
  };

  const authorizationServer = await listen(async (request, response) => {
    const { headers, method } = request;
    const { pathname, search } = new URL(request.url, issuer);
    const body = await text(request);
    const params = headers['content-type']?.includes('json')
      ? JSON.parse(body)
      : Object.fromEntries(new URLSearchParams(body || search));
    const [step, route] = routes[pathname] ?? ['unknown', () => ({ status: 404 })];
    const answer = route(params, headers);
    const refreshing = step === 'token' && params.grant_type === 'refresh_token';
    log.push({
      step: refreshing ? 'refresh' : step,
      method,
      path: pathname,
      headers,
      params,
      status: answer.status,
    });
    send(response, answer);
  });

  const METADATA_PATH = '/.well-known/oauth-protected-resource/mcp';
  const challenge = (status, fields) => ({
    status,
    headers: {
      'www-authenticate': `Bearer ${fields}, resource_metadata="${resource.origin}${METADATA_PATH}"`,
    },
  });

  /** What the resource answers itself. Nothing, if the request may go on to the MCP server. */
  function guard(path, bearer, message) {
    if (path === METADATA_PATH)
      return json({
        resource: url,
        authorization_servers: [issuer],
        scopes_supported: ['read', 'write'],
        ...switches.resourceMetadata,
      });
    if (path !== '/mcp') return { status: 404 };
    if (!bearer) return challenge(401, 'scope="read"');
    const held = accessTokens.get(bearer);
    if (!held || held.grant.ended || held.until <= Date.now())
      return challenge(401, 'error="invalid_token", scope="read"');
    const needed = message?.params?.name === 'erase' ? 'write' : 'read';
    if (!held.grant.scopes.includes(needed))
      return challenge(403, `error="insufficient_scope", scope="${needed}"`);
  }

  const handle = toNodeHandler(createMcpHandler(protectedTools));
  const resource = await listen(async (request, response) => {
    const { headers, method } = request;
    const path = new URL(request.url, url).pathname;
    const body = await text(request);
    const message = body ? JSON.parse(body) : undefined;
    const bearer = headers.authorization?.replace(/^Bearer /, '');
    const answer = guard(path, bearer, message);
    const step = path === METADATA_PATH ? 'resource-metadata' : 'mcp';
    log.push({ step, method, path, headers, params: message, status: answer?.status });
    if (answer) return send(response, answer);
    request.auth = { token: bearer };
    await handle(request, response, message);
  });

  const issuer = authorizationServer.origin;
  const url = `${resource.origin}/mcp`;
  return {
    url,
    issuer,
    switches,
    /** Every request: `{ step, method, path, headers, params, status }`. One that reached the SDK has no status. */
    log,
    /** The requests of one step: resource-metadata, issuer-metadata, register, authorize, token, refresh, revoke or mcp. */
    asked: (step) => log.filter((entry) => entry.step === step),
    /** Every code, verifier and token so far: none may turn up in a recording or in output. */
    secrets,
    /** A valid access token, as one is made for CI. */
    mintToken: (scope = 'read') =>
      issue(accessTokens, { grant: { scopes: scopesOf(scope) }, until: Infinity }),
    /** These end the tokens issued so far, without the client's knowledge. */
    expireAccessTokens: () => accessTokens.clear(),
    expireRefreshTokens: () => refreshTokens.clear(),
    forgetClients: () => known.clear(),
    close: () => Promise.all([resource.close(), authorizationServer.close()]),
  };
}
