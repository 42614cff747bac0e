import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { followAuthorization } from '../../tests/support/authorization-server.mjs';
import { ROOT } from '../../tests/support/paths';
import { allowEnvironmentToken, credentialsFor } from './credentials';
import { signOut } from './sign-out';
import { protectedServer } from './sign-in.test-support';
import { listSignIns, readSignIn, signInOf, signInPath } from './token-store';

afterEach(() => vi.unstubAllEnvs());

const tokenFor = (url) => credentialsFor(new URL(url)).token();

/** A browser that changes the answer on its way back. */
const tampering = (change) => async (address) => {
  const back = new URL((await fetch(address, { redirect: 'manual' })).headers.get('location'));
  change(back.searchParams);
  await followAuthorization(back);
};

describe('signing in', () => {
  test('registers, proves the code, and keeps the tokens for that URL and its owner alone', async () => {
    const mock = await protectedServer();
    const view = await mock.login({ headers: { 'X-Team': 'blue', Authorization: 'Bearer stale' } });
    expect(view).toMatchObject({ url: mock.url, issuer: mock.issuer, scopes: ['read'] });
    expect(signInOf(mock.url)).toEqual(view);
    expect(listSignIns()).toContainEqual(view);
    expect(mock.steps.map(({ kind }) => kind).join()).toBe(
      'challenge,resource,issuer,client,browser,exchange,done',
    );
    expect(mock.asked('register')[0].params).toMatchObject({
      application_type: 'native',
      grant_types: ['authorization_code', 'refresh_token'],
      redirect_uris: [expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/callback$/)],
    });
    expect(mock.log.filter(({ headers }) => headers['x-team']).map(({ step }) => step)).toEqual(['mcp']);
    expect(mock.log.filter(({ headers }) => headers.authorization)).toEqual([]);
    const landed = await mock.pages[0];
    expect(landed.page).toContain('You are signed in');
    await expect(fetch(landed.url)).rejects.toThrow();

    expect(mock.secrets).toContain(await tokenFor(mock.url));
    for (const other of [
      `${mock.url}/more`,
      `${mock.url}?team=2`,
      new URL('/', mock.url),
      `${mock.issuer}/mcp`,
    ])
      expect(await tokenFor(other)).toBeUndefined();
    if (process.platform !== 'win32') expect(statSync(signInPath(mock.url)).mode & 0o777).toBe(0o600);
  });

  test('more scope keeps the old, and the client that was given', async () => {
    const mock = await protectedServer({ registration: false, clients: { mine: 'client-canary' } });
    await expect(mock.login()).rejects.toThrow(/does not register clients.*--client-id/);
    vi.stubEnv('WEIGHBRIDGE_CLIENT_SECRET', 'client-canary');
    await mock.login({ clientId: 'mine' });
    vi.unstubAllEnvs();
    expect((await mock.login({ scope: 'write' })).scopes).toEqual(['read', 'write']);
    const [first, second] = mock.asked('authorize').map(({ params }) => params);
    expect(second.state).not.toBe(first.state);
    expect(await credentialsFor(new URL(mock.url)).renew(await tokenFor(mock.url))).toBeDefined();
  });

  test('another issuer gets neither the client nor the scopes of the last', async () => {
    const mock = await protectedServer({ clients: { mine: 'client-canary' } });
    const other = await protectedServer();
    vi.stubEnv('WEIGHBRIDGE_CLIENT_SECRET', 'client-canary');
    await mock.login({ clientId: 'mine', scope: 'write' });
    mock.switches.resourceMetadata = { authorization_servers: [other.issuer] };
    await expect(mock.login()).rejects.toThrow(/invalid_target/);
    expect(other.asked('authorize')[0].params).toMatchObject({ client_id: 'client-1', scope: 'read' });
    expect(signInOf(mock.url).issuer).toBe(mock.issuer);
  });

  test.each([
    [{ issuerMetadata: { code_challenge_methods_supported: undefined } }, /PKCE/],
    [{ issuerMetadata: { code_challenge_methods_supported: ['plain'] } }, /PKCE/],
    [{ issuerMetadata: { authorization_endpoint: 'file:///made-up' } }, /a file: URL/],
    [{ issuerMetadata: { issuer: 'https://other.example' } }, /issuer/i],
    [{ issuerMetadata: { token_endpoint: undefined } }, /no valid token_endpoint/],
    [{ issuerMetadata: { padding: 'x'.repeat(1024 * 1024) } }, /over the limit/],
    [{ resourceMetadata: { resource: 'https://other.example/mcp' } }, /does not match/],
  ])('refuses bad metadata before it registers or opens anything (%#)', async (switches, cause) => {
    const mock = await protectedServer(switches);
    await expect(mock.login()).rejects.toThrow(cause);
    expect([mock.pages, mock.asked('register')]).toEqual([[], []]);
  });

  test.each([
    ['a wrong state', (query) => query.set('state', 'other'), /wrong or missing state/],
    ['no state', (query) => query.delete('state'), /wrong or missing state/],
    ['a wrong issuer', (query) => query.set('iss', 'https://other.example'), /issuer/i],
    ['no issuer, though one was promised', (query) => query.delete('iss'), /issuer/i],
  ])('does not use a code that comes with %s', async (_name, change, cause) => {
    const mock = await protectedServer();
    await expect(mock.login({ openBrowser: tampering(change) })).rejects.toThrow(cause);
    expect([mock.asked('token'), signInOf(mock.url)]).toEqual([[], undefined]);
  });

  test("a refusal is reported, and the browser's page quotes none of it", async () => {
    const mock = await protectedServer({ refuse: true });
    await expect(mock.login()).rejects.toThrow('access_denied: "The user said no."');
    const { page } = await mock.pages[0];
    expect(page).toContain('The sign-in failed');
    expect(page).not.toMatch(/access_denied|said no/);
  });

  test('a browser that never comes back ends at the deadline, or when cancelled', async () => {
    const mock = await protectedServer();
    await expect(mock.login({ openBrowser() {}, patienceMs: 10 })).rejects.toThrow(/did not come back/);
    const stop = new AbortController();
    await expect(mock.login({ openBrowser: () => stop.abort(), signal: stop.signal })).rejects.toThrow(
      /cancelled/,
    );
  });

  test.each([
    (sent) => Response.json({ error: 'invalid_request', error_description: `Saw ${sent}` }, { status: 400 }),
    (sent) => new Response(`Saw ${sent}`, { status: 500 }),
    () => new Response('canary-token'),
  ])('an error quotes no code, verifier or secret (%#)', async (answer) => {
    const mock = await protectedServer({ clients: { mine: 'client canary/1' } });
    vi.stubEnv('WEIGHBRIDGE_CLIENT_SECRET', 'client canary/1');
    const hidden = ['canary'];
    const quoting = async (url, init) => {
      if (url.pathname !== '/token') return fetch(url, init);
      hidden.push(
        init.body.get('code'),
        init.body.get('code_verifier'),
        init.headers.get('authorization').slice(6),
      );
      return answer(`${hidden.slice(1).join(' ')} client canary/1`);
    };
    const error = await mock.login({ clientId: 'mine', network: { fetch: quoting } }).catch((error) => error);
    expect(error.message).toMatch(/^The authorization server answered/);
    expect(hidden).toHaveLength(4);
    for (const secret of hidden) expect(error.message).not.toContain(secret);
  });
});

