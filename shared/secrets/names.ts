const SECRET_WORDS = ['token', 'secret', 'password', 'passwd', 'passphrase', 'credential', 'credentials'];
/** Names that are written as one word. */
const COMPOUNDS = ['apikey', 'accesskey', 'secretkey', 'privatekey', 'authorization'];
/** Before `token`, these make it a place in a listing or a protocol field. */
const PLACE_WORDS = new Set(
  'page paging pagination next continuation cursor progress sync resume resumption'.split(' '),
);

/** Before `key` in a field such as `issueKey`, these make it an identifier. `primary` is absent: Azure's is a secret. */
const IDENTIFIER_WORDS = new Set(
  'issue ticket epic project space sort partition range row foreign object cache idempotency public'.split(
    ' ',
  ),
);

/** What may stand before the credential in an `Authorization` header, as a pattern. */
export const AUTH_SCHEMES = 'Bearer|Basic|Token|Bot|Api-?Key';

/** Every secret name ends in one of these, in some case. */
export const SECRET_NAME_ENDINGS = [...SECRET_WORDS, 'key', 'authorization', 'cookie'];

export function isCookieName(name: string): boolean {
  return /(?:^|[^a-z])(?:set-?)?cookie$/i.test(name);
}

/** Whether a variable, flag, header or JSON key of this name holds a secret. Its last word decides. */
export function isSecretName(name: string): boolean {
  // A switch such as `--no-token` takes no value.
  if (name.startsWith('--no-')) return false;
  const words = name
    .replace(/([a-z0-9])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$2 ')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
  const last = words.at(-1) ?? '';
  // In a variable, flag or header, `PROJECT_KEY` may well be a credential.
  const isField = /^[a-z]\w*$/.test(name);
  if (last === 'key') return words.length > 1 && !(isField && IDENTIFIER_WORDS.has(words.at(-2)!));
  if (last.endsWith('token'))
    return !PLACE_WORDS.has(last === 'token' ? (words.at(-2) ?? '') : last.slice(0, -5));
  return SECRET_WORDS.some((word) => last.endsWith(word)) || COMPOUNDS.some((word) => last.endsWith(word));
}
