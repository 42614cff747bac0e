// What an edit changed for each host's model, in figures and in words.
import type { ResultFate } from '../hosts/predict-result';
import { countOf } from '../text/format';
import { formatTokens, sumTokens, shortTokens, type TokenEstimate } from '../tokens/estimate';

export interface Weight extends TokenEstimate {
  fate: ResultFate;
}

type BeforeAndNow<Value> = [before: Value, now: Value];

export interface HostChange {
  name: string;
  /** The paired results that differ on the wire. */
  results: BeforeAndNow<Weight>[];
  /** With the instructions, once all are loaded. */
  definitions: BeforeAndNow<TokenEstimate>;
}

interface ChangeWords {
  name: string;
  tokens: number;
  /** `−7.6k`. */
  figure: string;
  /** `now whole`, `still cut`, or nothing. */
  note: string;
  /** The model gets all of every changed result, so fewer tokens are no loss. */
  isWhole: boolean;
  basis: string;
}

/** A result that is still cut or spilled weighs much the same, and one that is now whole may weigh more. */
function fateNote(results: HostChange['results']): string {
  const notWhole = results.filter(([, now]) => now.fate !== 'whole');
  const newly = notWhole.find(([before, now]) => before.fate !== now.fate);
  if (newly) return `now ${newly[1].fate}`;
  if (notWhole[0]) return `still ${notWhole[0][1].fate}`;
  return results.some(([before]) => before.fate !== 'whole') ? 'now whole' : '';
}

export function describeHostChange({ name, results, definitions }: HostChange): ChangeWords {
  const total = (side: 0 | 1): TokenEstimate => sumTokens(results.map((pair) => pair[side]));
  const parts: [string, BeforeAndNow<TokenEstimate>][] = [
    [countOf(results.length, 'changed result'), [total(0), total(1)]],
    ['Definitions, once loaded', definitions],
  ];
  const shown = results.length > 0 ? parts : parts.slice(1);
  const tokens = shown.reduce((sum, [, [before, now]]) => sum + now.tokens - before.tokens, 0);
  return {
    name,
    tokens,
    figure: `${tokens === 0 ? '±' : tokens < 0 ? '−' : '+'}${shortTokens(Math.abs(tokens))}`,
    note: fateNote(results),
    isWhole: results.every(([, now]) => now.fate === 'whole'),
    basis: shown
      .map(([what, [before, now]]) => `${what}: ${formatTokens(before)} before, ${formatTokens(now)} now.`)
      .join(' '),
  };
}
