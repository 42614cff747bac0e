import { basename } from 'node:path';
import { clipboard, shell } from 'electron';
import { InputError, messageOf } from '../../shared/errors';
import type { Handlers } from '../../shared/ipc/procedure';
import type {
  ShownSignIn,
  signInProcedures,
  SignInProgress,
  SignInTarget,
} from '../../shared/ipc/sign-in-procedures';
import { headerValue } from '../../shared/servers/header-lines';
import type { HttpSpec, ServerSpec } from '../../shared/servers/server-spec';
import { labelOfUrl, parseServerUrl } from '../../shared/servers/server-url';
import type { SignInView } from '../../shared/servers/sign-in';
import type { Connection } from '../client/connection';
import { Job } from '../client/job';
import { launchBrowser } from '../sign-in/launch-browser';
import { listSignIns, signInOf, signInPath } from '../sign-in/token-store';
import { currentHostConfigs, entryById } from './host-handlers';
import { ownServer } from './replay-handlers';
import type { Services } from './services';

interface Server {
  spec: HttpSpec;
  label?: string;
  connection?: Connection;
}

function remote(spec: ServerSpec): HttpSpec {
  if (spec.kind !== 'http') throw new InputError('Only a server with a URL can be signed in to.');
  if (headerValue(spec.headers, 'authorization') === undefined) return spec;
  throw new InputError(
    'This server is sent an Authorization header, which wins over a sign-in. Remove it first.',
  );
}

/** The server that the page means, with the secrets that the page does not see. */
async function findServer(
  { connections, library, savedServers }: Services,
  target: SignInTarget,
): Promise<Server> {
  if ('url' in target) return { spec: { kind: 'http', url: target.url, headers: {} } };
  if ('entry' in target)
    return { spec: remote(entryById(await currentHostConfigs(), target.entry).entry.spec) };
  const view = connections.list().find(({ session }) => session === target.session);
  if (view) return { spec: remote(view.spec), connection: connections.get(view.id) };
  const source = await library.ask('replaySource', target);
  const { label, url } = source.header;
  try {
    return { spec: remote(await ownServer(savedServers, source)), label };
  } catch (error) {
    // What a recording leaves out, a host's entry may still have.
    const entries = source.external ? [] : (await currentHostConfigs()).flatMap(({ servers }) => servers);
    const entry = entries.find(
      ({ id, name, target }) => id === source.header.entry || (name === label && target === url),
    );
    if (!entry) throw error;
    return { spec: remote(entry.spec), label };
  }
}

function openInBrowser(link: string): Promise<void> {
  return process.env.BROWSER ? launchBrowser(link) : shell.openExternal(link);
}

const idOf = (url: string): string => basename(signInPath(url));

function shown({ url, ...rest }: SignInView): ShownSignIn {
  return { ...rest, id: idOf(url), server: labelOfUrl(url) };
}

export function signInHandlers(services: Services): Handlers<typeof signInProcedures> {
  const { window, connections } = services;
  const job = new Job<SignInProgress>(
    'A sign-in is under way already. Finish it, or cancel it.',
    (progress) => {
      if (progress) window.emit('signInProgress', progress);
    },
  );
  /** Only ever one that `signIn` has vetted. */
  let link: string | undefined;

  function currentLink(): string {
    if (link === undefined) throw new InputError('That sign-in is over. Start another.');
    return link;
  }

  /** Without a browser the sign-in goes on, since the link can be copied. */
  function openLink(): void {
    const opened = currentLink();
    job.report({ hasLink: true, browserError: undefined });
    openInBrowser(opened).catch((error: unknown) => {
      if (link === opened) job.report({ browserError: messageOf(error) });
    });
  }

  return {
    async getSignInStatus({ target }) {
      const { spec, connection } = await findServer(services, target);
      const signIn = signInOf(parseServerUrl(spec.url));
      return {
        server: labelOfUrl(spec.url),
        signIn: signIn ? shown(signIn) : null,
        need: connection?.needsSignIn ?? null,
      };
    },
    async signIn({ target, clientId, scope }) {
      await job.cancel();
      let isSignedIn = false;
      await job.start({ steps: [], hasLink: false }, async (signal) => {
        try {
          const { spec } = await findServer(services, target);
          const { signIn } = await import('../sign-in/sign-in');
          await signIn(parseServerUrl(spec.url), {
            clientId,
            scope,
            headers: spec.headers,
            signal,
            onStep: ({ kind, text, issuer }) =>
              job.report({ steps: [...job.progress!.steps, { kind, text, issuer }] }),
            openBrowser(url) {
              link = url;
              if (!signal.aborted) openLink();
            },
          });
          isSignedIn = true;
        } catch (error) {
          if (!signal.aborted) throw error;
        } finally {
          link = undefined;
        }
      });
      return isSignedIn;
    },
    openSignInLink: openLink,
    copySignInLink: () => clipboard.writeText(currentLink()),
    cancelSignIn: () => job.cancel(),
    async connectAgain(target) {
      const { spec, label } = await findServer(services, target);
      return connections.launch(spec, { label });
    },
    listSignIns: () => listSignIns().map(shown),
    async signOut({ id }) {
      const url = listSignIns().find((signIn) => idOf(signIn.url) === id)?.url;
      if (url === undefined) return { wasSignedIn: false, isRevoked: false };
      const using = connections.list().filter(({ spec }) => spec.kind === 'http' && idOf(spec.url) === id);
      // They end their sessions with the server while they still may.
      await Promise.all(using.map((view) => connections.get(view.id).stop()));
      const { signOut } = await import('../sign-in/sign-out');
      return signOut(url);
    },
  };
}
