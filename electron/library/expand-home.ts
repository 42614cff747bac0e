import type { ServerSpec } from '../../shared/servers/server-spec';
import { expandTilde } from '../paths';

/** Fills in each leading `~`, for a server that was typed where there is no shell to do it. */
export function expandHome(spec: ServerSpec): ServerSpec {
  if (spec.kind !== 'stdio') return spec;
  return {
    ...spec,
    command: spec.command.map(expandTilde),
    env: Object.fromEntries(Object.entries(spec.env).map(([name, value]) => [name, expandTilde(value)])),
    cwd: spec.cwd ? expandTilde(spec.cwd) : undefined,
  };
}
