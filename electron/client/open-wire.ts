import type { ServerSpec } from '../../shared/servers/server-spec';
import type { RelayOptions } from '../proxy/stdio-relay';
import { openHttpWire } from './http/http-wire';
import { openStdioWire } from './stdio-wire';
import type { Wire } from './wire';

/** Starts one recorded life of a server. A server that cannot start shows in the wire's `ended`. */
export function openWire(spec: ServerSpec, options: RelayOptions): Wire {
  return spec.kind === 'http' ? openHttpWire(spec, options) : openStdioWire(spec, options);
}
