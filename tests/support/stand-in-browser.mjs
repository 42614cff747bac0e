#!/usr/bin/env node
// Stands in for the user's browser at a mock authorization server, which consents without asking.
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const LOOPBACK = ['127.0.0.1', 'localhost'];

/** Follows an authorization URL's redirects, on loopback alone. Gives the page that it ends on. */
export async function followAuthorization(address) {
  const url = new URL(address);
  if (!LOOPBACK.includes(url.hostname)) throw new Error(`The stand-in browser does not visit ${url.host}.`);
  const response = await fetch(url, { redirect: 'manual' });
  const page = await response.text();
  const location = response.headers.get('location');
  return location
    ? followAuthorization(new URL(location, url))
    : { url: url.href, status: response.status, page };
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url))
  await followAuthorization(process.argv[2]);
