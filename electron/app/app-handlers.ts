import { clipboard } from 'electron';
import { EXPORT_FORMATS } from '../../shared/export-formats';
import type { appCalls } from '../../shared/ipc/app-calls';
import type { Handlers } from '../../shared/ipc/call';
import { VERSION } from '../../shared/version';
import { fileNameOf } from '../library/file-name';
import { writeAtomically } from '../library/write-atomically';
import { RECORDING_EXTENSION } from '../paths';
import { choosePath, chooseSavePath } from './file-dialogs';
import { keyring } from './keyring';
import type { Services } from './services';

export function appHandlers({ window, library }: Services): Handlers<typeof appCalls> {
  return {
    getAppInfo: () => ({ version: VERSION, platform: process.platform, hasKeyring: keyring.isAvailable() }),
    windowReady: () => window.markListening(),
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
      return path === null ? null : library.call('openFile', { path });
    },

    async exportSession({ session, format }) {
      const { title, extension } = EXPORT_FORMATS[format];
      const { header } = await library.call('getReport', { session });
      const path = await chooseSavePath(window, {
        title: `Export ${title}`,
        defaultPath: `${fileNameOf(header.label)}.${extension}`,
        filters: [{ name: title, extensions: [extension] }],
      });
      return path === null
        ? null
        : { path, warnings: await library.call('writeExport', { session, format, path }) };
    },

    openFile: ({ path }) => library.call('openFile', { path }),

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
      await writeAtomically(path, await library.call('comparisonText', { a, b, format }));
      return path;
    },

    async exportBaseline({ session }) {
      const { text, label } = await library.call('baselineText', { session });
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
