import { resolve } from 'node:path';
import { maskText } from '../../shared/secrets/mask';
import { isSecretSetting } from '../../shared/secrets/values';
import { defaultLabel, isSamePlace, placeOf, type Place } from '../../shared/servers/label';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { keyedHash } from '../files/keyed-hash';
import { describeLaunch, launchLabel } from '../proxy/find-project';

/** Of the many variables that a server inherits, these can point it somewhere else. */
const CHOOSES_TARGET =
  /^PG|^KUBECONFIG$|(^|_)(UR[LI]|DSN|HOST|PORT|ENDPOINT|ENV|ENVIRONMENT|STAGE|PROFILE|REGION|CONTEXT|DB|DATABASE|PROJECT|ACCOUNT|TENANT)(_|$)/i;

type Values = Record<string, string | undefined>;

const sorted = (values: Values): [string, string | undefined][] =>
  Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));

/** A launch as text, the same in any order of its variables or headers. `shown` stands in for their values. */
export function launchText(
  spec: ServerSpec,
  shown = (_name: string, value: string): string => value,
): string {
  if (spec.kind === 'demo') return 'demo';
  const values = Object.entries(spec.kind === 'http' ? spec.headers : spec.env).map(
    ([name, value]): [string, string] => [
      spec.kind === 'http' ? name.toLowerCase() : name,
      shown(name, value),
    ],
  );
  const start = spec.kind === 'http' ? [spec.url] : [spec.command, spec.cwd ? resolve(spec.cwd) : null];
  return JSON.stringify([...start, sorted(Object.fromEntries(values))]);
}

/** Whom consent is given to. Secrets count too, since a key alone can choose between test and live data. */
export function serverIdentity(spec: ServerSpec, baseEnv: NodeJS.ProcessEnv = process.env): string {
  if (spec.kind !== 'stdio') return keyedHash(launchText(spec));
  const inherited = Object.entries(baseEnv).filter(
    ([name, value = '']) => CHOOSES_TARGET.test(name) || isSecretSetting(name, value),
  );
  const env = { ...(Object.fromEntries(inherited) as Record<string, string>), ...spec.env };
  return keyedHash(launchText({ ...spec, env, cwd: resolve(spec.cwd ?? '') }));
}

/** Whom calls are saved for. They outlast a renewed token, and are the same from any terminal. */
export function callsTarget(spec: ServerSpec): string {
  return keyedHash(
    launchText(spec, (name, value) =>
      isSecretSetting(name, value) ? '*' : maskText(value).replace(/\*+/g, '*'),
    ),
  );
}

export function labelOfSpec(spec: ServerSpec): string {
  return spec.kind === 'http' ? defaultLabel(spec) : launchLabel(spec);
}

/** For comparing: other flags, a new version or another checkout make no other server. */
export function isSameServer(a: ServerSpec, b: ServerSpec): boolean {
  const label = labelOfSpec(a);
  const place = (spec: ServerSpec): Place =>
    spec.kind === 'stdio'
      ? placeOf({ label, command: spec.command, cwd: resolve(spec.cwd ?? ''), ...describeLaunch(spec) })
      : {};
  return label === labelOfSpec(b) && isSamePlace(place(a), place(b)) !== false;
}
