import type { ListingRule } from './listing-rule';
import type { HostRule } from './rule';
import type { SchemaRefusal } from './schema-refusals';

/** How much of one text a host gives its model whole. */
export interface ResultLimit {
  /** A character is taken as one byte. */
  bytes: number;
  /** In the host's own unit. */
  stated: string;
}

export interface HostProfile {
  id: string;
  name: string;
  /** Matches the `clientInfo.name` that it sends. */
  client: RegExp;
  /** Absent if nothing is known of what it does to a result. */
  rule?: HostRule;
  /** Measured on the version that `rule` names. Absent if nothing is known of what it does to a listing. */
  listing?: ListingRule;
  /** The member of a call's `_meta` that has the id by which its transcript knows the call. */
  callIdKey?: string;
  toolLimit?: number;
  refusesSchemas?: readonly SchemaRefusal[];
  /** It kills a server so soon after asking it to stop that a recording may get no seal. */
  killsAtOnce?: boolean;
}
