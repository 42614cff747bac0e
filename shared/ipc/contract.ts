import { anatomyCalls, frameCalls } from './anatomy-calls';
import { appCalls, type AppEvents } from './app-calls';
import type { Callers } from './call';
import { capabilityCalls } from './capability-calls';
import { censusCalls, type CensusEvents } from './census-calls';
import { checkCalls, checkSetupCalls, type CheckEvents } from './check-calls';
import { compareCalls } from './compare-calls';
import { formCalls } from './form-calls';
import { gateCalls } from './gate-calls';
import { hostCalls } from './host-calls';
import { keptCalls, type KeptCallEvents } from './kept-calls';
import { offerCalls, offerQuestions } from './offer-calls';
import { proxyCalls, type ProxyEvents } from './proxy-calls';
import { overviewCalls, type OverviewEvents } from './overview-calls';
import { replayCalls, type ReplayEvents } from './replay-calls';
import { serverCalls, type ServerEvents } from './server-calls';
import { sessionCalls, type SessionEvents } from './session-calls';

/** All that the window can ask for. The preload's functions and main's handlers both derive from it. */
export const calls = {
  ...anatomyCalls,
  ...frameCalls,
  ...appCalls,
  ...censusCalls,
  ...checkCalls,
  ...checkSetupCalls,
  ...gateCalls,
  ...hostCalls,
  ...keptCalls,
  ...offerCalls,
  ...offerQuestions,
  ...capabilityCalls,
  ...compareCalls,
  ...formCalls,
  ...overviewCalls,
  ...proxyCalls,
  ...replayCalls,
  ...serverCalls,
  ...sessionCalls,
};

export type Calls = typeof calls;
export type Events = AppEvents &
  CensusEvents &
  CheckEvents &
  KeptCallEvents &
  OverviewEvents &
  ProxyEvents &
  ReplayEvents &
  ServerEvents &
  SessionEvents;

/** `window.weighbridge`. A call that fails rejects with a message that is fit to show. */
export type Bridge = Callers<Calls> & {
  /** Where a dropped file lies. Empty if it is not on disk. */
  pathOfFile: (file: File) => string;
  /** Returns the function that stops listening. */
  on: <Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void) => () => void;
};
