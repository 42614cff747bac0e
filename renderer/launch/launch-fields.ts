import { InputError } from '../../shared/errors';
import {
  formatCommandLine,
  formatEnvLines,
  parseCommandLine,
  parseEnvLines,
} from '../../shared/servers/command-line';
import type { ServerSpec } from '../../shared/servers/server-spec';
import type { LaunchDraft } from '../state/navigation';

/** The launch form, as typed. */
export interface LaunchFields {
  command: string;
  env: string;
  cwd: string;
  label: string;
}

export function fieldsOf(draft: LaunchDraft | undefined): LaunchFields {
  if (draft?.spec.kind !== 'stdio') return { command: '', env: '', cwd: '', label: '' };
  const { command, env, cwd = '' } = draft.spec;
  return { command: formatCommandLine(command), env: formatEnvLines(env), cwd, label: draft.label };
}

export function specOf(fields: LaunchFields): ServerSpec {
  if (fields.command.trim() === '') throw new InputError('Enter the command that starts the server.');
  const { command, env } = parseCommandLine(fields.command);
  return {
    kind: 'stdio',
    command,
    env: { ...parseEnvLines(fields.env), ...env },
    cwd: fields.cwd.trim() || undefined,
  };
}
