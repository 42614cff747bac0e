import { formatCount } from '../text/format';

export const TOKEN_ENCODING = 'o200k_base';

export interface TokenEstimate {
  tokens: number;
  /** Scaled up from evenly spaced samples. */
  sampled: boolean;
}

export interface FrameTokens {
  /** All of a result's or an error's own text, decoded and without media. For any other frame, its JSON. */
  frame: TokenEstimate;
  /** Its text, decoded. */
  text: TokenEstimate;
  structured: TokenEstimate;
  hasMedia: boolean;
}

export interface ToolTokens {
  /** The sum over `tools`. */
  declared: TokenEstimate;
  /** Each listed definition as it was on the wire, in declared order. */
  tools: (TokenEstimate & { name: string })[];
}

export function sumTokens(estimates: TokenEstimate[]): TokenEstimate {
  return {
    tokens: estimates.reduce((sum, { tokens }) => sum + tokens, 0),
    sampled: estimates.some(({ sampled }) => sampled),
  };
}

/** `≈1,204 tokens`. A sampled figure keeps three digits. */
export function formatTokens({ tokens, sampled }: TokenEstimate): string {
  return `≈${formatCount(sampled ? Number(tokens.toPrecision(3)) : tokens)} ${tokens === 1 ? 'token' : 'tokens'}`;
}

let short: Intl.NumberFormat | undefined;

/** `840`, `12.3k`, `1.9M`. */
export function shortTokens(tokens: number): string {
  if (Number.isInteger(tokens) && tokens > 0 && tokens < 1000) return String(tokens);
  short ??= new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
  return short.format(tokens).replace('K', 'k');
}

/** `o200k_base, sampled, without media`. */
export function tokenBasis({ sampled }: TokenEstimate, hasMedia = false): string {
  return [TOKEN_ENCODING, sampled && 'sampled', hasMedia && 'without media'].filter(Boolean).join(', ');
}
