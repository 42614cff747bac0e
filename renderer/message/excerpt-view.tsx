import { useMemo, type ReactNode } from 'react';
import { indentJson } from '../../shared/json/reformat';
import type { Excerpt } from '../../shared/measure/views';
import { formatBytes } from '../../shared/text/format';
import { carryRanges, type Range } from '../../shared/views/kept-ranges';
import { LinkButton } from '../../shared/views/parts';
import { CodeView } from '../ui/code-view';
import './message.css';

/** What a cut-off preview offers. */
interface PreviewActions {
  onMore?: () => void;
  onSave?: () => void;
}

interface ExcerptViewProps extends PreviewActions {
  label: string;
  excerpt: Excerpt;
  /** `json` indents and colours it. */
  format: 'json' | 'text';
  /** What a model reads of the excerpt's own text. */
  kept?: readonly Range[];
}

export function ExcerptView({ label, excerpt, format, kept, onMore, onSave }: ExcerptViewProps): ReactNode {
  const text = useMemo(
    () => (format === 'json' ? indentJson(excerpt.text) : excerpt.text),
    [excerpt.text, format],
  );
  const marked = useMemo(() => kept && carryRanges(kept, excerpt.text, text), [kept, excerpt.text, text]);
  const readsOn = kept?.some(({ end }) => end > excerpt.text.length);
  return (
    <>
      <CodeView label={label} text={text} isJson={format !== 'text'} kept={marked} />
      {excerpt.truncated && (
        <div className="status-bar">
          <span className="truncate">Start of {formatBytes(excerpt.bytes)}</span>
          {readsOn && (
            <span className="truncate model" title="The model also reads text beyond this preview">
              reads on
            </span>
          )}
          {onMore && <LinkButton onClick={onMore}>Show more</LinkButton>}
          {onSave && (
            <LinkButton title="Save the whole frame" onClick={onSave}>
              Save all
            </LinkButton>
          )}
        </div>
      )}
    </>
  );
}
