import { clipboard, dialog, type OpenDialogOptions } from 'electron';
import { EXPORT_FORMATS } from '../../shared/export-formats';
import type { appCalls } from '../../shared/ipc/app-calls';
import type { Handlers } from '../../shared/ipc/call';
import { VERSION } from '../../shared/version';
import { fileNameOf } from '../library/file-name';
import { writeAtomically } from '../library/write-atomically';
import { RECORDING_EXTENSION } from '../paths';
import { keyring } from './keyring';
import type { Services } from './services';

export function appHandlers({ window, library }: Services): Handlers<typeof appCalls> {
  async function choose(options: OpenDialogOptions): Promise<string | null> {
    const { canceled, filePaths } = await dialog.showOpenDialog(window.show(), options);
    return canceled ? null : (filePaths[0] ?? null);
  }

  return {
    getAppInfo: () => ({ version: VERSION, platform: process.platform, hasKeyring: keyring.isAvailable() }),
    windowReady: () => window.markListening(),
    chooseFolder: () => choose({ title: 'Working Folder', properties: ['openDirectory'] }),
    copyText: ({ text }) => clipboard.writeText(text),

    async chooseFile() {
      const path = await choose({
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
      const { canceled, filePath: path } = await dialog.showSaveDialog(window.show(), {
        title: `Export ${title}`,
        defaultPath: `${fileNameOf(header.label)}.${extension}`,
        filters: [{ name: title, extensions: [extension] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled
        ? null
        : { path, warnings: await library.call('writeExport', { session, format, path }) };
    },

    openFile: ({ path }) => library.call('openFile', { path }),

    async exportComparison({ a, b }) {
      const { canceled, filePath } = await dialog.showSaveDialog(window.show(), {
        title: 'Export Comparison',
        defaultPath: 'comparison.html',
        filters: [
          { name: 'HTML', extensions: ['html'] },
          { name: 'Markdown', extensions: ['md'] },
          { name: 'JSON', extensions: ['json'] },
        ],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled) return null;
      const format = /\.json$/i.test(filePath)
        ? 'json'
        : /\.(?:md|markdown)$/i.test(filePath)
          ? 'md'
          : 'html';
      await writeAtomically(filePath, await library.call('comparisonText', { a, b, format }));
      return filePath;
    },

    async exportBaseline({ session }) {
      const { text, label } = await library.call('baselineText', { session });
      const { canceled, filePath } = await dialog.showSaveDialog(window.show(), {
        title: 'Export Baseline',
        defaultPath: `${fileNameOf(label)}.baseline.json`,
        filters: [{ name: 'Baselines', extensions: ['json'] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled) return null;
      await writeAtomically(filePath, text);
      return filePath;
    },
  };
}
