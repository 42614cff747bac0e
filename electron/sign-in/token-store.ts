// One file for each server, so that a slow refresh or a damaged file holds up no other.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { SignInView } from '../../shared/servers/sign-in';
import { withFileLock } from '../files/file-lock';
import { realPathOf } from '../files/file-names';
import { homeFolder } from '../files/paths';
import { readStored, writeStored } from '../files/stored-file';

const signInSchema = z.object({
  url: z.url(),
  resource: z.string().optional(),
  /** As the authorization server stated it at the sign-in. The MCP server cannot redirect a refresh later. */
  metadata: z.object({
    issuer: z.string(),
    authorization_endpoint: z.string(),
    token_endpoint: z.string(),
    revocation_endpoint: z.string().optional(),
    response_types_supported: z.array(z.string()),
    token_endpoint_auth_methods_supported: z.array(z.string()).optional(),
  }),
  client: z.object({
    client_id: z.string(),
    client_secret: z.string().optional(),
    token_endpoint_auth_method: z.string().optional(),
  }),
  /** The user named the client, so the next sign-in uses it again. */
  client_given: z.boolean(),
  scopes: z.array(z.string()),
  since: z.iso.datetime(),
  /** Absent once the sign-in has ended. */
  tokens: z
    .object({
      access_token: z.string(),
      refresh_token: z.string().optional(),
      /** A little before the access token expires. */
      refresh_at: z.iso.datetime().optional(),
    })
    .optional(),
});

export type StoredSignIn = z.infer<typeof signInSchema>;
export type StoredTokens = NonNullable<StoredSignIn['tokens']>;

const SIGN_IN_FILE = {
  format: 'weighbridge.sign-in',
  version: 1,
  schema: signInSchema,
  kind: 'a sign-in',
  advice: 'Delete it, and sign in again.',
};

const EARLY_SECONDS = 30;
const YEAR_SECONDS = 365 * 24 * 3600;

const signInsFolder = (): string => join(homeFolder(), 'sign-ins');

/** Path and query count. The name is a hash, since a URL may hold a key. */
export function signInPath(url: URL | string): string {
  const { origin, pathname, search } = new URL(url);
  const name = createHash('sha256').update(`${origin}${pathname}${search}`).digest('hex');
  return join(signInsFolder(), `${name}.json`);
}

/** @throws InputError if the file is damaged or of a newer version */
export function readSignIn(url: URL | string): StoredSignIn | undefined {
  return readStored(SIGN_IN_FILE, signInPath(url));
}

/** Only within `withSignInLock`. */
export function writeSignIn(url: URL, signIn: StoredSignIn): Promise<void> {
  return writeStored(SIGN_IN_FILE, signInPath(url), signInSchema.parse(signIn));
}

export function withSignInLock<Result>(url: URL, work: () => Promise<Result>): Promise<Result> {
  return withFileLock(realPathOf(signInPath(url)), work);
}

export function signInOf(url: URL | string): SignInView | undefined {
  const stored = readSignIn(url);
  return stored?.tokens && viewOf(stored);
}

/** Newest first. A file that cannot be read is left out: it is reported when its server is used. */
export function listSignIns(): SignInView[] {
  const names = existsSync(signInsFolder()) ? readdirSync(signInsFolder()) : [];
  const views = names
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => {
      try {
        const stored = readStored(SIGN_IN_FILE, join(signInsFolder(), name));
        return stored?.tokens ? [viewOf(stored)] : [];
      } catch {
        return [];
      }
    });
  return views.sort((a, b) => b.since.localeCompare(a.since));
}

export function viewOf({ url, metadata, scopes, since }: StoredSignIn): SignInView {
  return { url, issuer: metadata.issuer, scopes, since };
}

export function storedTokens(given: {
  access_token: string;
  refresh_token?: string;
  expires_in?: number;
}): StoredTokens {
  const { access_token, refresh_token, expires_in: life } = given;
  if (life === undefined || !(life >= 0 && life < YEAR_SECONDS)) return { access_token, refresh_token };
  const seconds = life - Math.min(EARLY_SECONDS, life / 10);
  return { access_token, refresh_token, refresh_at: new Date(Date.now() + seconds * 1000).toISOString() };
}

export function secretsOf({ tokens, client }: Pick<StoredSignIn, 'tokens' | 'client'>): string[] {
  const { client_id, client_secret } = client;
  const basic = client_secret && Buffer.from(`${client_id}:${client_secret}`).toString('base64');
  return [tokens?.access_token, tokens?.refresh_token, client_secret, basic].flatMap((one) => one || []);
}
