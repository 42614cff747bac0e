/** Bad usage or input. Its message names the cause and the next step; the command line exits 2. */
export class InputError extends Error {}

/** A server, gate or verification that failed. The command line exits 1. */
export class FailureError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
