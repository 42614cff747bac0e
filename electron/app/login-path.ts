import { delimiter } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { NETWORK_VARIABLES } from '../../shared/servers/server-url';

const TIME_OUT_MS = 5000;

let asked: Promise<NodeJS.ProcessEnv> | undefined;

/** An app started from the Dock or a menu lacks the PATH that the user's shell profile sets. Never rejects. */
export async function environmentWithLoginPath(): Promise<NodeJS.ProcessEnv> {
  if (process.platform === 'win32') return process.env;
  const own = process.env.PATH ?? '';
  const login = (await loginEnvironment()).PATH ?? '';
  // A terminal's PATH leads, since it may hold an activated environment or a chosen Node.
  const paths = process.env.TERM ? [own, login] : [login, own];
  const folders = new Set(paths.flatMap((path) => path.split(delimiter)).filter(Boolean));
  return { ...process.env, PATH: [...folders].join(delimiter) };
}

/** With the profile's other variables too, for filling in those that a host's config names. */
export async function environmentWithLoginVariables(): Promise<NodeJS.ProcessEnv> {
  if (process.platform === 'win32') return process.env;
  return { ...(await loginEnvironment()), ...(await environmentWithLoginPath()) };
}

function loginEnvironment(): Promise<NodeJS.ProcessEnv> {
  return (asked ??= Promise.race([askShell(), delay(TIME_OUT_MS, {}, { ref: false })]));
}

async function askShell(): Promise<NodeJS.ProcessEnv> {
  try {
    const { shellEnv } = await import('shell-env');
    const login = await shellEnv();
    adoptNetworkVariables(login);
    return login;
  } catch {
    return {};
  }
}

/** Our own connections need the profile's proxy and authorities. A terminal has them, unless the user unset them. */
function adoptNetworkVariables(login: NodeJS.ProcessEnv): void {
  if (process.env.TERM) return;
  const own = Object.keys(process.env).map((name) => name.toUpperCase());
  for (const name of NETWORK_VARIABLES)
    if (login[name] && !own.includes(name.toUpperCase())) process.env[name] = login[name];
}
