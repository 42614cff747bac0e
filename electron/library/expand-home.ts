import { homedir } from 'node:os';
import type { ServerSpec } from '../../shared/servers/server-spec';

const expand = (text: string): string => text.replace(/^~(?=$|[/\\])/, () => homedir());

/** Fills in each leading `~`, for a server that was typed where there is no shell to do it. */
export function expandHome(spec: ServerSpec): ServerSpec {
  if (spec.kind !== 'stdio') return spec;
  return {
    ...spec,
    command: spec.command.map(expand),
    env: Object.fromEntries(Object.entries(spec.env).map(([name, value]) => [name, expand(value)])),
    cwd: spec.cwd ? expand(spec.cwd) : undefined,
  };
}
