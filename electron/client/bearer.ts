import type { Presented } from '../../shared/protocol/unauthorized';
import { MIN_SECRET_LENGTH } from '../../shared/secrets/known-values';
import { TOKEN_VARIABLE } from '../../shared/servers/sign-in';
import { MAX_LEARNED_SECRETS } from '../recording/batch';
import { credentialsFor, type Credentials } from '../sign-in/credentials';
import { readSignIn } from '../sign-in/token-store';

/** The tokens of one connection: where they come from, and which of them the server has seen and may quote. */
export class Bearer {
  private readonly used = new Set<string>();
  private credentials: Credentials;
  private resource: string | undefined;

  constructor(public url: URL) {
    this.credentials = credentialsFor(url);
  }

  async token(): Promise<string | undefined> {
    return this.use(await this.credentials.token());
  }

  async renew(rejected: string): Promise<string | undefined> {
    return this.use(await this.credentials.renew(rejected));
  }

  /** After a redirect. Another path may be another tenant's, so the token follows only within what it was issued for. */
  moveTo(url: URL): void {
    const asFolder = ({ origin, pathname }: URL): string => origin + pathname.replace(/\/?$/, '/');
    if (asFolder(url) === asFolder(this.url)) return;
    if (
      this.resource &&
      URL.canParse(this.resource) &&
      asFolder(url).startsWith(asFolder(new URL(this.resource)))
    )
      return;
    this.url = url;
    this.resource = undefined;
    this.credentials = credentialsFor(url);
  }

  describe(token: string | undefined): Presented | undefined {
    if (!token) return undefined;
    if (token === process.env[TOKEN_VARIABLE]?.trim())
      return { kind: 'token', scopes: [], isFromEnvironment: true };
    const signIn = readSignIn(this.url);
    this.resource = signIn?.resource;
    return { kind: 'token', scopes: signIn?.scopes ?? [] };
  }

  /** The bytes, or a copy of the same size with stars for each token. */
  hideIn(bytes: Uint8Array): Buffer {
    const given = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    let hidden = given;
    for (const token of this.used) {
      // Some writers of JSON escape a slash.
      for (const form of new Set([token, token.replaceAll('/', '\\/')])) {
        for (let at = given.indexOf(form); at >= 0; at = given.indexOf(form, at + form.length)) {
          if (hidden === given) hidden = Buffer.from(given);
          hidden.fill('*', at, at + form.length);
        }
      }
    }
    return hidden;
  }

  private use(token: string | undefined): string | undefined {
    if (token && token.length >= MIN_SECRET_LENGTH && this.used.add(token).size > MAX_LEARNED_SECRETS)
      this.used.delete(this.used.values().next().value!);
    return token;
  }
}
