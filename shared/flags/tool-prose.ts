import { descriptionOf, isObject, type ToolDefinition } from '../protocol/tool';

export interface ToolProse {
  /** Each description by its path, the tool's own first. */
  texts: { where: string; text: string }[];
  /** The tool's name, and every key and string of its input schema. */
  ownNames: Set<string>;
}

const MAX_PATH = 400;

/** Walks with a stack of its own, since a schema may nest deeper than the call stack does. */
export function proseOf(tool: ToolDefinition): ToolProse {
  const texts = [{ where: 'description', text: descriptionOf(tool) }];
  const ownNames = new Set([tool.name]);
  const pending: [where: string, key: string, value: unknown][] = [['inputSchema', '', tool.inputSchema]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [where, key, value] = next;
    ownNames.add(key);
    if (typeof value === 'string') {
      if (key === 'description') texts.push({ where, text: value });
      else ownNames.add(value);
    } else if (isObject(value) || Array.isArray(value)) {
      const parent = where.length > MAX_PATH ? `…${where.slice(-MAX_PATH)}` : where;
      for (const [name, child] of Object.entries(value).reverse())
        pending.push([Array.isArray(value) ? `${parent}[${name}]` : `${parent}.${name}`, name, child]);
    }
  }
  return { texts, ownNames };
}
