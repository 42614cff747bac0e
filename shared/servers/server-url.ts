import { InputError } from '../errors';
import { maskUrl } from '../secrets/mask';

/** The error never quotes the text, since it may hold a secret. */
export function parseServerUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new InputError('That is not an http:// or https:// URL. Write it as in http://localhost:3000/mcp.');
}

/** The host and the path, without any secret. */
export function labelOfUrl(text: string): string {
  if (!URL.canParse(text)) return 'server';
  const { host, pathname } = new URL(text);
  const path = maskUrl(`http://host${pathname}`).slice('http://host'.length);
  return `${host}${path.replace(/\*{3,}/g, '***').replace(/\/$/, '')}` || 'server';
}
