import type { ExitRecord, RecordingHeader } from '../recording/records';
import { findKnownCause, installHint, launchHint } from './known-causes';
import type { Failure } from './report';
import { explainListingError, findStartFault, guessStartFault, type Start } from './start-faults';

interface Symptoms {
  header: Pick<RecordingHeader, 'command' | 'bodies'>;
  exit: ExitRecord | null;
  /** The first `error` note, or what else shows that it failed. */
  errorNote: string | null;
  stderrTail: string;
  /** Given for a process that never answered. */
  start?: Start;
}

const SHELL_NOT_FOUND_CODES = [127, 9009];
const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'];
/** How a shell, or a program that handles them, reports those. */
const STOP_CODES = [143, 130, 129];

/** No fault of a program's own raises these. Some hosts send them to the server, past its wrapper. */
export function endedByStopSignal({ code, signal }: ExitRecord): boolean {
  return STOP_SIGNALS.includes(signal ?? '') || STOP_CODES.includes(code ?? 0);
}

export function describeExit({ code, signal }: ExitRecord): string {
  if (signal) return `The server was ended by ${signal}.`;
  return code === null ? 'The server ended.' : `The server exited with code ${code}.`;
}

export function isFailedExit(exit: ExitRecord | null): boolean {
  if (!exit) return false;
  return exit.error !== undefined || (!exit.stopped && (exit.signal !== null || (exit.code ?? 0) !== 0));
}

/** A shell or a `#!/usr/bin/env` line stood between us and the missing program. */
function missingBehindShell(exit: ExitRecord | null, stderr: string): string | null {
  if (!SHELL_NOT_FOUND_CODES.includes(exit?.code ?? 0)) return null;
  const program =
    /[\s'‘]([\w.-]{1,40})['’]?(?:: (?:command )?not found|: No such file| is not recognized)/.exec(
      ` ${stderr}`,
    );
  return installHint(program?.[1] ?? '');
}

/** Why a session failed and what may fix it; null if it did not. */
export function diagnose({ header, exit, errorNote, stderrTail, start }: Symptoms): Failure | null {
  if (exit?.error !== undefined) {
    const hint = launchHint(exit.error, header.command ?? []);
    return { reason: exit.error, hint, stderrTail };
  }
  const reason = errorNote ?? (exit && isFailedExit(exit) ? describeExit(exit) : null);
  if (reason === null) return null;
  const hint =
    explainListingError(reason) ??
    (start && findStartFault(start)) ??
    findKnownCause(stderrTail)?.hint ??
    missingBehindShell(exit, stderrTail) ??
    // Without bodies, a process that wrote something looks as if it had not.
    (start && header.bodies ? guessStartFault(start) : null);
  return { reason, hint: hint ?? null, stderrTail };
}
