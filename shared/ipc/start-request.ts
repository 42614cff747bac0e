import type { ServerSpec } from '../servers/server-spec';

/** The command line hands its request to the app in this variable, since anyone can read a process's arguments. */
export const START_REQUEST_VARIABLE = 'WEIGHBRIDGE_START';

/** What a start of the app asks to see. */
export interface StartRequest {
  file?: string;
  savedServer?: string;
  spec?: ServerSpec;
  /** The environment of the terminal that asked, for the server to inherit. */
  env?: Record<string, string | undefined>;
}
