import { escapeInvisible } from '../json/escape-invisible';
import { indentJson } from '../json/reformat';
import type { Baseline } from './baseline';

/** A tool's keys lie in `servers[].tools[]`, five levels down. */
const TOOL_INDENT = '  '.repeat(5);

/** Indented JSON with a final line feed. Numbers in definitions keep their digits. */
export function serialiseBaseline(baseline: Baseline): string {
  const exact: string[] = [];
  const servers = baseline.servers.map((server) => ({
    ...server,
    tools: server.tools?.map(({ definitionJson, ...tool }) =>
      definitionJson === undefined ? tool : { ...tool, definition: exact.push(definitionJson) - 1 },
    ),
  }));
  // Only a tool's own key stands at this depth, and a real definition is never a number.
  const placeholder = new RegExp(`(\\n${TOOL_INDENT}"definition": )(\\d+)`, 'g');
  const json = JSON.stringify({ ...baseline, servers }, null, 2).replace(
    placeholder,
    (_match, key: string, index: string) =>
      key + indentJson(exact[Number(index)]!).replaceAll('\n', `\n${TOOL_INDENT}`),
  );
  return `${escapeInvisible(json)}\n`;
}
