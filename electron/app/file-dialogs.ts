import { dialog, type OpenDialogOptions, type SaveDialogOptions } from 'electron';
import type { MainWindow } from './main-window';

/** Null if the user cancels, as with the others here. */
export async function choosePath(window: MainWindow, options: OpenDialogOptions): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window.show(), options);
  return canceled ? null : (filePaths[0] ?? null);
}

export function chooseJson(window: MainWindow, title: string): Promise<string | null> {
  return choosePath(window, {
    title,
    properties: ['openFile'],
    filters: [
      { name: 'JSON', extensions: ['json'] },
      { name: 'All Files', extensions: ['*'] },
    ],
  });
}

export async function chooseSavePath(
  window: MainWindow,
  options: Omit<SaveDialogOptions, 'properties'>,
): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(window.show(), {
    ...options,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return canceled ? null : filePath;
}
