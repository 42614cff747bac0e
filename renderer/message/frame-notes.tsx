import type { ReactNode } from 'react';
import { revealInline } from '../../shared/text/invisible';
import { formatTokens, tokenBasis } from '../../shared/tokens/estimate';
import { LinkButton, Term } from '../../shared/views/parts';
import { showAnatomy } from '../state/frame-selection';
import { useFrameTokens, useQuery } from '../state/use-query';
import './message.css';

export interface FrameProps {
  session: string;
  row: number;
}

export function FrameTokenCount({ session, row }: FrameProps): ReactNode {
  const tokens = useFrameTokens(session, row);
  return (
    tokens && (
      <Term
        of="token"
        also={`This is its own text, before any host changes it (${tokenBasis(tokens.frame, tokens.hasMedia)}).`}
      >
        {formatTokens(tokens.frame)}
        {tokens.hasMedia && ', without media'}
      </Term>
    )
  );
}

/** The finding that would save the most, on one line. It leads to the anatomy. */
export function LargestFinding({ session, row }: FrameProps): ReactNode {
  const { data, loading } = useQuery('getFrameFindings', { session, row }, 1000);
  const text = !loading && data?.[0] && revealInline(data[0].text);
  return (
    text && (
      <LinkButton
        className="largest-finding small flag"
        title={text}
        onClick={() => showAnatomy(session, row)}
      >
        {text}
      </LinkButton>
    )
  );
}
