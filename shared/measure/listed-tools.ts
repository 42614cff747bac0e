import { member, sizeOf, sourceOf, stringOf, tryOutline, type JsonNode } from '../json/outline';
import type { ToolDefinition } from '../protocol/tool';

export interface ListedTool {
  definition: ToolDefinition;
  json: string;
  /** Its own span in the listing. */
  bytes: number;
}

/** Nesting past the limit takes at least this much. */
const SMALLEST_TOO_DEEP_BYTES = 1024;

function hasUnopenedValue(node: JsonNode): boolean {
  if (node.type === 'array') return node.elements?.some(hasUnopenedValue) ?? true;
  return node.type === 'object' && (node.members?.some(({ value }) => hasUnopenedValue(value)) ?? true);
}

function readTool(reply: Uint8Array, node: JsonNode): ListedTool[] {
  const name = stringOf(reply, member(node, 'name'));
  if (name === undefined) return [];
  const json = sourceOf(reply, node);
  const bytes = sizeOf(node);
  // Such a value would overflow the stack of whatever walks it, so only its text is kept.
  const tooDeep = bytes > SMALLEST_TOO_DEEP_BYTES && hasUnopenedValue(tryOutline(reply, undefined, node)!);
  const definition = tooDeep
    ? { name, description: stringOf(reply, member(node, 'description')) }
    : (JSON.parse(json) as ToolDefinition);
  return [{ definition, json, bytes }];
}

/** The named tools in one `tools/list` reply; undefined if it has no list that can be read. */
export function readListedTools(reply: Uint8Array): ListedTool[] | undefined {
  const tools = member(member(tryOutline(reply, 4), 'result'), 'tools');
  return tools?.elements?.flatMap((node) => readTool(reply, node));
}
