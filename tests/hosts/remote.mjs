// After `login` and `hosts wrap`, a real host calls remote servers through the wrapped entries.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runHost } from './rig/run-host.mjs';
import { KEY_VARIABLE, TOKEN, PROXY_ENV, SERVERS } from './remote-entries.mjs';
import { weighbridge } from './user-home.mjs';

export async function checkRemote(host, home) {
  const steps = SERVERS.map((server) => ({
    server,
    tool: 'repeat',
    arguments: { text: `${server}!`, times: 3 },
  }));
  const { given } = await runHost(host, home, {
    steps,
    env: { HOST_ID: host.id, [KEY_VARIABLE]: TOKEN, ...PROXY_ENV },
    inside: fileURLToPath(new URL('remote-inside.mjs', import.meta.url)),
  });
  const { hosts } = JSON.parse(await weighbridge(home, 'overview', '--json'));
  const rows = hosts.flatMap(({ servers }) => servers);
  const { file, text } = JSON.parse(readFileSync(join(home, 'unwrapped.json'), 'utf8'));
  const wrapped = readFileSync(file, 'utf8');
  await weighbridge(home, 'hosts', 'unwrap', '--apply');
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
    same('unwrapping restores the entries', readFileSync(file, 'utf8').includes(entriesIn(text)), true),
  ];
}

/** From the first server's name to the last brace but two: a host may add settings of its own to the file. */
function entriesIn(text) {
  return text.slice(text.indexOf(SERVERS[0])).replace(/(\s*\}){2}\s*$/, '');
}
