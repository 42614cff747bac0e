import { groupBy } from '../../shared/collections';
import type { ProbeDraft } from '../../shared/replay/call-list';
import type { Need } from '../../shared/safety/probe-plan';

/** One box to type in. */
export interface ValueField extends Need {
  /** The keys of the given values that it sets. */
  keys: string[];
  /** It holds for its tools only, in place of the value that the others get. */
  isException: boolean;
  /** Why it wants typing in, if it does. */
  wants?: 'missing' | 'failed';
}

/**
 * A field for each need. One `path` cannot be both a folder and a file, so where a value failed for some of its
 * tools, those get a field of their own.
 */
export function valueFields(
  { needs, values, skipped }: Pick<ProbeDraft, 'needs' | 'values' | 'skipped'>,
  failed: ReadonlySet<string>,
): ValueField[] {
  const missing = new Set(skipped.flatMap((entry) => entry.missing ?? []));
  const fields = needs.flatMap((need) => {
    const ownKey = (tool: string): string => `${tool}.${need.name}`;
    const groups = groupBy(need.tools, (tool) => values[ownKey(tool)] ?? '');
    if (!groups.has('')) groups.set('', []);
    const shared = groups.get('')!;
    groups.delete('');
    const field = (tools: string[], isException: boolean, wants?: ValueField['wants']): ValueField => ({
      ...need,
      tools,
      keys: isException ? tools.map(ownKey) : [need.name],
      isException,
      wants,
    });
    const split = (tools: string[], isException: boolean): ValueField[] => {
      if (tools.length === 0) return [];
      if (!isException && missing.has(need.name)) return [field(tools, false, 'missing')];
      const bad = tools.filter((tool) => failed.has(tool));
      const good = tools.filter((tool) => !failed.has(tool));
      if (bad.length === 0) return [field(tools, isException)];
      if (good.length === 0) return [field(tools, isException, 'failed')];
      return [field(good, isException), field(bad, true, 'failed')];
    };
    return [...split(shared, false), ...[...groups.values()].flatMap((tools) => split(tools, true))];
  });
  // A value that no need accounts for may still be sent, so it must be seen.
  const shown = new Set(fields.flatMap(({ keys }) => keys));
  const others = Object.keys(values).filter((key) => values[key] && !shown.has(key));
  return [
    ...fields,
    ...others.map((name): ValueField => ({
      name,
      type: 'string',
      tools: [],
      keys: [name],
      isGuessed: true,
      isException: false,
    })),
  ];
}
