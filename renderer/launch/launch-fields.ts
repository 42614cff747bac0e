import { InputError } from '../../shared/errors';
import {
  formatCommandLine,
  formatEnvLines,
  parseCommandLine,
  parseEnvLines,
} from '../../shared/servers/command-line';
import { formatHeaderLines, parseHeaderLines } from '../../shared/servers/header-lines';
import { refuseInstaller } from '../../shared/servers/paste/installers';
import { isPlainCommand, plainUrl } from '../../shared/servers/paste/pieces';
import type { ServerSpec } from '../../shared/servers/server-spec';
import type { LaunchDraft } from '../state/navigation';

/** The launch form, as typed. `command` may also hold a URL or a piece of a README or of a host's config. */
export interface LaunchFields {
  command: string;
  env: string;
  headers: string;
  cwd: string;
  label: string;
}

const BLANK: LaunchFields = { command: '', env: '', headers: '', cwd: '', label: '' };

export function kindOf({ command }: LaunchFields): 'url' | 'snippet' | 'command' {
  if (plainUrl(command) !== undefined) return 'url';
  return isPlainCommand(command) ? 'command' : 'snippet';
}

export function fieldsOf(draft: LaunchDraft | undefined): LaunchFields {
  if (!draft || draft.spec.kind === 'demo') return BLANK;
  const { spec, label } = draft;
  if (spec.kind === 'http')
    return { ...BLANK, label, command: spec.url, headers: formatHeaderLines(spec.headers) };
  return {
    ...BLANK,
    label,
    command: formatCommandLine(spec.command),
    env: formatEnvLines(spec.env),
    cwd: spec.cwd ?? '',
  };
}

export function specOf(fields: LaunchFields): ServerSpec {
  if (fields.command.trim() === '')
    throw new InputError('Enter the command that starts the server, or its URL.');
  const url = plainUrl(fields.command);
  if (url !== undefined) return { kind: 'http', url, headers: parseHeaderLines(fields.headers) };
  const { command, env } = parseCommandLine(fields.command);
  refuseInstaller(command);
  return {
    kind: 'stdio',
    command,
    env: { ...parseEnvLines(fields.env), ...env },
    cwd: fields.cwd.trim() || undefined,
  };
}
