import { join } from 'node:path';
import { clipboard } from 'electron';
import type { frameProcedures } from '../../shared/ipc/anatomy-procedures';
import type { gateProcedures } from '../../shared/ipc/compare-procedures';
import type { Handlers } from '../../shared/ipc/procedure';
import { sourceOf } from '../../shared/json/outline';
import { holdsSecret } from '../../shared/secrets';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { sourcesOf } from '../client/on-save/sources';
import { writeAtomically } from '../files/write-atomically';
import { secretsIn } from '../settings/kept-calls';
import { forwardedProcedures } from '../worker/library-procedures';
import { chooseSavePath } from './file-dialogs';
import { knownSecrets } from './kept-call-handlers';
import type { Services } from './services';

type SessionHandlers = Handlers<typeof forwardedProcedures>;

/** The library's worker answers each of these under the same name. */
export function sessionHandlers({ library }: Services): SessionHandlers {
  const names = Object.keys(forwardedProcedures) as (keyof SessionHandlers)[];
  return Object.fromEntries(
    names.map((name) => [name, (input: never) => library.ask(name, input)]),
  ) as SessionHandlers;
}

export function frameHandlers({ window, library }: Services): Handlers<typeof frameProcedures> {
  return {
    copyFrame: async (frame) => clipboard.writeText(sourceOf(await library.ask('frameBytes', frame))),

    async saveFrame(frame) {
      const bytes = await library.ask('frameBytes', frame);
      const { row } = await library.ask('getMessage', { ...frame, maxBytes: 0 });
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

export function gateHandlers(services: Services): Handlers<typeof gateProcedures> {
  const { window, library, connections } = services;
  return {
    async exportGate({ session }) {
      const launched = (): ConnectionView | undefined =>
        connections.list().find((each) => each.session === session);
      const spec = launched()?.spec;
      const project = spec && sourcesOf(spec)?.scopes[0]?.folder;
      const path = await chooseSavePath(window, {
        title: 'Export Gate File',
        defaultPath: join(project ?? '', 'weighbridge.gate.json'),
        filters: [{ name: 'Gate files', extensions: ['json'] }],
      });
      if (path === null) return null;
      const view = launched();
      // A past or a host's session has no list, and gives its own calls.
      if (!view || view.needsConsent) return library.ask('writeGate', { session, path });
      const { list, switchedOn } = connections.get(view.id).calls;
      const secrets = secretsIn(list.values, knownSecrets(services));
      const secret = switchedOn.filter(({ argumentsJson }) => holdsSecret(argumentsJson, secrets));
      const listed = switchedOn.filter((call) => !secret.includes(call));
      const exported = await library.ask('writeGate', { session, path, listed });
      for (const tool of new Set(secret.map((call) => call.tool)))
        exported.notes.leftOut.push({ tool, reason: 'its arguments hold a secret' });
      return exported;
    },
  };
}
