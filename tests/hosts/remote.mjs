// After `login` and `hosts wrap`, a real host calls remote servers through the wrapped entries.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { execa } from 'execa';
import { runHost } from './rig/run-host.mjs';
import { KEY_VARIABLE, KEYED_URL, TOKEN, PROXY_ENV, SERVERS } from './remote-entries.mjs';
import { weighbridge } from './user-home.mjs';

export async function checkRemote(host, home) {
  const steps = SERVERS.map((server) => ({
    server,
    tool: 'repeat',
    arguments: { text: `${server}!`, times: 3 },
  }));
  const certificate = join(home, 'keyed.crt');
  const { hostname } = new URL(KEYED_URL);
  await execa('openssl', [
    ...['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1', '-subj', `/CN=${hostname}`],
    ...['-addext', `subjectAltName=DNS:${hostname}`, '-keyout', join(home, 'keyed.key'), '-out', certificate],
  ]);
  const { given } = await runHost(host, home, {
    steps,
    env: { HOST_ID: host.id, [KEY_VARIABLE]: TOKEN, SSL_CERT_FILE: certificate, ...PROXY_ENV },
    inside: fileURLToPath(new URL('remote-inside.mjs', import.meta.url)),
  });
  const { hosts } = JSON.parse(await weighbridge(home, 'overview', '--json'));
  const rows = hosts.flatMap(({ servers }) => servers);
  const { file, text } = JSON.parse(readFileSync(join(home, 'unwrapped.json'), 'utf8'));
  const wrapped = readFileSync(file, 'utf8');
  await weighbridge(home, 'hosts', 'unwrap', '--apply');
  const restored = readFileSync(file, 'utf8');
  const same = (label, got, expected) => ({
    label,
    got,
    expected,
    holds: got === expected,
    isHeadline: true,
  });
  return [
    ...SERVERS.flatMap((server, index) => [
      same(`${server}: the model got the result`, given[index]?.text.includes(`${server}!`.repeat(3)), true),
      same(`${server}: recorded calls in Overview`, rows.find((row) => row.server === server)?.calls, 1),
    ]),
    same('wrapping changed the config', wrapped !== text, true),
    // Claude Code saves its file afresh while it runs, so only the values can come back there.
    host.id === 'claude-code'
      ? same('unwrapping restores the entries', isDeepStrictEqual(serversIn(restored), serversIn(text)), true)
      : same('unwrapping restores the bytes', restored === text, true),
  ];
}

const serversIn = (text) => JSON.parse(text).mcpServers;
