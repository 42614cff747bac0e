/** A token for CI. It goes only to the server that `--url` names. */
export const TOKEN_VARIABLE = 'WEIGHBRIDGE_TOKEN';
/** The secret of the client that `--client-id` names. */
export const CLIENT_SECRET_VARIABLE = 'WEIGHBRIDGE_CLIENT_SECRET';

/** What may be shown of a sign-in. It holds no token. */
export interface SignInView {
  /** The server's, whole. It may hold a key, so show it with `labelOfUrl`. */
  url: string;
  issuer: string;
  scopes: string[];
  /** When the user signed in, as ISO 8601. A refresh does not move it. */
  since: string;
}

/** One line of a sign-in's log. The kinds come in this order. */
export interface SignInStep {
  kind: 'challenge' | 'resource' | 'issuer' | 'client' | 'browser' | 'exchange' | 'done';
  /** A sentence. It may quote a server, and never a secret. */
  text: string;
  /** With `issuer`. */
  issuer?: string;
  /** With `browser`: the page to open, which is https or on this machine. */
  url?: string;
}

export interface SignOutResult {
  wasSignedIn: boolean;
  /** Whether the authorization server confirmed that the tokens no longer work. */
  isRevoked: boolean;
  /** Why it did not, if it offers to. The tokens are deleted all the same. */
  problem?: string;
}

/** An environment for a child process. */
export function withoutSignInSecrets<Value>(env: Record<string, Value>): Record<string, Value> {
  const ours = [TOKEN_VARIABLE, CLIENT_SECRET_VARIABLE];
  // Windows ignores a name's case.
  return Object.fromEntries(Object.entries(env).filter(([name]) => !ours.includes(name.toUpperCase())));
}
