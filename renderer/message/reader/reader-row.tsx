import { ChevronDown, ChevronRight } from 'lucide-react';
import { useEffect, useState, type MouseEvent, type ReactNode } from 'react';
import { formatBytes, formatExactBytes } from '../../../shared/text/format';
import { INDENT_COLUMNS, MAX_INDENT } from '../../../shared/views/reader/layout';
import type { Piece, ReaderRow } from '../../../shared/views/reader/view';
import { attempt } from '../../ui/notices';
import type { ReaderSource } from './use-reader';

/** A node with this share of the result has its size in full colour. */
const HEAVY_SHARE = 0.1;
const REVEALED = /(‹U\+[\dA-F]+›)/;

export function describeShare(bytes: number, whole: number): string {
  const percent = (100 * bytes) / (whole || 1);
  return percent < 1 ? '<1%' : `${Math.round(percent)}%`;
}

function PieceView({ text, tone, isRead, match }: Piece): ReactNode {
  const Tag = match ? 'mark' : 'span';
  const className = isRead === undefined ? undefined : isRead ? 'model-reads' : 'model-skips';
  return (
    <Tag className={className} data-tone={tone} data-match={match}>
      {text.split(REVEALED).map((part, at) =>
        at % 2 ? (
          <span key={at} className="flag">
            {part}
          </span>
        ) : (
          part
        ),
      )}
    </Tag>
  );
}

interface RowViewProps {
  id: string;
  row: ReaderRow;
  top: number;
  wholeBytes: number;
  isChosen: boolean;
  onClick: (event: MouseEvent) => void;
}

export function RowView({ id, row, top, wholeBytes, isChosen, onClick }: RowViewProps): ReactNode {
  const { block, bytes, isOpen } = row;
  const share = bytes / (wholeBytes || 1);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const style = {
    top,
    '--indent': `${Math.min(row.depth, MAX_INDENT) * INDENT_COLUMNS}ch`,
    '--share': share,
  };
  return (
    <div
      id={id}
      className="reader-row"
      role="treeitem"
      aria-level={row.depth + 1}
      aria-expanded={isOpen}
      aria-selected={isChosen}
      aria-label={row.image && 'Image'}
      data-block={block && (block.isHeading ? 'heading' : 'start')}
      data-wraps={row.wraps || undefined}
      style={style}
      onClick={onClick}
    >
      {row.showsSize && (
        <span
          className="reader-size"
          data-heavy={share >= HEAVY_SHARE || undefined}
          title={`${formatExactBytes(bytes)} with its key and escapes, ${describeShare(bytes, wholeBytes)} of the result`}
        >
          {formatBytes(bytes)}
        </span>
      )}
      <span className="reader-number">{block?.number}</span>
      <span className="reader-fold">{isOpen !== undefined && <Chevron />}</span>
      <span className="reader-text">
        {row.pieces.map((piece, at) => (
          <PieceView key={at} {...piece} />
        ))}
      </span>
    </div>
  );
}

interface ImageViewProps {
  source: ReaderSource;
  row: ReaderRow;
  top: number;
  height: number;
}

/** Lies over the rows that were left empty for it. */
export function ImageView({ source, row: { id, image, bytes }, top, height }: ImageViewProps): ReactNode {
  const [base64, setBase64] = useState<string | null>(null);
  useEffect(() => attempt(source.value(id).then(setBase64)), [source, id]);
  return (
    <div className="reader-image" role="treeitem" aria-selected={false} style={{ top, height }}>
      {base64 && (
        <img
          src={`data:${image!.mimeType};base64,${base64}`}
          alt={`The result's image, ${formatBytes(bytes)}`}
        />
      )}
    </div>
  );
}
