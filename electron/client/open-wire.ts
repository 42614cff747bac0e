import type { ServerSpec } from '../../shared/servers/server-spec';
import type { RelayOptions } from '../proxy/stdio-relay';
import { openStdioWire } from './stdio-wire';
import type { Wire } from './wire';

/** Starts one recorded life of a server. A server that cannot start shows in the wire's `ended`. */
export function openWire(spec: ServerSpec, options: RelayOptions): Wire {
  return openStdioWire(spec, options);
}
