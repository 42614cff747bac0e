import type { ReactNode } from 'react';
import type { PathNode } from '../../shared/anatomy/path-tree';
import { ANATOMY_PARTS, type AnatomyPart, type ResultAnatomy } from '../../shared/anatomy/result-anatomy';
import { formatExactBytes } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { formatTokens, tokenBasis, type FrameTokens } from '../../shared/tokens/estimate';
import { Term } from '../../shared/views/parts';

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
                  <span className="part-swatch" data-part={part} />{' '}
                  {part === 'text' ? (
                    PART_NAMES.text
                  ) : (
                    <Term of={part === 'structured' ? 'structuredContent' : part}>{PART_NAMES[part]}</Term>
                  )}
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

const PART_NAMES: Record<AnatomyPart, string> = {
  text: 'Text',
  structured: 'structuredContent',
  media: 'Base64 media',
  escaping: 'Escaping',
  envelope: 'Envelope',
};

export function formatShare(bytes: number, total: number): string {
  const percent = (100 * bytes) / total;
  return percent > 0 && percent < 0.05 ? '<0.1%' : `${percent.toFixed(1)}%`;
}

export function labelOf({ path, kind }: PathNode): string {
  if (!path) return kind === 'rest' ? '(rest of the frame)' : '(the frame)';
  return revealInline(path.replace(/^result\./, '')) + (kind === 'rest' ? ' (rest)' : '');
}
