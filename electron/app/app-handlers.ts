import { clipboard, safeStorage } from 'electron';
import { EXPORT_FORMATS } from '../../shared/export-formats';
import type { appProcedures } from '../../shared/ipc/app-procedures';
import type { Handlers } from '../../shared/ipc/procedure';
import { VERSION } from '../../shared/version';
import { fileNameOf } from '../files/file-names';
import { RECORDING_EXTENSION } from '../files/paths';
import { writeAtomically } from '../files/write-atomically';
import { choosePath, chooseSavePath } from './file-dialogs';
import { hasKeyring } from './keyring';
import type { Services } from './services';

export function appHandlers({ window, library }: Services): Handlers<typeof appProcedures> {
  return {
    getAppInfo: () => ({ version: VERSION, platform: process.platform, hasKeyring: hasKeyring(safeStorage) }),
    windowReady: () => window.markListening(),
    wasAskedToOpen: () => window.wasAskedToOpen,
    chooseFolder: () => choosePath(window, { title: 'Working Folder', properties: ['openDirectory'] }),
    copyText: ({ text }) => clipboard.writeText(text),

    async chooseFile() {
      const path = await choosePath(window, {
        title: 'Open Recording or Baseline',
        properties: ['openFile'],
        filters: [
          { name: 'Recordings and Baselines', extensions: [RECORDING_EXTENSION.slice(1), 'json'] },
          { name: 'All Files', extensions: ['*'] },
        ],
      });
      return path === null ? null : library.ask('openFile', { path });
    },

    async exportSession({ session, format }) {
      const { title, extension } = EXPORT_FORMATS[format];
      const { header } = await library.ask('getReport', { session });
      const path = await chooseSavePath(window, {
        title: `Export ${title}`,
        defaultPath: `${fileNameOf(header.label)}.${extension}`,
        filters: [{ name: title, extensions: [extension] }],
      });
      return path === null
        ? null
        : { path, warnings: await library.ask('writeExport', { session, format, path }) };
    },

    openFile: ({ path }) => library.ask('openFile', { path }),

    async exportComparison({ a, b }) {
      const path = await chooseSavePath(window, {
        title: 'Export Comparison',
        defaultPath: 'comparison.html',
        filters: [
          { name: 'HTML', extensions: ['html'] },
          { name: 'Markdown', extensions: ['md'] },
          { name: 'JSON', extensions: ['json'] },
        ],
      });
      if (path === null) return null;
      const format = /\.json$/i.test(path) ? 'json' : /\.(?:md|markdown)$/i.test(path) ? 'md' : 'html';
      await writeAtomically(path, await library.ask('comparisonText', { a, b, format }));
      return path;
    },

    async exportBaseline({ session }) {
      const { text, label } = await library.ask('baselineText', { session });
      const path = await chooseSavePath(window, {
        title: 'Export Baseline',
        defaultPath: `${fileNameOf(label)}.baseline.json`,
        filters: [{ name: 'Baselines', extensions: ['json'] }],
      });
      if (path === null) return null;
      await writeAtomically(path, text);
      return path;
    },
  };
}
