import { json } from '@codemirror/lang-json';
import { MergeView } from '@codemirror/merge';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { EyeOff } from 'lucide-react';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import type { CallFigures, Pair, PairedCall } from '../../shared/compare/comparison';
import { indentJson } from '../../shared/json/reformat';
import type { MessageDetail } from '../../shared/measure/views';
import { describeCallChange, describeRepeat } from '../../shared/replay/session-change';
import { formatBytes, formatExactBytes } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Term } from '../../shared/views/parts';
import { useMessage } from '../message/use-message';
import { Button } from '../ui/button';
import { codeLook } from '../ui/code-theme';
import { Dialog } from '../ui/dialog';
import { Awaiting, EmptyState } from '../ui/empty-state';

/** Indents JSON that was sent as text too, or one long line would hide what changed in it. */
function textOf(message: MessageDetail | undefined): string | null {
  if (!message?.parts) return message?.body?.text ?? null;
  const { parts } = message;
  return parts
    .map(({ type, text, isJson, bytes, mimeType }) => {
      const body =
        type === 'image' || type === 'audio'
          ? `(${formatBytes(bytes)} of ${mimeType ?? type})`
          : isJson
            ? indentJson(text)
            : text;
      return parts.length > 1 ? `── ${type} ──\n${body}` : body;
    })
    .join('\n');
}

export function ResultDiff({
  call,
  sides,
  onClose,
}: {
  call: PairedCall;
  sides: Pair<string>;
  onClose: () => void;
}): ReactNode {
  const a = useMessage(sides.a, call.a.result_row ?? null);
  const b = useMessage(sides.b, call.b.result_row ?? null);
  const texts = useMemo(() => ({ a: textOf(a.data), b: textOf(b.data) }), [a.data, b.data]);
  const truncated = [a, b].some(({ data }) => data?.parts?.some((part) => part.truncated));
  const error = a.error ?? b.error;
  const showMore = (): void => [a, b].forEach(({ loadMore }) => loadMore?.());

  const heading = (
    side: string,
    { outcome, returned_bytes }: CallFigures,
    text: string | null,
  ): ReactNode => (
    <p className="row">
      <span className="side-letter">{side}</span>
      {outcome === 'succeeded' ? (
        `${formatExactBytes(returned_bytes ?? 0)} on the wire`
      ) : (
        <span className="failure">{outcome}</span>
      )}
      {text === null && <span className="muted">no result is stored</span>}
    </p>
  );
  return (
    <Dialog
      wide
      title={`${[revealInline(call.tool), describeRepeat(call)].filter(Boolean).join(', ')}: ${describeCallChange(call)}`}
      description={<code>{revealInline(call.arguments_preview ?? '')}</code>}
      onClose={onClose}
      actions={
        <>
          {truncated && <span className="grow muted">Only the start of a long result is compared here.</span>}
          {truncated && a.loadMore && <Button onClick={showMore}>Show more</Button>}
          <Button onClick={onClose}>Close</Button>
        </>
      }
    >
      {a.loading || b.loading || error ? (
        <Awaiting what="the results" error={error} />
      ) : texts.a === null && texts.b === null ? (
        <EmptyState icon={EyeOff} title="Neither side holds this result">
          A <Term of="baseline" /> or a <Term of="gate" /> file has sizes only. Compare two recordings to see
          what changed inside a result.
        </EmptyState>
      ) : (
        <>
          <div className="two-columns">
            {heading('A', call.a, texts.a)}
            {heading('B', call.b, texts.b)}
          </div>
          <SideBySide a={texts.a ?? ''} b={texts.b ?? ''} />
        </>
      )}
    </Dialog>
  );
}

function SideBySide({ a, b }: Pair<string>): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const side = (doc: string, label: string): object => ({
      doc,
      extensions: [
        codeLook,
        /^(── \S+ ──\n)?[[{]/.test(doc) ? json() : [],
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      ],
    });
    const view = new MergeView({
      parent: parent.current!,
      a: side(a, 'Result in A'),
      b: side(b, 'Result in B'),
      collapseUnchanged: a === b ? undefined : { margin: 3 },
      diffConfig: { scanLimit: 5000, timeout: 80 },
    });
    return () => view.destroy();
  }, [a, b]);
  return <div ref={parent} className="fill side-by-side" />;
}
