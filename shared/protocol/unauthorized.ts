const PARAMETER = /(?:^|[\s,])(\w{1,40})=(?:"([^"]{0,500})"|([^\s,"]{1,500}))/g;

/** What a server that refuses a request wants. Undefined unless the status is 401, or 403 with a challenge. */
export function explainUnauthorized(
  status: number,
  headers: Readonly<Record<string, string | string[] | undefined>>,
): string | undefined {
  const given = Object.entries(headers).find(([name]) => name.toLowerCase() === 'www-authenticate')?.[1];
  const challenge = [given ?? []].flat().join(', ').trim();
  if (status !== 401 && !(status === 403 && challenge)) return undefined;
  const parameters = new Map(
    Array.from(challenge.matchAll(PARAMETER), ([, name, quoted, bare]) => [
      name!.toLowerCase(),
      quoted ?? bare,
    ]),
  );
  const scope = parameters.get('scope');
  const metadata = parameters.get('resource_metadata');
  const reason = parameters.get('error_description') ?? parameters.get('error');
  return [
    `The server answered ${status}: it wants ${wanted(challenge)}${scope ? `, with the scope "${scope}"` : ''}.`,
    reason && `It says "${reason}".`,
    metadata && `It offers OAuth sign-in, described at ${metadata}, which Weighbridge does not perform.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function wanted(challenge: string): string {
  const scheme = /^[\w-]{1,40}/.exec(challenge)?.[0];
  if (!scheme) return 'credentials, usually a token or key in a header, but does not say which';
  if (/^bearer$/i.test(scheme)) return 'an Authorization header that holds a bearer token';
  if (/^basic$/i.test(scheme)) return 'an Authorization header that holds a user name and password (Basic)';
  return `an Authorization header of the scheme ${scheme}`;
}
