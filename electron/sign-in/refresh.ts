import { OAuthError, refreshAuthorization } from '@modelcontextprotocol/client';
import { FailureError } from '../../shared/errors';
import { explainSafely } from './explain-safely';
import { guardFor } from './guard';
import { secretsOf, storedTokens, writeSignIn, type StoredSignIn } from './token-store';

/** Any other failure may pass, and must not cost the user their sign-in. */
const FINAL_ERRORS: string[] = ['invalid_grant', 'invalid_client'];

/** Saves and gives the next access token, or undefined if the sign-in has ended. Only within `withSignInLock`. */
export async function refresh(
  url: URL,
  stored: StoredSignIn,
  refreshToken: string,
): Promise<string | undefined> {
  const { metadata, client, resource } = stored;
  // A process that could not save the next refresh token must not use up this one.
  await writeSignIn(url, stored);
  // Not `auth()`, which asks for the browser after a mere 503.
  const given = await refreshAuthorization(metadata.issuer, {
    metadata,
    clientInformation: client,
    refreshToken,
    resource,
    fetchFn: guardFor(url).fetch,
  }).catch((error: unknown) => {
    if (error instanceof OAuthError && FINAL_ERRORS.includes(error.code)) return undefined;
    const cause = explainSafely(error, secretsOf(stored));
    throw new FailureError(`The sign-in could not be refreshed, and is kept for the next try. ${cause}`);
  });
  await writeSignIn(url, { ...stored, tokens: given && storedTokens(given) });
  return given?.access_token;
}
