import type { ToolDefinition } from '../protocol/tool';
import { findDirectives } from './directives';
import type { Flag, Mark } from './flag';
import { findHiddenText } from './hidden-text';
import { proseOf } from './tool-prose';

/** Keeps a hostile text from filling reports. It counts by kind, so that one kind cannot crowd out another. */
const MAX_OF_A_KIND = 50;

function flagsIn(prose: string, where: string, isOwn: (name: string) => boolean): Flag[] {
  const counts = new Map<string, number>();
  const marks: Mark[] = [];
  for (const found of [findHiddenText(prose), findDirectives(prose, isOwn)]) {
    for (const mark of found) {
      const count = counts.get(mark.flag) ?? 0;
      counts.set(mark.flag, count + 1);
      if (count < MAX_OF_A_KIND) marks.push(mark);
    }
  }
  return marks
    .sort((a, b) => a.index - b.index)
    .map(({ flag, text, index }) => ({ flag, where, text, index }));
}

/** The flags of a tool's description, then those of its parameters, in reading order. */
export function findFlags(tool: ToolDefinition): Flag[] {
  const { texts, ownNames } = proseOf(tool);
  return texts.flatMap(({ where, text }) => flagsIn(text, where, (name) => ownNames.has(name)));
}

export function findInstructionFlags(instructions: string): Flag[] {
  return flagsIn(instructions, 'instructions', () => false);
}
