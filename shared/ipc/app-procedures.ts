import { z } from 'zod';
import { EXPORT_FORMAT_NAMES, type ExportFormat } from '../export-formats';
import { procedure } from './procedure';
import type { OpenedFile } from './compare-procedures';

/** What the native menu asks of the window. */
export type MenuCommand =
  | 'launch'
  | 'launch-demo'
  | 'open-file'
  | 'probe'
  | 'restart'
  | 'replay'
  | 'stop'
  | 'capabilities'
  | 'export-baseline'
  | 'export-gate'
  | `export-${ExportFormat}`
  | 'find'
  | 'toggle-sidebar'
  | 'tab-frames'
  | 'tab-tools'
  | 'tab-budget'
  | 'tab-resources'
  | 'tab-prompts'
  | 'tab-log';

export interface AppInfo {
  version: string;
  platform: string;
  hasKeyring: boolean;
}

/** Dialogs and the desktop. A dialog that the user dismisses gives null. */
export const appProcedures = {
  getAppInfo: procedure({}).returns<AppInfo>(),
  /** Says that the window is listening. Main then sends the events that it held back. */
  windowReady: procedure({}).returns(),
  /** Whether this window was started for a file or a server. */
  wasAskedToOpen: procedure({}).returns<boolean>(),
  chooseFolder: procedure({}).returns<string | null>(),
  /** Opens a recording or a baseline. */
  chooseFile: procedure({}).returns<OpenedFile | null>(),
  /** The same for a file that was dropped on the window. */
  openFile: procedure({ path: z.string().min(1) }).returns<OpenedFile>(),
  /** Writes HTML, Markdown or JSON, by the chosen extension, and gives the path. */
  exportComparison: procedure({ a: z.string(), b: z.string() }).returns<string | null>(),
  /** Gives the path that it wrote. */
  exportBaseline: procedure({ session: z.string() }).returns<string | null>(),
  exportSession: procedure({ session: z.string(), format: z.enum(EXPORT_FORMAT_NAMES) }).returns<{
    path: string;
    warnings: string[];
  } | null>(),
  copyText: procedure({ text: z.string() }).returns(),
};

export interface AppEvents {
  menuCommand: MenuCommand;
  /** The command line named a file or a server. */
  showSession: { session: string };
  showBaseline: { file: OpenedFile };
  showError: { message: string };
}
