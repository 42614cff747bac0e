import { stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { dialog, type OpenDialogOptions, type SaveDialogOptions } from 'electron';
import { loadCache, saveCache } from '../files/cache-file';
import type { MainWindow } from './main-window';

/** Since Electron 43, a dialog that is given no folder opens in Downloads every time. */
const LAST_FOLDER = 'dialog-folder';

async function lastFolder(): Promise<string | undefined> {
  const [folder] = (await loadCache(LAST_FOLDER)).map((line) => JSON.parse(line) as string);
  return folder && (await stat(folder).catch(() => undefined))?.isDirectory() ? folder : undefined;
}

/** Empty if the user cancels. */
export async function choosePaths(window: MainWindow, options: OpenDialogOptions): Promise<string[]> {
  const defaultPath = await lastFolder();
  const { canceled, filePaths } = await dialog.showOpenDialog(window.show(), { defaultPath, ...options });
  const [first] = filePaths;
  if (canceled || !first) return [];
  await saveCache(LAST_FOLDER, [
    JSON.stringify(options.properties?.includes('openDirectory') ? first : dirname(first)),
  ]);
  return filePaths;
}

/** Null if the user cancels, as with those below. */
export async function choosePath(window: MainWindow, options: OpenDialogOptions): Promise<string | null> {
  return (await choosePaths(window, options))[0] ?? null;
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

/** A `defaultPath` that names no folder gets the last one. */
export async function chooseSavePath(
  window: MainWindow,
  options: Omit<SaveDialogOptions, 'properties'> & { defaultPath: string },
): Promise<string | null> {
  const folder = await lastFolder();
  const defaultPath = folder ? resolve(folder, options.defaultPath) : options.defaultPath;
  const { canceled, filePath } = await dialog.showSaveDialog(window.show(), {
    ...options,
    defaultPath,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return null;
  await saveCache(LAST_FOLDER, [JSON.stringify(dirname(filePath))]);
  return filePath;
}
