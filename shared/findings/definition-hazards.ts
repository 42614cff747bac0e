import { groupBy, groupsOf } from '../collections';
import type { Host } from '../hosts/hosts';
import { isTooRichToParse } from '../json/outline';
import { HEADER_MARK, headerMarkFault } from '../protocol/header-marks';
import { faultsOfPage, faultsOfTool, type FieldFault } from '../protocol/listing-faults';
import { parseBody, skimFrame } from '../protocol/messages';
import { isObject, isTool, type JsonObject } from '../protocol/tool';
import { clip, countOf, formatList } from '../text/format';
import { hazard, type SessionFinding } from './session-findings';

/** What the specification recommends. */
const LEGAL_NAME = /^[\w.-]{1,128}$/;
const MAX_DETAIL_LENGTH = 80;

type Fault = Pick<SessionFinding, 'severity' | 'text' | 'advice'> & Partial<SessionFinding>;

function rejection(owner: string, { field, found, wanted, isOptional }: FieldFault): Fault {
  const isPhpObject = found === '[]' && wanted === 'an object';
  const subject = field ? `${owner} ${field}` : 'An entry in the list';
  return {
    severity: 'failure',
    text: `${subject} is ${found}, and must be ${isPhpObject ? '{}' : wanted}. The TypeScript SDK rejects the whole list for it.`,
    advice: isPhpObject
      ? 'Write {} for an empty object. In PHP, that is new stdClass().'
      : found === 'null' && isOptional
        ? 'Leave the field out when it has no value.'
        : `Send ${wanted} there.`,
  };
}

function nameFaults(name: string, seen: Set<string>): Fault[] {
  const faults = [
    seen.has(name) && {
      text: 'Its name is declared more than once, so a call is ambiguous.',
      advice: 'Register it once, or give each a name of its own.',
    },
    !LEGAL_NAME.test(name) && {
      text: 'Its name is not 1 to 128 letters, digits, dots, hyphens and underscores.',
      advice: 'Rename it, and put the readable name in "title".',
    },
  ];
  seen.add(name);
  return faults.flatMap((fault) => (fault ? { ...fault, severity: 'warning' } : []));
}

function headerFaults(schema: unknown): Fault[] {
  const fault = headerMarkFault(schema);
  if (!fault) return [];
  const text = `An ${HEADER_MARK} in it ${fault}. Modern HTTP clients drop the tool.`;
  return [{ severity: 'failure', text, advice: 'Correct the mark, or remove it.' }];
}

function hostRefusals(schema: JsonObject, hosts: readonly Host[]): Fault[] {
  const all = hosts.flatMap((host) => (host.refusesSchemas ?? []).map((refusal) => ({ host, refusal })));
  return [...groupBy(all, ({ refusal }) => refusal)].flatMap(([refusal, group]) => {
    const place = refusal.find(schema);
    if (place === undefined) return [];
    return {
      kind: 'host-rejects-tool',
      severity: 'warning',
      text: `${refusal.what}, which ${formatList(group.map(({ host }) => host.name))} is reported to reject.`,
      advice: refusal.advice,
      hosts: group.map(({ host }) => host.id),
      detail: clip(place, MAX_DETAIL_LENGTH),
    };
  });
}

/** The faults in the pages of one listing. Tools with the same fault share a finding. */
export function definitionHazards(
  pages: { row: number; bytes: Uint8Array }[],
  hosts: readonly Host[],
): SessionFinding[] {
  const seen = new Set<string>();
  function faultsOf(tool: unknown, isModern: boolean): Fault[] {
    const fields = faultsOfTool(tool, isModern);
    if (!isTool(tool)) return [rejection('An entry’s', fields[0]!)];
    const schema = isObject(tool.inputSchema) ? tool.inputSchema : {};
    return [
      ...fields.map((fault) => rejection('Its', fault)),
      ...headerFaults(schema),
      ...nameFaults(tool.name, seen),
      ...hostRefusals(schema, hosts),
    ].map((fault) => ({ ...fault, tool: tool.name }));
  }
  const found = pages.flatMap(({ row, bytes }) => {
    const [reply, ...others] = isTooRichToParse(bytes) ? [] : skimFrame(bytes);
    if (!reply || others.length > 0) return [];
    const result = parseBody(reply);
    const tools: unknown[] = Array.isArray(result.tools) ? result.tools : [];
    return [
      ...faultsOfPage(result).map((fault) => rejection('The list’s', fault)),
      ...tools.flatMap((tool) => faultsOf(tool, 'resultType' in result)),
    ].map((fault) => hazard({ kind: 'invalid-tool', row, ...fault }));
  });
  return groupsOf(found, ({ text }) => text).map(([first, ...rest]) => {
    const others = ` The same goes for ${countOf(rest.length, 'more entry', 'more entries')}.`;
    return { ...first!, count: rest.length + 1, text: first!.text + (rest.length > 0 ? others : '') };
  });
}
