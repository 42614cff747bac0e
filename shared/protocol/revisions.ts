/** Oldest first. They are dates, so they compare as text. */
export const REVISIONS = ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25', '2026-07-28'] as const;
export type Revision = (typeof REVISIONS)[number];

/** The first without `initialize`. */
export const MODERN_REVISION = '2026-07-28';
export const LAST_LEGACY_REVISION = '2025-11-25';

/** The revision that brought each thing that our client uses and 2024-11-05 lacks. */
export const SINCE = {
  completionsCapability: '2025-03-26',
  completionContext: '2025-06-18',
  elicitation: '2025-06-18',
  versionHeader: '2025-06-18',
  urlElicitation: '2025-11-25',
  tasks: '2025-11-25',
  rounds: MODERN_REVISION,
} satisfies Record<string, Revision>;

/** Where no revision is named, nothing is ruled out. */
export function revisionHas(revision: string | undefined, feature: keyof typeof SINCE): boolean {
  return revision === undefined || revision >= SINCE[feature];
}

/** Of a server's log messages, in every revision. The least severe is first. */
export const LOG_LEVELS = [
  'debug',
  'info',
  'notice',
  'warning',
  'error',
  'critical',
  'alert',
  'emergency',
] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
