const PARAMETER = /(?:^|[\s,])(\w{1,40})=(?:"([^"]{0,500})"|([^\s,"]{1,500}))/g;

type Headers = Readonly<Record<string, string | string[] | undefined>>;

/** Why a sign-in would help. `scope` is all that it should ask for: what was granted, and what is lacking. */
export interface SignInNeed {
  reason: 'missing' | 'rejected' | 'scope';
  scope?: string;
}

/** The credentials that a request carried: the user's own Authorization header, or a sign-in's token. */
export type Presented =
  | { kind: 'header' }
  | { kind: 'token'; scopes: string[]; lackedBefore?: string[]; isFromEnvironment?: boolean };

interface Answered {
  status: number;
  headers: Headers;
  presented?: Presented;
}

/** Undefined if a sign-in would not help: the user's own header wins over it, and Basic is no OAuth. */
export function signInNeed({ status, headers, presented }: Answered): SignInNeed | undefined {
  const { challenge, parameters } = challengeIn(headers);
  if (presented?.kind === 'header' || (challenge && !/(?:^|,)\s*bearer\b/i.test(challenge))) return undefined;
  if (lacksScope({ status, headers })) {
    const lacking = parameters.get('scope')?.split(' ') ?? [];
    const scope = [...new Set([...(presented?.scopes ?? []), ...(presented?.lackedBefore ?? []), ...lacking])]
      .filter(Boolean)
      .join(' ');
    return { reason: 'scope', ...(scope && { scope }) };
  }
  return status === 401 ? { reason: presented ? 'rejected' : 'missing' } : undefined;
}

export const LOGIN_ADVICE = 'To sign in, run: weighbridge login';

/** Whether a failure's words, which are all that a recording keeps, tell of a `SignInNeed`. */
export function asksForSignIn(reason: string): boolean {
  return reason.includes(`\n${LOGIN_ADVICE}`);
}

function lacksScope({ status, headers }: Answered): boolean {
  return (
    (status === 401 || status === 403) &&
    challengeIn(headers).parameters.get('error') === 'insufficient_scope'
  );
}

/** What a server that refuses a request wants. Undefined unless the status is 401, or 403 with a challenge. */
export function explainUnauthorized(
  status: number,
  headers: Headers,
  presented?: Presented,
): string | undefined {
  const { challenge, parameters } = challengeIn(headers);
  if (status !== 401 && !(status === 403 && challenge)) return undefined;
  const scope = parameters.get('scope');
  const reason = parameters.get('error_description') ?? parameters.get('error');
  const sent = presented?.kind === 'header' ? 'the Authorization header' : 'the token';
  let fault = `it wants ${wanted(challenge)}${scope ? `, with the scope "${scope}"` : ''}`;
  if (presented) fault = `it rejected ${sent} that was sent`;
  if (lacksScope({ status, headers }))
    fault = `the token lacks ${scope ? `the scope "${scope}"` : 'a scope'}`;
  const isHeld =
    presented?.kind === 'token' && scope?.split(' ').every((one) => presented.scopes.includes(one));
  return [
    `The server answered ${status}: ${fault}.`,
    reason && `It says "${reason}".`,
    isHeld &&
      lacksScope({ status, headers }) &&
      'The sign-in was granted that, so the account may lack the right.',
    !presented && parameters.has('resource_metadata') && 'It offers OAuth sign-in.',
  ]
    .filter(Boolean)
    .join(' ');
}

function challengeIn(headers: Headers): { challenge: string; parameters: Map<string, string | undefined> } {
  const given = Object.entries(headers).find(([name]) => name.toLowerCase() === 'www-authenticate')?.[1];
  const challenge = [given ?? []].flat().join(', ').trim();
  const parameters = new Map(
    Array.from(challenge.matchAll(PARAMETER), ([, name, quoted, bare]) => [
      name!.toLowerCase(),
      quoted ?? bare,
    ]),
  );
  return { challenge, parameters };
}

function wanted(challenge: string): string {
  const scheme = /^[\w-]{1,40}/.exec(challenge)?.[0];
  if (!scheme) return 'credentials, usually a token or key in a header, but does not say which';
  if (/^bearer$/i.test(scheme)) return 'an Authorization header that holds a bearer token';
  if (/^basic$/i.test(scheme)) return 'an Authorization header that holds a user name and password (Basic)';
  return `an Authorization header of the scheme ${scheme}`;
}
