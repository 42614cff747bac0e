// The overview's figures in words, the same in the window and the terminal.
import { countOf, formatCount } from '../text/format';
import { shortTokens } from '../tokens/estimate';
import type { Definitions } from './definitions';
import {
  OWN_HOST,
  type AtModel,
  type OverviewHost,
  type OverviewServer,
  type OverviewTool,
} from './overview';
import type { Ranked } from './rank';
import { describeEvidence } from './unused';

/** `watched` is false for a server whose calls we would not have seen. */
export function resultsText({ model, unknown }: AtModel, watched: boolean): string {
  if (model.calls === 0) return watched || model.basis !== null ? 'no calls' : 'not watched';
  if (model.tokens === null) return 'unknown';
  return `${unknown.calls > 0 ? '≥' : ''}${shortTokens(model.tokens)} tokens`;
}

/** A tool's results, or why it has none. */
export function toolResultsText({ watched }: OverviewServer, tool: OverviewTool): string {
  return tool.model.calls === 0 && tool.definitions?.switched_off_tools
    ? 'switched off'
    : resultsText(tool, watched);
}

/** Null where no listing was seen. */
export function definitionsText({ definitions, declared_bytes }: Ranked): string | null {
  if (definitions) return `${shortTokens(definitions.tokens)} tokens`;
  return declared_bytes === null ? null : 'unknown';
}

/** `deferred`, `3 deferred, 2 off`, or nothing. */
export function definitionsNote(definitions: Definitions | null, tools: number): string {
  const { deferred_tools: deferred = 0, switched_off_tools: off = 0 } = definitions ?? {};
  const some = (count: number, state: string): string[] =>
    count === 0 ? [] : [count === tools ? state : `${formatCount(count)} ${state}`];
  return [...some(deferred, 'deferred'), ...some(off, 'off')].join(', ');
}

/** Replies that did not reach the model whole. Null if that is unknown. */
export function cutCount({ cuts }: AtModel): number | null {
  return cuts && cuts.cut + cuts.spilled + cuts.dropped;
}

export const FATE_WORDS = {
  whole: 'whole',
  cut: 'cut short',
  spilled: 'saved to a file',
  dropped: 'dropped',
};

/** `2 cut short, 1 saved to a file`. */
export function cutsText({ cuts }: AtModel): string {
  return (['cut', 'spilled', 'dropped'] as const)
    .flatMap((fate) => (cuts?.[fate] ? `${formatCount(cuts[fate])} ${FATE_WORDS[fate]}` : []))
    .join(', ');
}

/** Why a server's figure leaves calls out, in a host that has a rule. */
export function unknownText({ unknown }: AtModel): string {
  return `${countOf(unknown.calls, 'reply', 'replies')} recorded without a whole body, so unknown at the model`;
}

/** `14 of 22`, or `unknown`. Tools that are already off are in neither number. */
export function unusedText({ unused }: OverviewServer): string {
  return unused ? `${formatCount(unused.tools.length)} of ${formatCount(unused.of)}` : 'unknown';
}

/** What a host's figures rest on. */
export function basisText({ host, model, evidence, rule, seen_version, sampled }: OverviewHost): string {
  if (host === OWN_HOST) return 'Fetched by Weighbridge itself, so no model got any of it.';
  const samples = sampled ? ' Tokens are sampled.' : '';
  const observed = `Observed in its transcripts of ${describeEvidence(evidence)}`;
  if (model.basis === 'transcript') return `${observed}.${samples}`;
  if (!rule) return 'What this host gives its model is unknown, so its servers are ranked by the wire.';
  const source =
    rule.basis === 'measured'
      ? `a rule measured on ${rule.version}`
      : 'a documented rule, not a measured one';
  const seen = seen_version === null ? '' : `; version ${seen_version} seen on the wire`;
  const lead = model.basis === 'mixed' ? `${observed}. Calls that they lack are predicted` : 'Predicted';
  return `${lead} by ${source}${seen}.${samples}`;
}
