import type { Handlers } from '../../shared/ipc/procedure';
import { ResultDocument } from '../../shared/views/reader/document';
import type { View } from '../../shared/views/reader/view';
import { wholeFrame } from '../sessions/open-session';
import type { LibraryProcedures } from './library-procedures';
import type { SessionLibrary } from './session-library';

export type ReaderNames = 'getResultPage' | 'locateInResult' | 'getResultValue';

/** A document holds its frame several times over, so one that nobody reads is let go. */
const KEPT_MS = 120_000;

interface Request {
  session: string;
  row: number;
  view?: View;
}

/** The window's reader. The result stays here, and only the rows in view go to the page. */
export function readerHandlers(
  library: SessionLibrary,
  getModelText: Handlers<LibraryProcedures>['getModelText'],
): Handlers<Pick<LibraryProcedures, ReaderNames>> {
  let last: { key: string; document: Promise<ResultDocument | null> } | undefined;
  const forget = setTimeout(() => (last = undefined), KEPT_MS).unref();

  function documentOf({ session: id, row }: Request): Promise<ResultDocument | null> {
    const key = `${id} ${row}`;
    forget.refresh();
    if (last?.key === key) return last.document;
    const document = library.use(id, ({ session }) => {
      const frame = wholeFrame(session, row);
      return frame && ResultDocument.ofMessage(frame);
    });
    last = { key, document };
    document.catch(() => (last = undefined));
    return document;
  }

  async function read<Answer>(
    request: Request,
    answer: (document: ResultDocument) => Answer,
  ): Promise<Answer | null> {
    const { session, row, view } = request;
    const host = view?.host;
    const document = await documentOf(request);
    const text = host ? await getModelText({ session, subject: { kind: 'result', row }, host }) : null;
    if (view) document?.mark(text);
    return document && answer(document);
  }

  return {
    getResultPage: (request) => read(request, (it) => it.page(request.view, request.start, request.count)),
    locateInResult: (request) => read(request, (it) => it.locate(request.view, request.target)),
    getResultValue: (request) => read(request, (it) => it.value(request.id)),
  };
}
