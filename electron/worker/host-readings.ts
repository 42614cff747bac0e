// Puts what a host's model gets of a result, a definition, the listing or the instructions into a row's words.
import type { ModelListing, ModelTool } from '../../shared/hosts/predict-listing';
import type { KeptBlock, ModelResult } from '../../shared/hosts/predict-result';
import { isObject, type JsonObject } from '../../shared/protocol/tool';
import { countOf, formatBytes, formatCount } from '../../shared/text/format';
import type { ModelText, Verdict } from '../../shared/views/host-reading';
import { asRewritten, sharedRanges, type Range } from '../../shared/views/kept-ranges';

export interface Reading extends Verdict, Omit<ModelText, 'excerpt'> {
  text: string;
}

const ALL: Range[] = [{ start: 0, end: Number.MAX_SAFE_INTEGER }];
const TONES = { whole: 'neutral', cut: 'flag', spilled: 'flag', dropped: 'failure' } as const;
const NOTES: Partial<Record<KeptBlock['as'], string>> = {
  filed: 'gets the path of a file that holds this part',
  described: 'gets a line about this part',
};

/** `errorJson` is a JSON-RPC error as the window shows it. */
export function resultReading({ text, fate, why, kept }: ModelResult, errorJson?: string): Reading {
  const { blocks } = kept;
  const parts = blocks.map(({ as, length, ranges }) =>
    length === 0 && (as === 'attached' || as === 'json') ? ALL : ranges,
  );
  if (kept.structured) parts.push(kept.structured.ranges);
  if (errorJson) parts[0] = keptOfError(errorJson, parts[0]?.[0]?.end ?? 0, text);
  return { text, fate, why, tone: TONES[fate], kept: parts, notes: blocks.map(({ as }) => NOTES[as]) };
}

function keptOfError(json: string, messageEnd: number, text: string): Range[] {
  const { message, ...rest } = JSON.parse(json) as JsonObject;
  const others = Object.entries(rest).filter(([, value]) => text.includes(JSON.stringify(value)));
  return sharedRanges(json, { ...Object.fromEntries(others), message: String(message).slice(0, messageEnd) });
}

function toolVerdict({ sent, descriptionCutAt, losesParameterDescriptions }: ModelTool): Verdict {
  if (sent === 'off') return { fate: 'off', why: 'switched off in your config', tone: 'neutral' };
  const losses = [
    descriptionCutAt !== null && `description cut at ${countOf(descriptionCutAt, 'character')}`,
    losesParameterDescriptions && 'parameters lose their descriptions',
  ].filter(Boolean);
  const [fate, when] =
    sent === 'deferred' ? ['deferred', 'sent once searched for'] : ['up front', 'sent with every request'];
  return losses.length > 0
    ? { fate: `${fate}, cut`, why: losses.join('; '), tone: 'flag' }
    : { fate, why: when, tone: 'neutral' };
}

export function toolReading(listing: ModelListing, name: string, definitionJson: string): Reading | null {
  const tool = listing.tools.find((each) => each.name === name);
  if (!tool) return null;
  if (tool.sent === 'off') return { ...toolVerdict(tool), text: '', kept: [[]] };
  // Each model's API has its own wrapping, and its own name for the schema.
  const outer = JSON.parse(tool.json) as JsonObject;
  const sent = isObject(outer.function) ? outer.function : outer;
  const own = { name, description: sent.description, inputSchema: Object.values(sent).find(isObject) };
  return { ...toolVerdict(tool), text: tool.json, kept: [sharedRanges(asRewritten(definitionJson), own)] };
}

export function listingReading({ tools, upFront, loaded }: ModelListing): Reading {
  const rows = tools.map((tool) => ({
    ...toolVerdict(tool),
    tool: tool.name,
    name: tool.nameAtModel,
    bytes: tool.bytes,
  }));
  const [sent, deferred, off] = ['up-front', 'deferred', 'off'].map(
    (how) => tools.filter((tool) => tool.sent === how).length,
  ) as [number, number, number];
  const cut = rows.filter(({ tone }) => tone === 'flag').length;
  const why = [
    cut > 0 && `${formatCount(cut)} cut`,
    sent > 0 && `${countOf(sent, 'tool')} in every request`,
    deferred > 0 && `${formatBytes(loaded.bytes)} once all are searched for`,
    off > 0 && `${formatCount(off)} switched off`,
  ];
  return {
    text: upFront.text,
    fate: deferred > 0 ? 'deferred' : sent > 0 ? 'up front' : 'off',
    why: why.filter(Boolean).join(', '),
    tone: cut > 0 ? 'flag' : 'neutral',
    kept: [],
    tools: rows,
  };
}

export function instructionsReading({ instructions }: ModelListing, own: string): Reading | null {
  if (!instructions) return null;
  const { fate, kept, keptUpFront } = instructions;
  const why =
    fate === 'dropped'
      ? 'not passed on by default'
      : keptUpFront < kept
        ? `only ${countOf(keptUpFront, 'character')} until a tool is searched for`
        : fate === 'cut'
          ? `the first ${countOf(kept, 'character')}`
          : 'sent with every request';
  return { text: own.slice(0, kept), fate, why, tone: TONES[fate], kept: [[{ start: 0, end: kept }]] };
}
