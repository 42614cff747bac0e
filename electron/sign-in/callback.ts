// Where the browser comes back to.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Callback {
  url: string;
  /** The query of the first request that brings a code or an error. */
  answer: Promise<URLSearchParams>;
  /** Tells the waiting browser how it ended, and stops listening. */
  close(isSignedIn: boolean): void;
}

const PATH = '/callback';
const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
  'cache-control': 'no-store',
  'referrer-policy': 'no-referrer',
  connection: 'close',
};

/** Takes any free port if `port` is 0 or in use. */
export async function listenForCallback(port: number): Promise<Callback> {
  let browser: ServerResponse | undefined;
  const server = createServer();
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on('request', ({ url = '', method }, response) => {
      const query = new URLSearchParams(url.startsWith(`${PATH}?`) ? url.slice(PATH.length) : '');
      if (browser || method !== 'GET' || !(query.has('code') || query.has('error'))) {
        response.writeHead(404, { connection: 'close' }).end();
        return;
      }
      browser = response;
      resolve(query);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch(() =>
    once(server.listen(0, '127.0.0.1'), 'listening'),
  );
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    answer,
    close(isSignedIn) {
      server.close();
      // Browsers open spare connections, which would keep the command alive.
      const hangUp = (): void => server.closeAllConnections();
      if (!browser || browser.destroyed) hangUp();
      else browser.writeHead(isSignedIn ? 200 : 400, PAGE_HEADERS).end(page(isSignedIn), hangUp);
    },
  };
}

/** All of its text is ours. */
function page(isSignedIn: boolean): string {
  const [title, advice, colour, mark] = isSignedIn
    ? [
        'You are signed in',
        'You can close this tab and go back to Weighbridge.',
        '#2f9e63',
        'm8 12.5 3 3 5-6',
      ]
    : ['The sign-in failed', 'Go back to Weighbridge, which says why.', '#e5484d', 'm9 9 6 6m0-6-6 6'];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${title} · Weighbridge</title>
<style>
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
  body { display: grid; place-content: center; min-height: 90vh; margin: 0 24px; text-align: center; }
  svg { width: 48px; margin: auto; fill: none; stroke: ${colour}; stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round; }
  h1 { margin: 16px 0 4px; font-size: 22px; font-weight: 600; }
  p { margin: 0; opacity: 0.7; }
</style>
<svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="12" r="10"/><path d="${mark}"/></svg>
<h1>${title}</h1>
<p>${advice}</p>
</html>
`;
}
