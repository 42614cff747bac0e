import { baselineOfCensus } from '../../shared/census/baseline-of-census';
import { parseCensusRows } from '../../shared/census/parse-rows';
import { summariseCensus } from '../../shared/census/summarise';
import { sideOfBaseline } from '../../shared/compare/side';
import type { Handlers } from '../../shared/ipc/procedure';
import { measureRow } from '../census/measure-row';
import type { LibraryProcedures } from './library-procedures';
import { readTextFile } from '../files/read-text-file';
import type { SessionLibrary } from './session-library';

type Names =
  | 'measureCensusRow'
  | 'summariseCensus'
  | 'countCensusRows'
  | 'writeCensusDocuments'
  | 'censusAsSide'
  | 'forgetCensusSide';

const read = (path: string): ReturnType<typeof parseCensusRows> => parseCensusRows(readTextFile(path), path);

function countRows(path: string): number | null {
  try {
    return read(path).rows.length;
  } catch {
    return null;
  }
}

/** All that reads a `census.jsonl`. */
export function censusHandlers(library: SessionLibrary): Handlers<Pick<LibraryProcedures, Names>> {
  return {
    measureCensusRow: ({ source }) => measureRow(source),
    summariseCensus({ path }) {
      const { rows, warnings } = read(path);
      return { summary: summariseCensus(rows), warnings };
    },
    countCensusRows: ({ paths }) => paths.map(countRows),
    async writeCensusDocuments({ path, folder }) {
      const { writeCensusDocuments } = await import('../export/census-documents');
      await writeCensusDocuments(path, folder);
    },
    censusAsSide: ({ path, name }) =>
      library.baselines.add(`census:${path}`, name, () =>
        sideOfBaseline(baselineOfCensus(read(path).rows), name),
      ).id,
    forgetCensusSide: ({ path }) => library.baselines.forget(`census:${path}`),
  };
}
