import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { serialiseGate, type Gate } from '../../shared/gate/gate-file';
import { replaceGate } from '../../shared/gate/merge-gates';
import { isGateText, parseGate } from '../../shared/gate/parse-gate';
import type { Handlers } from '../../shared/ipc/procedure';
import { gateCommand } from '../gate/gate-command';
import { gateOfSession } from '../gate/gate-of-session';
import { rootOf } from '../gate/measure-gate';
import type { LibraryProcedures } from './library-procedures';
import { readTextFile } from '../files/read-text-file';
import type { SessionLibrary } from './session-library';
import { writeAtomically } from '../files/write-atomically';

/** The save dialog has asked about replacing any other file. A damaged gate file is refused: it may hold limits. */
function gateAt(path: string): Gate | undefined {
  const text = existsSync(path) ? readTextFile(path) : '';
  return isGateText(text) ? parseGate(text, path) : undefined;
}

export function gateHandlers(library: SessionLibrary): Handlers<Pick<LibraryProcedures, 'writeGate'>> {
  return {
    async writeGate({ session: id, path, listed }) {
      const { gate: measured, notes } = await library.useWhole(id, ({ session }) =>
        gateOfSession(session, rootOf(path), { listed }),
      );
      const existing = gateAt(path);
      const { gate, unmade } = existing ? replaceGate(existing, measured) : { gate: measured, unmade: [] };
      for (const tool of new Set(unmade.map((call) => call.tool)))
        notes.doubtful.push({
          tool,
          reason: 'a call that this session did not make stays, for its own limit',
        });
      await writeAtomically(path, serialiseGate(gate));
      const { header } = await library.use(id, ({ session }) => session.report());
      return {
        fileName: basename(path),
        ...gateCommand(header, path),
        calls: gate.calls.length,
        tools: gate.tools.length,
        notes,
      };
    },
  };
}
