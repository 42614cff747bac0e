import { useMemo, type ReactNode } from 'react';
import type { Excerpt } from '../../../shared/measure/views';
import { formatBytes } from '../../../shared/text/format';
import { ResultDocument } from '../../../shared/views/reader/document';
import { bridge } from '../../bridge';
import { Reader } from './reader';
import type { ReaderSource } from './use-reader';

interface ResultReaderProps {
  session: string;
  row: number;
  /** The chosen host, whose model's reading is marked. */
  reader?: { host: string };
}

/** A tool's result, a resource or a prompt, which stays with the worker however large it is. */
export function ResultReader({ session, row, reader }: ResultReaderProps): ReactNode {
  const source = useMemo<ReaderSource>(
    () => ({
      page: (view, start, count) => bridge.getResultPage({ session, row, view, start, count }),
      locate: (view, target) => bridge.locateInResult({ session, row, view, target }),
      value: (id) => bridge.getResultValue({ session, row, id }),
    }),
    [session, row],
  );
  return <Reader key={`${session} ${row}`} label="Result" source={source} host={reader?.host} />;
}

interface TextReaderProps {
  label: string;
  text: string;
}

/** A text that the page already holds, such as what a model got. */
export function TextReader({ label, text }: TextReaderProps): ReactNode {
  const source = useMemo<ReaderSource>(() => {
    const document = ResultDocument.ofText(text);
    return {
      page: (view, start, count) => Promise.resolve(document.page(view, start, count)),
      locate: (view, target) => Promise.resolve(document.locate(view, target)),
      value: (id) => Promise.resolve(document.value(id)),
    };
  }, [text]);
  return <Reader key={text} label={label} source={source} />;
}

/** What a host's rule would give its model, of which the page may hold only the start. */
export function PredictedText({ label, excerpt }: { label: string; excerpt: Excerpt }): ReactNode {
  return (
    <>
      <TextReader label={label} text={excerpt.text} />
      <footer className="status-bar">
        <span className="truncate">
          {excerpt.truncated && `Only the start of ${formatBytes(excerpt.bytes)} is shown. `}A host’s own
          notes are stand-ins, of the same size.
        </span>
      </footer>
    </>
  );
}