describe('tokens', () => {
  test('one that has expired is refreshed once, for all who ask', async () => {
    const mock = await protectedServer({ accessSeconds: 0 });
    await mock.login();
    const old = readSignIn(mock.url).tokens.access_token;
    mock.switches.accessSeconds = 3600;
    const tokens = new Set(await Promise.all([1, 2, 3].map(() => tokenFor(mock.url))));
    expect([tokens.size, tokens.has(old), mock.asked('refresh').length]).toEqual([1, false, 1]);
  });

  test('an authorization server that is down does not end the sign-in', async () => {
    const mock = await protectedServer();
    await mock.login();
    const [credentials, old] = [credentialsFor(new URL(mock.url)), await tokenFor(mock.url)];
    mock.switches.unavailable = true;
    await expect(credentials.renew(old)).rejects.toThrow(/kept for the next try.*HTTP 503/);
    mock.switches.unavailable = false;
    expect(await credentials.renew(old)).toBe(mock.secrets.at(-2));
  });

  test.each(['expireRefreshTokens', 'forgetClients'])(
    '%s ends it, but its scopes are asked for again',
    async (end) => {
      const mock = await protectedServer();
      await mock.login({ scope: 'write' });
      const old = await tokenFor(mock.url);
      mock[end]();
      expect(await credentialsFor(new URL(mock.url)).renew(old)).toBeUndefined();
      expect([signInOf(mock.url), await tokenFor(mock.url)]).toEqual([undefined, undefined]);
      expect((await mock.login()).scopes).toEqual(['write', 'read']);
    },
  );

  test("the environment's goes only to a URL that the user named", async () => {
    vi.stubEnv('WEIGHBRIDGE_TOKEN', 'for-ci');
    allowEnvironmentToken(new URL('https://named.example/mcp'));
    expect(await tokenFor('https://named.example/mcp')).toBe('for-ci');
    expect(await tokenFor('https://named.example/other')).toBeUndefined();
  });

  test('signing out revokes them, and deletes them even if it cannot', async () => {
    const mock = await protectedServer();
    await mock.login();
    const { access_token, refresh_token } = readSignIn(mock.url).tokens;
    expect(await signOut(mock.url)).toEqual({ wasSignedIn: true, isRevoked: true });
    expect(mock.asked('revoke').map(({ params }) => params.token)).toEqual([refresh_token, access_token]);
    expect(await signOut(mock.url)).toEqual({ wasSignedIn: false, isRevoked: false });
    await mock.login();
    mock.forgetClients();
    expect(await signOut(mock.url)).toMatchObject({
      isRevoked: false,
      problem: expect.stringContaining('401'),
    });
    expect(existsSync(signInPath(mock.url))).toBe(false);
  });

  test('version 1 of the file opens whole, and a damaged or newer one is named', async () => {
    const url = 'https://mcp.example.com/mcp';
    const [fixture, path] = [join(ROOT, 'tests/fixtures/formats/sign-in-v1.json'), signInPath(url)];
    expect(path).toMatch(/sign-ins.7a930d27a3f5c4643da88c179444484068237d328d99eae2f4cfe1939416d3cf\.json$/);
    mkdirSync(dirname(path), { recursive: true });
    copyFileSync(fixture, path);
    const { format, version, ...fields } = JSON.parse(readFileSync(fixture, 'utf8'));
    expect(readSignIn(url)).toEqual(fields);
    writeFileSync(path, JSON.stringify({ format, version: version + 1 }));
    await expect(tokenFor(url)).rejects.toThrow(/Update Weighbridge/);
    writeFileSync(path, JSON.stringify({ format, version }));
    await expect(tokenFor(url)).rejects.toThrow(/is not a sign-in/);
    expect((await signOut(url)).problem).toMatch(/could not be read/);
    expect(existsSync(path)).toBe(false);
  });
});
