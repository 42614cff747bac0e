import { onTestFinished } from 'vitest';
import { followAuthorization, serveProtectedMcp } from '../../tests/support/authorization-server.mjs';
import { signIn } from './sign-in';

/** A mock that closes with the test, and `login`, which signs in to it through a stand-in browser. */
export async function protectedServer(switches = {}) {
  const mock = await serveProtectedMcp(switches);
  onTestFinished(async () => void (await mock.close()));
  const steps = [];
  const pages = [];
  const login = (options = {}) =>
    signIn(mock.url, {
      openBrowser: (address) => pages.push(followAuthorization(address)),
      onStep: (step) => steps.push(step),
      ...options,
    });
  return { ...mock, steps, pages, login };
}
