import type { SessionDigest } from './digest';
import { projectOf, type Group } from './group-sessions';
import type { AtModel } from './overview';

/** What a model got of one reply. Null where the host has no rule, or the reply's body was not kept. */
export type Given = {
  bytes: number;
  tokens: number;
  sampled: boolean;
  fate: 'whole' | 'cut' | 'spilled' | 'dropped';
} | null;

export type Basis = AtModel['model']['basis'];

/** One call that a host made and had answered. Every figure at the model is a sum over a list of these. */
export interface ModelCall {
  host: string;
  server: string;
  /** The id of the server's entry in the host's config, if it has one. */
  entry: string | null;
  tool: string;
  project: string | null;
  /** Milliseconds since 1970. */
  at: number;
  error: boolean;
  given: Given;
  basis: 'rule' | 'transcript';
  /** Where its host's transcript has it. */
  observed: { conversation: string; call: string } | null;
  /** Where its reply is recorded, and its size there. */
  wire: { session: string; row: number; bytes: number } | null;
}

/** A recorded session's calls, with nothing predicted yet. */
export function recordedModelCalls(group: Group, digest: SessionDigest): ModelCall[] {
  const { host, server, entry } = group;
  const { id, replies } = digest;
  return replies.map(({ tool, at, row, bytes, error }) => ({
    host,
    server,
    entry: entry?.id ?? null,
    tool,
    project: projectOf(group, digest),
    at,
    error,
    given: null,
    basis: 'rule',
    observed: null,
    wire: { session: id, row, bytes },
  }));
}

/**
 * `limit` is the host's, in bytes. Having no calls means that the model got nothing only if calls would have
 * been seen and weighed, and `covered` says by what.
 */
export function sumAtModel(calls: ModelCall[], limit: number, covered: Basis): AtModel {
  const sum = { bytes: 0, tokens: 0 };
  const cuts = { cut: 0, spilled: 0, dropped: 0 };
  const unknown = { calls: 0, capped_bytes: 0 };
  const bases = new Set<ModelCall['basis']>();
  let [errors, sampled] = [0, false];
  for (const { given, error, basis, wire } of calls) {
    if (error) errors++;
    if (!given) {
      unknown.calls++;
      unknown.capped_bytes += Math.min(wire?.bytes ?? 0, limit);
      continue;
    }
    sum.bytes += given.bytes;
    sum.tokens += given.tokens;
    sampled ||= given.sampled;
    bases.add(basis);
    if (given.fate !== 'whole') cuts[given.fate]++;
  }
  const [basis = calls.length === 0 ? covered : null, second] = bases;
  const known = basis !== null;
  return {
    model: known
      ? { calls: calls.length, ...sum, basis: second ? 'mixed' : basis }
      : { calls: calls.length, bytes: null, tokens: null, basis: null },
    cuts: known ? cuts : null,
    errors,
    sampled,
    unknown,
  };
}
