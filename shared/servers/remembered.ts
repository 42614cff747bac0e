import type { LogLevel, Revision } from '../protocol/revisions';
import type { ServerSpec } from './server-spec';

/** Tools that the safe-call rule refuses and the user has allowed to be repeated. */
export interface Consent {
  /** A keyed hash of the whole launch. Another server of the same label has no consent. */
  server: string;
  tools: string[];
}

/** What is remembered for one label. This is also its stored form. */
export interface ServerSettings {
  label: string;
  /** The session that later runs are held against. */
  pinned_session: string | null;
  consents: Consent[];
  protocol?: Revision;
  log_level?: LogLevel;
  offer_elicitation?: boolean;
  offer_sampling?: boolean;
  /** The folders that are offered as roots. */
  roots?: string[];
  /** The scripts that are restarted when their code is saved. */
  restart_on_save?: string[];
}

/** What restart on save watches, or would if it were on. */
export interface SaveWatchView {
  isOn: boolean;
  folder: string;
  /** Its subfolders too. */
  isDeep: boolean;
  endings: string[];
}

/** What a tool's form starts from. Arguments are JSON text, so numbers keep their digits. */
export interface KeptTool {
  tool: string;
  last_arguments: string | null;
  saved_arguments: string[];
}

export interface SavedServerView {
  name: string;
  /** Its sessions' label. */
  label: string;
  /** Its secrets are masked. */
  spec: ServerSpec;
  /** The secrets could not be kept, since the system has no keyring, and must be entered again. */
  secretsMissing: boolean;
}
