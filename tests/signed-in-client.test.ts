import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withCheckSession } from '../electron/check/check-session';
import { connect } from '../electron/client/connect';
import { reachServer } from '../electron/client/reach-server';
import { callServer } from '../electron/client/with-server';
import { recordingPath } from '../electron/files/paths';
import { withSession } from '../electron/sessions/open-session';
import { signIn } from '../electron/sign-in/sign-in';
import { readSignIn, writeSignIn } from '../electron/sign-in/token-store';
import { shareableReason } from '../shared/baseline/shareable';
import { asksForSignIn, explainUnauthorized } from '../shared/protocol/unauthorized';
import { followAuthorization, serveProtectedMcp } from './support/authorization-server.mjs';
import { serveHttp } from './support/http-server';

const specOf = (url, headers = {}) => ({ kind: 'http', url, headers });
const logIn = (url, scope?) => signIn(url, { scope, openBrowser: followAuthorization, onStep() {} });

async function serve({ signedIn = true } = {}) {
  const mock = await serveProtectedMcp();
  onTestFinished(mock.close);
  if (signedIn) await logIn(mock.url);
  return mock;
}

function open(url, options = {}) {
  const client = connect(specOf(url), { origin: 'probe', ...options });
  onTestFinished(() => client.close());
  return client;
}

test('names login without a sign-in, works with one, and leaves no recording of either look', async () => {
  const { url, asked } = await serve({ signedIn: false });
  const refused = await reachServer(specOf(url));
  expect(refused).toMatchObject({ ok: false, needsSignIn: { reason: 'missing' } });
  expect(refused.reason).toContain(`weighbridge login --url ${url}\n`);
  expect(asked('mcp')).toHaveLength(1);
  await logIn(url);
  expect(await reachServer(specOf(url))).toEqual({ ok: true });
  const folder = dirname(recordingPath('any'));
  expect(existsSync(folder) ? readdirSync(folder) : []).toEqual([]);
});

test.each(['?k=short', '?api_key=canary-1234567', '/canary0123456789abcdefghij'])(
  'prints no key of %s',
  async (tail) => {
    const { url, close } = await serveHttp((_, response) => response.writeHead(401).end());
    onTestFinished(close);
    const { reason } = await reachServer(specOf(url + tail));
    expect(reason).toContain('weighbridge login --url URL');
    expect(reason).not.toMatch(/short|canary/);
  },
);

test.each([true, false])(
  'renews once for calls that overlap, and keeps no token (masking: %s)',
  async (redact) => {
    const mock = await serve();
    const client = open(mock.url, { redact });
    await client.opened;
    mock.expireAccessTokens();
    const results = await Promise.all([1, 2, 3].map(() => client.callTool('whoami', '{}')));
    for (const { frame } of results) expect(String(frame)).toMatch(/You hold \*{22} today/);
    expect(mock.asked('refresh')).toHaveLength(1);
    await client.close();
    const recording = readFileSync(recordingPath(client.sessionId), 'utf8');
    expect(recording).toContain('You hold *');
    expect(mock.secrets.filter((secret) => recording.includes(secret))).toEqual([]);
  },
);

test('tells an issuer that is down from a sign-in that is over', async () => {
  const mock = await serve();
  mock.expireAccessTokens();
  mock.switches.unavailable = true;
  const down = await reachServer(specOf(mock.url));
  expect(down).toEqual({ ok: false, reason: expect.stringContaining('503') });
  expect(asksForSignIn(down.reason)).toBe(false);

  mock.switches.unavailable = false;
  const client = open(mock.url);
  await client.opened;
  mock.expireAccessTokens();
  mock.expireRefreshTokens();
  await client.callTool('whoami', '{}');
  await client.closed;
  expect(client.needsSignIn).toEqual({ reason: 'rejected' });
  const report = await withSession(recordingPath(client.sessionId), (session) => session.report());
  expect(asksForSignIn(report.failure.reason)).toBe(true);
  expect(shareableReason(report)).toBe('The server rejected the credentials.');
});

test('lets an Authorization header win, and then asks for no sign-in', async () => {
  const mock = await serve();
  expect(await reachServer(specOf(mock.url, { Authorization: 'Bearer not-the-token' }))).toEqual({
    ok: false,
    reason: expect.stringContaining('it rejected the Authorization header'),
  });
  expect(mock.asked('refresh')).toEqual([]);
});

test('makes the other calls after one lacks a scope, then names the old and the new', async () => {
  const { url } = await serve();
  const calls = ['erase', 'whoami'].map((tool) => ({ tool, argumentsJson: '{}' }));
  const { made, path } = await callServer({ spec: specOf(url), origin: 'probe' }, () => calls);
  expect(made[1].outcome).toBe('succeeded');
  const { reason } = await withSession(path, (session) => session.report().failure);
  expect(reason).toMatch(/^The server answered 403: the token lacks the scope/);
  expect(reason).toContain(`weighbridge login --url ${url} --scope 'read write'`);
});

test("a check's session links a call that was repeated with a new token, and names a missing scope", async () => {
  const mock = await serve();
  await withCheckSession({ spec: specOf(mock.url) }, async (session) => {
    mock.expireAccessTokens();
    const { result, link } = await session.call('whoami', '{}');
    expect(await link()).toMatchObject({ returned_bytes: result.frame.length });
    await session.call('erase', '{}');
    expect((await session.failure()).message).toContain("--scope 'read write'");
  });
});

test.each([
  [['read'], false],
  [['read', 'write'], true],
])('says whether a sign-in with %j holds the scope already', (scopes, isHeld) => {
  const headers = { 'www-authenticate': 'Bearer error="insufficient_scope", scope="write"' };
  const words = explainUnauthorized(403, headers, { kind: 'token', scopes, lackedBefore: ['write'] });
  expect(words.includes('may lack the right')).toBe(isHeld);
});

test('takes up a wider sign-in without connecting again', async () => {
  const { url } = await serve();
  const client = open(url);
  await client.callTool('erase', '{}');
  expect(client.needsSignIn).toEqual({ reason: 'scope', scope: 'read write' });
  await logIn(url, client.needsSignIn.scope);
  expect(await client.callTool('erase', '{}')).toMatchObject({ outcome: 'succeeded' });
  expect(client.needsSignIn).toBeUndefined();
});

test.each([
  ['/mcp/', 'Bearer stored-token'],
  ['/tenant/mcp', undefined],
])('after a redirect to %s, sends %s', async (location, authorization) => {
  const seen = vi.fn();
  const { url, close } = await serveHttp((request, response) => {
    seen(request.url, request.headers.authorization);
    response.writeHead(request.url === '/mcp' ? 307 : 503, { location }).end();
  });
  onTestFinished(close);
  const stored = readSignIn((await serve()).url);
  await writeSignIn(new URL(url), { ...stored, resource: url, tokens: { access_token: 'stored-token' } });
  await reachServer(specOf(url));
  expect(seen.mock.calls).toEqual([
    ['/mcp', 'Bearer stored-token'],
    [location, authorization],
  ]);
});
