import { z } from 'zod';
import { call } from './call';

/** An HTTP proxy that the window runs. */
export interface ProxyView {
  session: string;
  label: string;
  /** What to give the host. */
  localUrl: string;
  /** With secrets masked. */
  upstream: string;
}

export const proxyCalls = {
  /** Port 0 picks a free one. Returns once the session's recording can be opened. */
  startProxy: call({
    upstream: z.string(),
    port: z.int().min(0).max(65_535),
    label: z.string().min(1).optional(),
    bodies: z.boolean(),
  }).returns<ProxyView>(),
  stopProxy: call({ session: z.string() }).returns(),
  listProxies: call({}).returns<ProxyView[]>(),
};

export interface ProxyEvents {
  proxiesChanged: ProxyView[];
}
