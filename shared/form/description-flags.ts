import { findFlags } from '../flags/find-flags';
import type { Flag } from '../flags/flag';
import { proseOf } from '../flags/tool-prose';

/** The flags of a schema's descriptions, by their text: a `$ref` shows one far from where it was written. */
export function descriptionFlags(schemaJson: string, toolName: string): Map<string, Flag[]> {
  const tool = { name: toolName, inputSchema: JSON.parse(schemaJson) as unknown };
  const byPlace = new Map<string, Flag[]>();
  for (const flag of findFlags(tool)) byPlace.set(flag.where, [...(byPlace.get(flag.where) ?? []), flag]);
  return new Map(proseOf(tool).texts.map(({ where, text }) => [text, byPlace.get(where) ?? []]));
}
