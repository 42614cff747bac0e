import { anatomyProcedures, frameProcedures } from './anatomy-procedures';
import { appProcedures, type AppEvents } from './app-procedures';
import { capabilityProcedures } from './capability-procedures';
import { censusProcedures, type CensusEvents } from './census-procedures';
import { checkProcedures, checkSetupProcedures, type CheckEvents } from './check-procedures';
import { compareProcedures, gateProcedures } from './compare-procedures';
import { conversationProcedures } from './conversation-procedures';
import { hostProcedures } from './host-procedures';
import { keptCallProcedures, type KeptCallEvents } from './kept-call-procedures';
import { offerProcedures, offerQueries } from './offer-procedures';
import { overviewProcedures, type OverviewEvents } from './overview-procedures';
import type { Invokers } from './procedure';
import { replayProcedures, type ReplayEvents } from './replay-procedures';
import { proxyProcedures, serverProcedures, type ProxyEvents, type ServerEvents } from './server-procedures';
import { formProcedures, sessionProcedures, type SessionEvents } from './session-procedures';
import { signInProcedures, type SignInEvents } from './sign-in-procedures';
import { trimProcedures } from './trim-procedures';

/** All that the window can ask for. The preload's functions and main's handlers both derive from it. */
export const procedures = {
  ...anatomyProcedures,
  ...frameProcedures,
  ...appProcedures,
  ...censusProcedures,
  ...checkProcedures,
  ...checkSetupProcedures,
  ...gateProcedures,
  ...hostProcedures,
  ...keptCallProcedures,
  ...offerProcedures,
  ...offerQueries,
  ...capabilityProcedures,
  ...compareProcedures,
  ...conversationProcedures,
  ...formProcedures,
  ...overviewProcedures,
  ...proxyProcedures,
  ...replayProcedures,
  ...serverProcedures,
  ...sessionProcedures,
  ...signInProcedures,
  ...trimProcedures,
};

export type Contract = typeof procedures;
export type Events = AppEvents &
  CensusEvents &
  CheckEvents &
  KeptCallEvents &
  OverviewEvents &
  ProxyEvents &
  ReplayEvents &
  ServerEvents &
  SessionEvents &
  SignInEvents;

/** `window.weighbridge`. A procedure that fails rejects with a message that is fit to show. */
export type Bridge = Invokers<Contract> & {
  /** Where a dropped file lies. Empty if it is not on disk. */
  pathOfFile: (file: File) => string;
  /** Returns the function that stops listening. */
  on: <Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void) => () => void;
};
