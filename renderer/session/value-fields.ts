import { groupBy } from '../../shared/collections';
import type { ToolReport } from '../../shared/measure/report';
import { isObject } from '../../shared/protocol/tool';
import type { ProbeDraft } from '../../shared/replay/call-list';
import type { Need } from '../../shared/safety/probe-plan';

const MAX_OPTIONAL = 30;
const READS_FILE = /read.*file|file.?content/i;
const READS_FOLDER = /director|folder|tree/i;

/** One box to type in. */
export interface ValueField extends Need {
  /** The keys of the given values that it sets. */
  keys: string[];
  /** It holds for its tools only, in place of the value that the others get. */
  isException: boolean;
  /** What kind of path its tools' names ask for, where others take the other kind. */
  kind?: 'folder' | 'file';
  /** Why it wants typing in, if it does. */
  wants?: 'missing' | 'failed';
}

/**
 * A field for each need. One `path` cannot be both a folder and a file, so the tools that are named for
 * reading a file get a field of their own, as do those for which a value failed.
 */
export function valueFields(
  { needs, values, skipped }: Pick<ProbeDraft, 'needs' | 'values' | 'skipped'>,
  failed: ReadonlySet<string>,
  optional: ValueField[] = [],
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
    const ask = (tools: string[]): ValueField[] => {
      const ofFiles = tools.filter((tool) => READS_FILE.test(tool));
      const others = tools.filter((tool) => !ofFiles.includes(tool));
      if (
        !/path$/i.test(need.name) ||
        ofFiles.length === 0 ||
        !others.some((tool) => READS_FOLDER.test(tool))
      )
        return [field(tools, false, 'missing')];
      return [
        { ...field(others, false, 'missing'), kind: 'folder' },
        { ...field(ofFiles, true, 'missing'), kind: 'file' },
      ];
    };
    const split = (tools: string[], isException: boolean): ValueField[] => {
      if (tools.length === 0) return [];
      if (!isException && missing.has(need.name)) return ask(tools);
      const bad = tools.filter((tool) => failed.has(tool));
      const good = tools.filter((tool) => !failed.has(tool));
      if (bad.length === 0) return [field(tools, isException)];
      if (good.length === 0) return [field(tools, isException, 'failed')];
      return [field(good, isException), field(bad, true, 'failed')];
    };
    return [...split(shared, false), ...[...groups.values()].flatMap((tools) => split(tools, true))];
  });
  const needed = new Set(needs.map(({ name }) => name));
  fields.push(...optional.filter(({ name }) => !needed.has(name)).slice(0, MAX_OPTIONAL));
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

/** The optional arguments of the tools that a probe may call. Those that most tools share come first. */
export function optionalFields(tools: ToolReport[]): ValueField[] {
  const all = tools.flatMap(({ name: tool, definition, autoCall }) => {
    const schema = definition?.inputSchema;
    if (!autoCall.allowed || !isObject(schema) || !isObject(schema.properties)) return [];
    return Object.entries(schema.properties).map(([name, property]) => ({ tool, name, property }));
  });
  return Array.from(
    groupBy(all, ({ name }) => name),
    ([name, group]): ValueField => {
      const { description } = group.map(({ property }) => property).find(isObject) ?? {};
      return {
        name,
        type: 'string',
        description: typeof description === 'string' ? description : undefined,
        tools: group.map(({ tool }) => tool),
        keys: [`*.${name}`],
        isGuessed: true,
        isException: false,
      };
    },
  ).sort((a, b) => b.tools.length - a.tools.length);
}
