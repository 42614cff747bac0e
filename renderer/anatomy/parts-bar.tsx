import type { ReactNode } from 'react';
import { ANATOMY_PARTS, type ResultAnatomy } from '../../shared/anatomy/result-anatomy';
import { formatExactBytes } from '../../shared/text/format';
import { formatTokens, tokenBasis, type FrameTokens } from '../../shared/tokens/estimate';
import { formatShare, PART_NAMES } from './labels';

export function PartsBar({
  anatomy: { parts, bytes },
  tokens,
}: {
  anatomy: ResultAnatomy;
  tokens?: FrameTokens;
}): ReactNode {
  const present = ANATOMY_PARTS.filter((part) => parts[part] > 0);
  return (
    <div>
      <div className="parts-bar" aria-hidden>
        {present.map((part) => (
          <span key={part} data-part={part} style={{ flexGrow: parts[part] }} />
        ))}
      </div>
      <table className="parts-legend small" aria-label="Parts of the frame">
        <tbody>
          {present.map((part) => {
            const estimate = part === 'text' || part === 'structured' ? tokens?.[part] : undefined;
            return (
              <tr key={part}>
                <th scope="row">
                  <span className="part-swatch" data-part={part} /> {PART_NAMES[part]}
                </th>
                <td
                  className="number muted part-tokens"
                  title={estimate && `An estimate: ${tokenBasis(estimate)}`}
                >
                  {estimate && formatTokens(estimate)}
                </td>
                <td className="number">{formatExactBytes(parts[part])}</td>
                <td className="number muted">{formatShare(parts[part], bytes)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
