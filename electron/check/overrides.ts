import type { Overrides } from '../../shared/check/check';
import { member, sizeOf, tryOutline, utf8 } from '../../shared/json/outline';
import type { ToolReport } from '../../shared/measure/report';
import type { ToolDefinition } from '../../shared/protocol/tool';

function overrideOf({ tools }: Overrides, name: string): string | undefined {
  return Object.hasOwn(tools, name) ? tools[name]!.description : undefined;
}

/** The tools as the model sees them. */
export function applyOverrides(tools: ToolDefinition[], overrides: Overrides): ToolDefinition[] {
  return tools.map((tool) => {
    const description = overrideOf(overrides, tool.name);
    return description === undefined ? tool : { ...tool, description };
  });
}

/** The listing's size if each description were replaced where it stands. */
export function bytesWithOverrides(
  declaredBytes: number,
  tools: Pick<ToolReport, 'name' | 'definitionJson'>[],
  overrides: Overrides,
): number {
  let bytes = declaredBytes;
  for (const { name, definitionJson } of tools) {
    const description = overrideOf(overrides, name);
    if (description === undefined || definitionJson === null) continue;
    const old = member(tryOutline(utf8(definitionJson), 1), 'description');
    bytes += utf8(JSON.stringify(description)).length + (old ? -sizeOf(old) : ',"description":'.length);
  }
  return bytes;
}
