import { z } from 'zod';
import type { ConnectionView, ProxyView } from '../servers/connection-view';
import type { SavedServerView } from '../servers/remembered';
import { ServerSpecSchema, type ServerSpec } from '../servers/server-spec';
import { procedure } from './procedure';

const connection = z.string();
const name = z.string().min(1);

export const serverProcedures = {
  /** Returns as soon as the session's recording can be opened; a server that fails says so there. */
  launchServer: procedure({
    spec: ServerSpecSchema,
    label: name.optional(),
    /** Keep it in the sidebar, under its label, which is numbered if another launch has it. */
    save: z.boolean(),
    /** The saved server that was edited into this one. No other is ever overwritten. */
    replaces: name.optional(),
    /** The connection whose process this one replaces. It keeps its calls, and makes them again. */
    edits: connection.optional(),
  }).returns<ConnectionView>(),
  launchSavedServer: procedure({ name }).returns<ConnectionView>(),
  stopServer: procedure({ connection }).returns(),
  /** Closed ones included, so that they can be restarted. */
  listConnections: procedure({}).returns<ConnectionView[]>(),
  /** Resolves when the call has ended, however it did: the recording has the outcome. */
  callTool: procedure({ connection, tool: z.string(), argumentsJson: z.string() }).returns(),
  cancelCall: procedure({ connection, id: z.int() }).returns(),
  /** Cancels the call in flight and drops the rest of the batch. */
  cancelBatch: procedure({ connection }).returns(),
  listSavedServers: procedure({}).returns<SavedServerView[]>(),
  /** With its secrets, for the launch form. Those that were not kept are empty or masked. */
  getSavedServer: procedure({ name }).returns<ServerSpec>(),
  removeSavedServer: procedure({ name }).returns(),
};

export interface ServerEvents {
  connectionsChanged: ConnectionView[];
  savedServersChanged: SavedServerView[];
}

export const proxyProcedures = {
  /** Port 0 picks a free one. Returns once the session's recording can be opened. */
  startProxy: procedure({
    upstream: z.string(),
    port: z.int().min(0).max(65_535),
    label: z.string().min(1).optional(),
    bodies: z.boolean(),
  }).returns<ProxyView>(),
  stopProxy: procedure({ session: z.string() }).returns(),
  listProxies: procedure({}).returns<ProxyView[]>(),
};

export interface ProxyEvents {
  proxiesChanged: ProxyView[];
}
