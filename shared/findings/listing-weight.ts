// What makes a tool list large: its heaviest definitions, and what they repeat.
import { TOOL_PARTS, type ListingAnatomy, type ToolParts } from '../anatomy/listing-anatomy';
import { REPEAT_TITLES, type ListingRepeat } from '../anatomy/listing-repeats';
import { clip, countOf, formatBytes, formatRatio } from '../text/format';
import { hazard, type SessionFinding } from './session-findings';

const HEAVY = { bytes: 2000, timesMedian: 3, most: 3 };
const REPEATED = { bytes: 300, share: 0.05 };
const QUOTE_LENGTH = 80;

const ADVICE_BY_PART: Record<keyof ToolParts, string> = {
  description:
    'Keep what tells it from the other tools. Move examples and long guidance into a resource or its errors.',
  inputSchema: 'Drop parameters that models seldom need, shorten their descriptions, or split the tool.',
  outputSchema: 'No measured host gives this part to its model, so shorten it only to lighten the wire.',
  rest: 'No measured host gives this part to its model. Link to icons instead of embedding them.',
};

/** No measured host gives a model a tool's metadata, and annotations are meant to be repeated. */
const ADVICE_BY_REPEAT: Partial<Record<ListingRepeat['kind'], string>> = {
  sentence: 'Say it once in the server’s instructions, or only in the tools where it matters most.',
  'parameter-description': 'Shorten it, since each word counts once for every tool.',
  subschema: 'Tools cannot share a definition. Shorten it, drop it where it is unused, or merge the tools.',
  'schema-line': 'Leave it out if the schemas also hold as JSON Schema 2020-12, which is the default.',
};

const percent = (part: number, whole: number): string => `${Math.round((100 * part) / whole)}%`;

export function heavyDefinitions({ tools, bytes }: ListingAnatomy, row: number): SessionFinding[] {
  const median = tools[Math.floor(tools.length / 2)]!.bytes;
  return tools
    .filter((tool) => tool.bytes >= Math.max(HEAVY.bytes, HEAVY.timesMedian * median))
    .slice(0, HEAVY.most)
    .map((tool) => {
      const part = TOOL_PARTS.reduce((a, b) => (tool[b.key] > tool[a.key] ? b : a));
      return hazard({
        kind: 'heavy-definition',
        severity: 'saving',
        tool: tool.name,
        text:
          `Its definition takes ${formatBytes(tool.bytes)}: ${percent(tool.bytes, bytes)} of the list, and ` +
          `${formatRatio(tool.bytes / median)} the median of ${countOf(tools.length, 'tool')}. ` +
          `The largest part is ${part.key === 'rest' ? 'metadata' : `the ${part.title}`}, at ${formatBytes(tool[part.key])}.`,
        advice: ADVICE_BY_PART[part.key],
        row,
      });
    });
}

export function repeatedDefinitions({ repeats, bytes }: ListingAnatomy, row: number): SessionFinding[] {
  const counted = repeats.filter(({ kind }) => ADVICE_BY_REPEAT[kind]);
  const repeated = counted.reduce((sum, { repeatedBytes }) => sum + repeatedBytes, 0);
  const [costliest] = counted;
  if (!costliest || repeated < Math.max(REPEATED.bytes, REPEATED.share * bytes)) return [];
  const finding = hazard({
    kind: 'repeated-definition',
    severity: 'saving',
    text:
      `Repeats that you can shorten take ${formatBytes(repeated)} beyond their first copies, ${percent(repeated, bytes)} of the list. ` +
      `The costliest is a ${REPEAT_TITLES[costliest.kind].toLowerCase()} in ${countOf(costliest.tools, 'tool')}.`,
    advice: ADVICE_BY_REPEAT[costliest.kind],
    detail: clip(costliest.text, QUOTE_LENGTH),
    count: counted.length,
    row,
  });
  return [finding];
}
