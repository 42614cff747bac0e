import { describeExit, isFailedExit } from '../measure/diagnose';
import { findConnectionFault, findKnownCause } from '../measure/known-causes';
import type { SessionReport } from '../measure/report';
import type { RecordingHeader } from '../recording/records';

/** Backslashes may be doubled, as in JSON text. */
const HOME_FOLDER =
  /(?<![\w.-])(?:\/(?:home|Users)\/[^/\\\s"',:;]{1,64}|\/root(?![\w.-])|[A-Za-z]:\\{1,2}Users\\{1,2}[^/\\"',:;\n]{1,64})/g;

export function withoutHomeFolders(text: string): string {
  return text.replace(HOME_FOLDER, '~');
}

/** Removes the home folders that this launch names, and leaves a server's example paths alone. */
export function ownHomeRemover({ cwd = '', command = [] }: RecordingHeader): (text: string) => string {
  const spelling = (folder: string): string => folder.replaceAll('\\\\', '\\').replace(/\.+$/, '');
  const homes = new Set([cwd, ...command].flatMap((text) => text.match(HOME_FOLDER) ?? []).map(spelling));
  return (text) => text.replace(HOME_FOLDER, (folder) => (homes.has(spelling(folder)) ? '~' : folder));
}

/** In fixed words: a failure's own reason may quote a command line, a path or the server. */
export function shareableReason({ failure, exit }: SessionReport): string {
  if (!failure) return 'No tool listing or call was recorded.';
  if (exit?.error !== undefined) return 'The server could not be started.';
  const fault = findConnectionFault(failure.reason);
  if (fault) return fault;
  const cause = findKnownCause(failure.stderrTail)?.summary;
  const what =
    exit && isFailedExit(exit)
      ? describeExit(exit)
      : /answer|respond|timed out/i.test(failure.reason)
        ? 'The server did not answer.'
        : 'The server failed before it listed its tools.';
  return cause ? `${what} ${cause}` : what;
}
