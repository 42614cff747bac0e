import { clipboard } from 'electron';
import type { frameCalls } from '../../shared/ipc/anatomy-calls';
import type { Handlers } from '../../shared/ipc/call';
import { sourceOf } from '../../shared/json/outline';
import { writeAtomically } from '../library/write-atomically';
import { chooseSavePath } from './file-dialogs';
import type { Services } from './services';

export function frameHandlers({ window, library }: Services): Handlers<typeof frameCalls> {
  return {
    copyFrame: async (frame) => clipboard.writeText(sourceOf(await library.call('frameBytes', frame))),

    async saveFrame(frame) {
      const bytes = await library.call('frameBytes', frame);
      const { row } = await library.call('getMessage', { ...frame, maxBytes: 0 });
      const path = await chooseSavePath(window, {
        title: 'Save Frame',
        defaultPath: `frame-${row.seq}.${row.kind === 'stray' ? 'txt' : 'json'}`,
      });
      if (path === null) return null;
      await writeAtomically(path, bytes);
      return path;
    },
  };
}
