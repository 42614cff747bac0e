/** One entry of a host's config. */
export interface FoundServer {
  /** Stays the same for as long as the entry keeps its file and name. */
  id: string;
  name: string;
  /** The folder of a per-project entry. */
  project: string | null;
  transport: 'stdio' | 'http';
  /** Its own command line or URL, without our wrapper and with secrets masked. */
  target: string;
  watched: boolean;
  /** Switched off or rejected, in its entry or in its host's settings. */
  disabled: boolean;
  /** Why its host would not start it: it is disabled, or not approved. Nothing starts it unasked. */
  held: string | null;
  /** Why it cannot be launched as it stands, such as a variable that only the host can fill in. */
  problem: string | null;
  /** Why its file is not ours to edit: it belongs to a plugin, an extension or a bundle. */
  managed?: string;
}

export interface FoundConfig {
  path: string;
  /** The path with `~` for the home folder. */
  shownPath: string;
  /** The name of the host that reads it. */
  host: string;
  /** The plugin, extension, bundle or profile that the file belongs to, with that word. */
  partOf?: string;
  servers: FoundServer[];
  /** Why it could not be read, with the line. */
  error: string | null;
  warnings: string[];
}

export interface ListedConfig extends FoundConfig {
  /** The file or project folder that the user added, if that is why it is listed. */
  addedAs?: string;
}

/** A sign-in that would let a URL entry be watched, with the client and the scopes that the entry names. */
export interface SignInOffer {
  /** The entry's id. */
  entry: string;
  name: string;
  clientId?: string;
  scope?: string;
}

/** A change to hosts' configs that has not been written yet. */
export interface WatchPlan {
  id: string;
  /** Each changed entry's text before and after, with secrets masked. */
  changes: { name: string; shownPath: string; before: string; after: string }[];
  /** Sentences: entries that are left alone and why, a file that a team shares. */
  notes: string[];
  signIns: SignInOffer[];
}

/** Null for an entry that weighing and a census start. */
export const whyNotStarted = ({ held, problem }: FoundServer): string | null => held ?? problem;
