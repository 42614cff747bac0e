import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { FailureError } from '../../shared/errors';
import { withoutSignInSecrets } from '../../shared/servers/sign-in';

/** Each takes the URL as one argument. Windows's `start` would need a shell. */
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/**
 * Hands the URL to the program that `BROWSER` names, else to the system's. The browser outlives us.
 * @throws FailureError if the program cannot be started
 */
export async function launchBrowser(url: string): Promise<void> {
  const { BROWSER } = process.env;
  const [program, ...words] = BROWSER ? [BROWSER] : (OPENERS[process.platform] ?? ['xdg-open']);
  // Inherited, this would turn a browser that is built on Electron into plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = withoutSignInSecrets(process.env);
  const browser = spawn(program!, [...words, url], { env, stdio: 'ignore', detached: true });
  browser.unref();
  await once(browser, 'spawn').catch(() => {
    throw new FailureError(`No browser was opened, because ${program} could not be started.`);
  });
}
