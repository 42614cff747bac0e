import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { FailureError } from '../../shared/errors';
import { parseServerUrl } from '../../shared/servers/server-url';
import type { SignOutResult } from '../../shared/servers/sign-in';
import { selectClientAuthMethod } from '@modelcontextprotocol/client';
import { explainSafely } from './explain-safely';
import { guardFor } from './guard';
import { readSignIn, secretsOf, signInPath, withSignInLock, type StoredSignIn } from './token-store';

/** Deletes the sign-in, and then revokes its tokens where that is offered. */
export async function signOut(server: URL | string): Promise<SignOutResult> {
  const url = parseServerUrl(String(server));
  let stored: StoredSignIn | undefined;
  try {
    // Under the lock, or a refresh that is under way would bring the file back.
    await withSignInLock(url, async () => {
      try {
        stored = readSignIn(url);
      } finally {
        await rm(signInPath(url), { force: true });
      }
    });
  } catch (error) {
    if (existsSync(signInPath(url))) throw error;
    return { wasSignedIn: true, isRevoked: false, problem: 'Their file could not be read.' };
  }
  const endpoint = stored?.metadata.revocation_endpoint;
  if (!stored?.tokens || !endpoint) return { wasSignedIn: stored?.tokens !== undefined, isRevoked: false };
  try {
    await revoke(url, new URL(endpoint), stored);
    return { wasSignedIn: true, isRevoked: true };
  } catch (error) {
    return { wasSignedIn: true, isRevoked: false, problem: explainSafely(error, secretsOf(stored)) };
  }
}

/** As in RFC 7009, which the SDK lacks. */
async function revoke(url: URL, endpoint: URL, { metadata, client, tokens }: StoredSignIn): Promise<void> {
  const guard = guardFor(url);
  await guard.admit(endpoint);
  const { client_id, client_secret } = client;
  const method = selectClientAuthMethod(client, metadata.token_endpoint_auth_methods_supported ?? []);
  for (const kind of ['refresh_token', 'access_token'] as const) {
    if (!tokens?.[kind]) continue;
    const body = new URLSearchParams({ token: tokens[kind], token_type_hint: kind });
    const headers = new Headers({ 'content-type': 'application/x-www-form-urlencoded' });
    if (method === 'client_secret_basic')
      headers.set('authorization', `Basic ${btoa(`${client_id}:${client_secret}`)}`);
    else body.set('client_id', client_id);
    if (method === 'client_secret_post' && client_secret) body.set('client_secret', client_secret);
    const { ok, status } = await guard.fetch(endpoint, { method: 'POST', headers, body });
    if (!ok)
      throw new FailureError(
        `The authorization server answered HTTP ${status} for the ${kind.replace('_', ' ')}.`,
      );
  }
}
