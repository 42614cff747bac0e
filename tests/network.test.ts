import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { openModel } from '../electron/check/model';
import { reachServer } from '../electron/client/reach-server';
import { explainFailure } from '../electron/network/explain-failure';
import { networkFetch } from '../electron/network/fetch';
import { proxyFor } from '../electron/network/proxy-for';
import { findConnectionFault } from '../shared/measure/known-causes';
import { scratchFolder } from './support/cli';
import { serveMcp } from './support/http-server';

beforeEach(() => {
  for (const name of Object.keys(process.env))
    if (/_PROXY$|^SSL_CERT_/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

test.skipIf(process.platform === 'win32').each([
  ['a menu', {}, 'profile.example:3128'],
  ['a menu that names its own', { HTTPS_PROXY: 'http://desktop.example:8080' }, 'desktop.example:8080'],
  ['a terminal', { TERM: 'xterm' }, undefined],
])('which proxy an app uses when started from %s', async (_, own, host) => {
  for (const [name, value] of Object.entries({ TERM: undefined, https_proxy: undefined, ...own }))
    vi.stubEnv(name, value);
  onTestFinished(() => void delete process.env.https_proxy);
  // The library starts the account's own shell, whose profile a test cannot choose.
  vi.doMock('shell-env', () => ({ shellEnv: async () => ({ https_proxy: 'http://profile.example:3128' }) }));
  vi.resetModules();
  await (await import('../electron/app/login-path')).environmentWithLoginPath();
  expect(proxyFor(new URL('https://mcp.example.com/'))?.host).toBe(host);
});

async function listen(server) {
  const sockets = [];
  await once(server.on('connection', (socket) => sockets.push(socket)).listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

const passTo = (port) => (from, to) =>
  from.pipe(
    request({ host: '127.0.0.1', port, path: '/mcp', method: from.method, headers: from.headers }, (reply) =>
      reply.pipe(to.writeHead(reply.statusCode, reply.headers)),
    ),
  );

async function servePlain() {
  const { port, close } = await serveMcp();
  onTestFinished(close);
  return port;
}

/** An MCP server behind a certificate of a new authority, whose file is `authority`. */
async function serveSecure({
  names = 'IP:127.0.0.1,DNS:mcp.test',
  days = 1,
  selfSigned = false,
  chain = false,
} = {}) {
  const cwd = scratchFolder();
  const openssl = (words) => execFileSync('openssl', words.split(' '), { cwd, stdio: 'pipe' });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const fresh = 'req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes';
  writeFileSync(join(cwd, 'names'), `subjectAltName=${names}`);
  openssl(`${fresh} -x509 -subj /CN=authority -keyout ca.key -out ca.pem`);
  openssl(`${fresh} -subj /CN=server -keyout key -out request`);
  const signer = selfSigned ? '-signkey key' : '-CA ca.pem -CAkey ca.key -set_serial 1';
  openssl(`x509 -req -in request ${signer} -days ${days} -extfile names -out cert`);
  const identity = { key: read('key'), cert: read('cert') + (chain ? read('ca.pem') : '') };
  const port = await listen(createSecureServer(identity, passTo(await servePlain())));
  return { port, url: `https://127.0.0.1:${port}/mcp`, authority: join(cwd, 'ca.pem') };
}

/** Leads every name to one loopback port, for whoever knows the password. */
async function serveProxy(port, refusal = 407) {
  const asked = [];
  const allows = ({ method, url, headers }) => {
    asked.push(`${method} ${url}`);
    return headers['proxy-authorization'] === `Basic ${btoa('me:p@ss-word')}`;
  };
  const server = createServer((from, to) =>
    allows(from) ? passTo(port)(from, to) : to.writeHead(refusal).end(),
  );
  server.on('connect', (from, socket) => {
    socket.on('error', () => {});
    if (!allows(from)) return socket.end(`HTTP/1.1 ${refusal} No\r\ncontent-length: 0\r\n\r\n`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  return { asked, server, host: `127.0.0.1:${await listen(server)}` };
}

/** What stops our client, and what stops `networkFetch`. */
async function faultsAt(url) {
  const fetched = networkFetch(url).then(
    (response) => void response.body?.cancel(),
    (error) => explainFailure(error, new URL(url)),
  );
  return [(await reachServer({ kind: 'http', url, headers: {} })).reason, await fetched];
}

test.each([
  ['https://mcp.test/mcp', '', 'secure:1'],
  ['http://mcp.test/mcp', '', 'plain:2'],
  ['https://a.mcp.test/mcp', 'other.test, mcp.test', undefined],
  ['https://a.mcp.test/mcp', '.mcp.test', undefined],
  ['https://amcp.test/mcp', 'mcp.test', 'secure:1'],
  ['https://mcp.test:8443/mcp', 'mcp.test:443', 'secure:1'],
  ['https://mcp.test/mcp', '*', undefined],
  ['http://localhost:3000/mcp', '', undefined],
  ['http://[::1]:3000/mcp', '', undefined],
])('%s with NO_PROXY "%s" goes by %s', (url, exceptions, host) => {
  vi.stubEnv('HTTPS_PROXY', 'secure:1')
    .stubEnv('http_proxy', 'http://plain:2')
    .stubEnv('NO_PROXY', exceptions);
  expect(proxyFor(new URL(url))?.href).toBe(host && `http://${host}/`);
});

test('forwards plain HTTP and tunnels HTTPS through a proxy with a password', async () => {
  const secure = await serveSecure();
  const [plain, tunnel] = [await serveProxy(await servePlain()), await serveProxy(secure.port)];
  vi.stubEnv('HTTP_PROXY', `http://me:p%40ss-word@${plain.host}`);
  vi.stubEnv('HTTPS_PROXY', `http://me:p%40ss-word@${tunnel.host}`).stubEnv(
    'SSL_CERT_FILE',
    secure.authority,
  );
  expect(await faultsAt('http://mcp.test/mcp')).toEqual([undefined, undefined]);
  expect(await faultsAt('https://mcp.test/mcp')).toEqual([undefined, undefined]);
  expect(new Set(plain.asked)).toEqual(new Set(['GET http://mcp.test/mcp', 'POST http://mcp.test/mcp']));
  expect(new Set(tunnel.asked)).toEqual(new Set(['CONNECT mcp.test:443']));
  for (const fault of await faultsAt('https://other.test/mcp'))
    expect(fault).toContain('is for another name');
});

test.each([
  ['https', 407, 'wants a user name and password'],
  ['http', 407, 'wants a user name and password'],
  ['https', 403, 'did not connect to mcp.test (403)'],
  ['https', 0, 'could not be reached'],
  ['http', 0, 'could not be reached'],
])('blames the proxy, and not the server: %s, %i', async (scheme, status, words) => {
  const { host, server } = await serveProxy(0, status);
  if (!status) server.close();
  vi.stubEnv(`${scheme}_proxy`, `http://me:wrong-word@${host}`);
  for (const fault of await faultsAt(`${scheme}://mcp.test/mcp`)) {
    expect(fault).toContain(`The proxy at ${host} ${words}`);
    expect(fault).not.toContain('wrong-word');
  }
});

test('asks a model through the proxy too', async () => {
  const { host, asked } = await serveProxy(0);
  vi.stubEnv('HTTPS_PROXY', host);
  const choice = { provider: 'openai-compatible', model: 'any', baseUrl: 'https://model.test/v1' };
  await expect(openModel(choice, undefined).ask('Hello')).rejects.toThrow(
    `The proxy at ${host} wants a user name`,
  );
  expect(asked).toEqual(['CONNECT model.test:443']);
});

test('refuses a proxy of another kind, without going round it', async () => {
  vi.stubEnv('HTTPS_PROXY', 'socks5://127.0.0.1:1');
  for (const fault of await faultsAt('https://mcp.test/mcp')) expect(fault).toContain('Correct HTTPS_PROXY');
});

test.each(['SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_EXTRA_CA_CERTS'])(
  'trusts an authority in %s',
  async (name) => {
    const { url, authority } = await serveSecure();
    vi.stubEnv(name, name === 'SSL_CERT_DIR' ? join(authority, '..') : authority);
    expect(await faultsAt(url)).toEqual([undefined, undefined]);
  },
);

test.each([
  [{}, false, 'has an issuer that is unknown', 'unknown issuer'],
  [{ chain: true }, false, 'an authority that this machine does not know', 'unknown issuer'],
  [{ selfSigned: true }, false, 'is self-signed', 'self-signed'],
  [{ days: -1 }, true, 'has expired', 'expired'],
  [{ names: 'DNS:other.test' }, true, 'is for another name', 'another name'],
])('tells a certificate fault apart: %j', async (certificate, isTrusted, words, summary) => {
  const { url, authority } = await serveSecure(certificate);
  if (isTrusted) vi.stubEnv('SSL_CERT_FILE', authority);
  for (const fault of await faultsAt(url)) {
    expect(fault).toContain(words);
    expect(findConnectionFault(fault)).toContain(summary);
  }
});
