import { formatCount } from '../text/format';

export const TOKEN_ENCODING = 'o200k_base';

export interface TokenEstimate {
  tokens: number;
  /** Scaled up from evenly spaced samples. */
  sampled: boolean;
}

export interface FrameTokens {
  /** The frame's JSON as written, without its base64 media. */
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

/** `≈1,204 tokens`. A sampled figure keeps three digits. */
export function formatTokens({ tokens, sampled }: TokenEstimate): string {
  return `≈${formatCount(sampled ? Number(tokens.toPrecision(3)) : tokens)} ${tokens === 1 ? 'token' : 'tokens'}`;
}

/** `o200k_base, sampled, without media`. */
export function tokenBasis({ sampled }: TokenEstimate, hasMedia = false): string {
  return [TOKEN_ENCODING, sampled && 'sampled', hasMedia && 'without media'].filter(Boolean).join(', ');
}
