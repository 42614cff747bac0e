import { z } from 'zod';
import type { SignInNeed } from '../protocol/unauthorized';
import type { ConnectionView } from '../servers/connection-view';
import type { SignInStep, SignInView, SignOutResult } from '../servers/sign-in';
import { procedure } from './procedure';

/** The page sees a host's entry and a recording with their secrets masked, so it names them instead. */
const target = z.union([
  z.object({ entry: z.string() }),
  z.object({ session: z.string() }),
  z.object({ url: z.string() }),
]);

export type SignInTarget = z.infer<typeof target>;

/** A URL may hold a key, so the page gets its label, and an id to sign out by. */
export type ShownSignIn = Omit<SignInView, 'url'> & { id: string; server: string };

export interface SignInStatus {
  server: string;
  signIn: ShownSignIn | null;
  /** Known only while the window has a connection to the server. */
  need: SignInNeed | null;
}

export interface SignInProgress {
  steps: Omit<SignInStep, 'url'>[];
  /** There is a link to open or to copy. */
  hasLink: boolean;
  /** Why the browser did not open. The link still works. */
  browserError?: string;
}

/** None of these gives the page a token, or takes a link from it. */
export const signInProcedures = {
  getSignInStatus: procedure({ target }).returns<SignInStatus>(),
  /** Opens the browser, and resolves at the end: false if it was cancelled. Cancels an earlier one. */
  signIn: procedure({
    target,
    clientId: z.string().optional(),
    scope: z.string().optional(),
  }).returns<boolean>(),
  openSignInLink: procedure({}).returns(),
  copySignInLink: procedure({}).returns(),
  cancelSignIn: procedure({}).returns(),
  /** Launches the server of a past session, and makes none of its calls. */
  connectAgain: procedure({ session: z.string() }).returns<ConnectionView>(),
  listSignIns: procedure({}).returns<ShownSignIn[]>(),
  /** Also stops the window's connections to that server. */
  signOut: procedure({ id: z.string() }).returns<SignOutResult>(),
};

export interface SignInEvents {
  signInProgress: SignInProgress;
}
