import { groupsOf } from '../collections';
import { member, sourceOf, stringOf, tryOutline, type JsonNode } from '../json/outline';
import { firstValueByte } from '../protocol/facts';
import { HEADER_MARK, headerMarkFault } from '../protocol/header-marks';
import { countOf } from '../text/format';
import { hazard, type SessionFinding, type Severity } from './session-findings';

/** What the specification recommends. */
const LEGAL_NAME = /^[\w.-]{1,128}$/;
const REJECTED = 'The TypeScript SDK rejects the whole list for it.';

type Fault = [severity: Severity, text: string];

function schemaFaults(bytes: Uint8Array, tool: JsonNode): Fault[] {
  const schema = member(tool, 'inputSchema');
  if (!schema) return [['failure', `It has no inputSchema. ${REJECTED}`]];
  if (stringOf(bytes, member(schema, 'type')) === 'object') return [];
  return [['failure', `Its inputSchema is not a schema of type "object". ${REJECTED}`]];
}

function headerFaults(bytes: Uint8Array, tool: JsonNode): Fault[] {
  const schema = member(tool, 'inputSchema');
  const json = schema ? sourceOf(bytes, schema) : '';
  const fault = json.includes(HEADER_MARK) && headerMarkFault(JSON.parse(json));
  return fault ? [['failure', `An ${HEADER_MARK} in it ${fault}. Modern HTTP clients drop the tool.`]] : [];
}

function faultsOf(bytes: Uint8Array, tool: JsonNode, name: string | undefined, seen: Set<string>): Fault[] {
  if (name === undefined) return [['failure', `An entry in the list has no name. ${REJECTED}`]];
  const faults = [...schemaFaults(bytes, tool), ...headerFaults(bytes, tool)];
  const type = member(tool, 'description')?.type ?? 'string';
  if (type !== 'string')
    faults.push(['failure', `Its description is ${type === 'null' ? 'null' : 'not a string'}. ${REJECTED}`]);
  if (seen.has(name))
    faults.push(['warning', 'Its name is declared more than once, so a call is ambiguous.']);
  if (!LEGAL_NAME.test(name))
    faults.push(['warning', 'Its name is not 1 to 128 letters, digits, dots, hyphens and underscores.']);
  seen.add(name);
  return faults;
}

/** The faults in the pages of one listing. Tools with the same fault share a finding. */
export function definitionHazards(pages: { row: number; bytes: Uint8Array }[]): SessionFinding[] {
  const seen = new Set<string>();
  const found = pages.flatMap(({ row, bytes }) => {
    const root = tryOutline(bytes, 5, { start: firstValueByte(bytes), end: bytes.length });
    return (member(member(root, 'result'), 'tools')?.elements ?? []).flatMap((tool) => {
      const name = stringOf(bytes, member(tool, 'name'));
      return faultsOf(bytes, tool, name, seen).map(([severity, text]) =>
        hazard({ kind: 'invalid-tool', severity, text, row, tool: name ?? null }),
      );
    });
  });
  return groupsOf(found, ({ text }) => text).map(([first, ...rest]) => {
    const others = ` The same goes for ${countOf(rest.length, 'more entry', 'more entries')}.`;
    return { ...first!, count: rest.length + 1, text: first!.text + (rest.length > 0 ? others : '') };
  });
}
