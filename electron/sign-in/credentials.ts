import { TOKEN_VARIABLE } from '../../shared/servers/sign-in';
import { readSignIn, signInPath, withSignInLock, type StoredTokens } from './token-store';

export interface Credentials {
  /**
   * Undefined without a sign-in. One that has expired is refreshed first.
   * @throws if the token file cannot be read
   */
  token(): Promise<string | undefined>;
  /**
   * Another token, after the server refused this one. Undefined when the sign-in is over.
   * @throws FailureError if the authorization server is merely down
   */
  renew(rejected: string): Promise<string | undefined>;
}

const namedByUser = new Set<string>();

/** Lets the environment's token go to this URL, which the user typed. A config's or a census's never gets it. */
export function allowEnvironmentToken(url: URL): void {
  namedByUser.add(signInPath(url));
}

export function credentialsFor(url: URL): Credentials {
  const given = namedByUser.has(signInPath(url)) && process.env[TOKEN_VARIABLE]?.trim();
  if (given) return { token: () => Promise.resolve(given), renew: () => Promise.resolve(undefined) };

  // Requests that overlap share one attempt, and so one wait if it hangs.
  const underWay = new Map<string, Promise<string | undefined>>();
  function renew(rejected: string): Promise<string | undefined> {
    const attempt = underWay.get(rejected) ?? replace(url, rejected).finally(() => underWay.delete(rejected));
    underWay.set(rejected, attempt);
    return attempt;
  }
  async function token(): Promise<string | undefined> {
    const tokens = readSignIn(url)?.tokens;
    if (!tokens?.refresh_token || !isDue(tokens)) return tokens?.access_token;
    // The old one may still work. If it does not, `renew` says why there is no other.
    return renew(tokens.access_token).catch(() => tokens.access_token);
  }
  return { token, renew };
}

/** A refresh token that is used twice can end the grant, so the file is read and saved under one lock. */
function replace(url: URL, rejected: string): Promise<string | undefined> {
  return withSignInLock(url, async () => {
    const stored = readSignIn(url);
    if (!stored?.tokens) return undefined;
    if (stored.tokens.access_token !== rejected && !isDue(stored.tokens)) return stored.tokens.access_token;
    if (!stored.tokens.refresh_token) return undefined;
    const { refresh } = await import('./refresh');
    return refresh(url, stored, stored.tokens.refresh_token);
  });
}

function isDue({ refresh_at }: StoredTokens): boolean {
  return refresh_at !== undefined && Date.parse(refresh_at) <= Date.now();
}
