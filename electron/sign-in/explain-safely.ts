import { OAuthError, RegistrationRejectedError } from '@modelcontextprotocol/client';
import { messageOf } from '../../shared/errors';
import { maskText } from '../../shared/secrets';
import { revealInline } from '../../shared/text/invisible';

const MAX_LENGTH = 500;

/** A sentence that is safe to show, even if the authorization server quoted what we sent it. */
export function explainSafely(error: unknown, secrets: string[]): string {
  const spellings = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    new URLSearchParams({ '': secret }).toString().slice(1),
  ]);
  const hidden = spellings.reduce((text, secret) => text.replaceAll(secret, '***'), describe(error));
  const text = revealInline(maskText(hidden, secrets).slice(0, MAX_LENGTH));
  return /\."?$/.test(text) ? text : `${text}.`;
}

function describe(error: unknown): string {
  if (error instanceof RegistrationRejectedError) {
    return `The authorization server would not register Weighbridge (HTTP ${error.status}). Register a client there, and give its id with --client-id, or under Client id in the window`;
  }
  if (error instanceof OAuthError) {
    // The SDK appends a body that it cannot read, and such a body may hold tokens.
    const unreadable = /^(?:(HTTP \d+): )?Invalid OAuth error response/.exec(error.message);
    if (unreadable) return `The authorization server answered ${unreadable[1] ?? 'with an error'}`;
    const said = error.message && error.message !== String(error.code) ? `: "${error.message}"` : '';
    return `The authorization server answered ${error.code}${said}`;
  }
  if (error instanceof SyntaxError) return 'The authorization server answered with something other than JSON';
  const field = (error as { issues?: { path: unknown[] }[] } | undefined)?.issues?.[0]?.path.join('.');
  if (field !== undefined) return `The authorization server's answer has no valid ${field || 'content'}`;
  return messageOf(error);
}
