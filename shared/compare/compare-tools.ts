import { editionOf, FLAG_RULES } from '../flags/flag';
import { outline, sourceOf, utf8 } from '../json/outline';
import { canonicalJson, indentJson } from '../json/reformat';
import type { FlagChange, ServerComparison, ToolChange } from './comparison';
import type { SideServer, SideTool } from './side';

/** Each top-level field as canonical JSON. */
function fieldsOf(tool: SideTool | undefined): Map<string, string> {
  if (!tool) return new Map();
  const bytes = utf8(tool.definitionJson);
  const members = outline(bytes, 1).members ?? [];
  return new Map(members.map(({ key, value }) => [key, canonicalJson(sourceOf(bytes, value))]));
}

function shown(field: string, json: string | undefined): string | null {
  if (json === undefined) return null;
  return field === 'description' && json.startsWith('"') ? (JSON.parse(json) as string) : indentJson(json);
}

function changedFields(a: SideTool | undefined, b: SideTool | undefined): ToolChange['fields'] {
  if (a?.definitionJson === b?.definitionJson) return [];
  const [before, after] = [fieldsOf(a), fieldsOf(b)];
  return [...new Set(['description', ...after.keys(), ...before.keys()])]
    .filter((field) => field !== 'name' && before.get(field) !== after.get(field))
    .map((field) => ({ field, a: shown(field, before.get(field)), b: shown(field, after.get(field)) }));
}

/** Takes away one of `flags` for each of `others` that has the same key. */
function subtract(
  flags: FlagChange[],
  others: FlagChange[],
  keyOf: (flag: FlagChange) => string,
): FlagChange[] {
  const counts = new Map<string, number>();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return flags.filter((flag) => {
    const left = counts.get(keyOf(flag)) ?? 0;
    counts.set(keyOf(flag), left - 1);
    return left <= 0;
  });
}

/** A flag that was only reworded, in the same place, is not new. */
function newFlags(flags: FlagChange[] = [], others: FlagChange[] = []): FlagChange[] {
  const place = ({ flag, where }: FlagChange): string => `${flag} ${where}`;
  const wording = (flag: FlagChange): string => `${place(flag)} ${flag.text}`;
  return subtract(subtract(flags, others, wording), subtract(others, flags, wording), place);
}

export function compareTools(inA: SideTool[], inB: SideTool[]): NonNullable<ServerComparison['tools']> {
  const before = new Map(inA.map((tool) => [tool.name, tool]));
  const after = new Map(inB.map((tool) => [tool.name, tool]));
  const changes: ToolChange[] = [];
  let unchanged = 0;
  for (const name of new Set([...after.keys(), ...before.keys()])) {
    const [a, b] = [before.get(name), after.get(name)];
    const fields = changedFields(a, b);
    if (a && b && fields.length === 0) {
      unchanged++;
      continue;
    }
    changes.push({
      name,
      change: !a ? 'added' : !b ? 'removed' : 'changed',
      bytes: { a: a?.bytes ?? null, b: b?.bytes ?? null },
      fields,
      flags_gained: newFlags(b?.flags, a?.flags),
      flags_lost: newFlags(a?.flags, b?.flags),
    });
  }
  const order = ['added', 'removed', 'changed'];
  return { changes: changes.sort((x, y) => order.indexOf(x.change) - order.indexOf(y.change)), unchanged };
}

/** A baseline holds its instructions' flags but not their text, so only kinds that both sides knew can differ. */
export function compareInstructions(a: SideServer, b: SideServer): ServerComparison['instructions'] {
  const edition = Math.min(a.flagRules ?? FLAG_RULES, b.flagRules ?? FLAG_RULES);
  const [before, after] = [a, b].map(({ instructionFlags }) =>
    instructionFlags?.filter(({ flag }) => editionOf(flag) <= edition),
  );
  return before && after && { flags_gained: newFlags(after, before), flags_lost: newFlags(before, after) };
}
