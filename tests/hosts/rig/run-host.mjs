// Runs a real host against a stand-in model, cut off from the network, the environment and the user's home.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { ensureInstalled, NODE_FOLDER, programOf } from './install.mjs';
import { APIS, MODEL_URL } from './model-apis.mjs';

const STAND_IN = fileURLToPath(new URL('stand-in.mjs', import.meta.url));
const ENTER = [
  'set -e',
  'ip link set lo up',
  // A system-wide policy would change what the host does.
  'if [ -d /etc/claude-code ]; then mount -t tmpfs none /etc/claude-code; fi',
  'exec "$@"',
].join('\n');

export const makeScratchHome = () => mkdtempSync(join(tmpdir(), 'host-'));

/** Writes the host's config for `servers`, `{name: [command, ...args]}`, with `extra` settings of its own. */
export function writeConfig(host, home, servers, extra = {}) {
  const commands = Object.entries(servers).map(([name, [command, ...args]]) => ({ name, command, args }));
  for (const [file, content] of Object.entries(host.files(commands, MODEL_URL, extra))) {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    writeFileSync(join(home, file), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
}

/**
 * Runs `host` once with the config in `home`. The model takes `steps` in order: `{server, tool, arguments}` is a call,
 * and `{server, load: [tool, …]}` a search for deferred tools. Returns every request that the model got, and for each
 * step what it was given, `{text, images}`, or null. `inside` is a script that does more in the
 * namespace, and imports the stand-in.
 */
export async function runHost(host, home, { steps, env = {}, args = [], inside = STAND_IN }) {
  await ensureInstalled(host);
  const kept = join(home, 'requests');
  rmSync(kept, { recursive: true, force: true });
  for (const folder of [kept, join(home, 'tmp'), join(home, 'project')])
    mkdirSync(folder, { recursive: true });
  const servers = [...new Set(steps.map(({ server }) => server))];
  const plan = { api: host.api, command: [programOf(host), ...host.args(servers, args)], steps };
  writeFileSync(join(home, 'plan.json'), JSON.stringify(plan));

  const { failed, stderr } = await execa(
    'unshare',
    ['--net', '--mount', 'sh', '-c', ENTER, 'sh', 'node', inside],
    {
      extendEnv: false,
      reject: false,
      stdin: 'ignore',
      env: {
        PATH: `${NODE_FOLDER}/bin:/usr/sbin:/usr/bin:/bin`,
        HOME: home,
        TMPDIR: join(home, 'tmp'),
        LANG: 'C.UTF-8',
        TERM: 'dumb',
        DO_NOT_TRACK: '1',
        ...host.env(MODEL_URL),
        ...env,
      },
    },
  );
  const callsFile = join(home, 'calls.json');
  if (failed || !existsSync(callsFile))
    throw new Error(`${host.id} failed: see ${join(home, 'host.log')}. ${stderr}`);

  const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
  const requests = readdirSync(kept)
    .sort()
    .map((name) => read(join(kept, name)));
  // Hosts shorten old results later on, so the first sight of each counts.
  const results = requests.flatMap(APIS[host.api].results);
  const given = read(callsFile).map((id) => (id && results.find((result) => result.id.endsWith(id))) ?? null);
  return { requests, given };
}
