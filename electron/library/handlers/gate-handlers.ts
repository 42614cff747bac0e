import { basename } from 'node:path';
import { serialiseGate } from '../../../shared/gate/gate-file';
import type { Handlers } from '../../../shared/ipc/call';
import { gateOfSession } from '../../gate/gate-of-session';
import { rootOf } from '../../gate/measure-gate';
import type { LibraryCalls } from '../library-calls';
import type { SessionLibrary } from '../session-library';
import { writeAtomically } from '../write-atomically';

export function gateHandlers(library: SessionLibrary): Handlers<Pick<LibraryCalls, 'writeGate'>> {
  return {
    async writeGate({ session: id, path }) {
      const { gate, notes } = await library.useWhole(id, ({ session }) =>
        gateOfSession(session, rootOf(path)),
      );
      await writeAtomically(path, serialiseGate(gate));
      return { fileName: basename(path), calls: gate.calls.length, tools: gate.tools.length, notes };
    },
  };
}
