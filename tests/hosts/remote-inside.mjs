// Runs inside the host's namespace, where alone it can reach the mocks: signs in, wraps, and then starts the host.
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import * as https from 'node:https';
import { join } from 'node:path';
import { execa } from 'execa';
import * as toml from 'smol-toml';
import { BROWSER_SCRIPT, serveProtectedMcp } from '../support/authorization-server.mjs';
import { CLIENT, KEYED_URL, PROXY_PORT, REMOTE_ENTRIES, SERVERS, TOKEN } from './remote-entries.mjs';
import { CLI } from './user-home.mjs';

const home = process.env.HOME;
const mock = await serveProtectedMcp({ clients: { [CLIENT]: null } });

// The same tools for a key, with a certificate of their own, behind a proxy.
const identity = { key: readFileSync(join(home, 'keyed.key')), cert: readFileSync(join(home, 'keyed.crt')) };
const keyed = https.createServer(identity, (incoming, outgoing) => {
  if (incoming.headers.authorization !== `Bearer ${TOKEN}`) return outgoing.writeHead(401).end();
  const headers = {
    ...incoming.headers,
    host: new URL(mock.url).host,
    authorization: `Bearer ${mock.mintToken('read')}`,
  };
  const forwarded = request(mock.url, { method: incoming.method, headers, agent: false }, (reply) =>
    reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
  );
  incoming.pipe(forwarded);
});
createServer()
  .on('connect', ({ url }, socket) => {
    socket.on('error', () => {});
    if (url !== `${new URL(KEYED_URL).host}:443`) return socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    keyed.emit('connection', socket);
  })
  .listen(PROXY_PORT, '127.0.0.1');

const [path, key, ...entries] = REMOTE_ENTRIES[process.env.HOST_ID](mock.url);
const file = join(home, path);
const syntax = file.endsWith('.toml')
  ? toml
  : { parse: JSON.parse, stringify: (value) => JSON.stringify(value, null, 2) };
const { [key]: _local, ...settings } = syntax.parse(readFileSync(file, 'utf8'));
const text = syntax.stringify({
  ...settings,
  [key]: Object.fromEntries(SERVERS.map((name, at) => [name, entries[at]])),
});
writeFileSync(file, text);
writeFileSync(join(home, 'unwrapped.json'), JSON.stringify({ file, text }));

const weighbridge = (...args) =>
  execa(process.execPath, [CLI, ...args], { cwd: join(home, 'project'), env: { BROWSER: BROWSER_SCRIPT } });
await weighbridge('login', '--url', mock.url, '--client-id', CLIENT);
const { stdout } = await weighbridge('hosts', 'wrap', ...SERVERS, '--apply');
writeFileSync(join(home, 'wrap.log'), stdout);
// So the bridge must refresh, in whatever environment the host gives it.
mock.expireAccessTokens();

await import('./rig/stand-in.mjs');
