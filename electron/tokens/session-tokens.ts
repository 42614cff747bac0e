import type { Call } from '../../shared/measure/report';
import {
  formatTokens,
  TOKEN_ENCODING,
  tokenBasis,
  type FrameTokens,
  type TokenEstimate,
} from '../../shared/tokens/estimate';
import type { OpenSession } from '../library/open-session';
import { wholeFrame } from '../library/whole-frame';
import { paint } from '../reports/terminal';

export interface SessionTokens {
  declared: TokenEstimate | null;
  /** Of the successful result with the most bytes. */
  largest: FrameTokens | null;
}

export async function sessionTokens(session: OpenSession): Promise<SessionTokens> {
  const { declared, tools } = session.report();
  let largest: Call | undefined;
  for (const call of session.fold.calls) {
    if (call.outcome === 'succeeded' && call.returnedBytes > (largest?.returnedBytes ?? 0)) largest = call;
  }
  const row = largest?.resultRow ?? null;
  const frame = row === null ? null : wholeFrame(session, row);
  if (!declared && !frame) return { declared: null, largest: null };
  const { frameTokens, toolTokens } = await import('./count-tokens');
  return { declared: declared && toolTokens(tools).declared, largest: frame && frameTokens(frame) };
}

export function tokensJson({ declared, largest }: SessionTokens): object {
  return {
    encoding: TOKEN_ENCODING,
    declared,
    largest_result: largest && { ...largest.frame, media_left_out: largest.hasMedia },
  };
}

/** Empty, or a paragraph to follow the report. */
export function formatSessionTokens({ declared, largest }: SessionTokens): string {
  const figures = [
    declared && `declared ${formatTokens(declared)} (${tokenBasis(declared)})`,
    largest &&
      `largest result ${formatTokens(largest.frame)} (${tokenBasis(largest.frame, largest.hasMedia)})`,
  ].filter(Boolean);
  return figures.length > 0 ? `\n${paint('bold', 'Estimated')}     ${figures.join(', ')}\n` : '';
}
