import { formatBytes } from '../text/format';
import type { Finding, FlagChange, PairedCall, ServerComparison, ToolChange } from './comparison';
import { formatByteChange } from './format-growth';
import { describeGrowth } from './growth';

const FAILURES = {
  errored: 'it returns an error',
  unanswered: 'it got no answer',
  cancelled: 'it was cancelled',
};

/** `a, b and c`. */
export function listOf(items: string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)!}`;
}

export function callFinding({ tool, arguments_sha256, change, growth, b }: PairedCall): Finding | null {
  if (growth && growth.bytes !== 0) {
    const kind = growth.bytes > 0 ? 'call-grew' : 'call-shrank';
    return { kind, tool, arguments_sha256, text: describeGrowth(growth) };
  }
  if (change === 'now-fails' && b.outcome !== 'succeeded')
    return { kind: 'call-fails', tool, arguments_sha256, text: `now fails: ${FAILURES[b.outcome]}` };
  return change === 'now-succeeds'
    ? { kind: 'call-recovers', tool, arguments_sha256, text: 'now succeeds' }
    : null;
}

export function toolFinding({ name, change, bytes, fields, flags_gained }: ToolChange): Finding {
  const difference = (bytes.b ?? 0) - (bytes.a ?? 0);
  const flags = [...new Set(flags_gained.map(({ flag }) => flag))];
  const what =
    change === 'changed'
      ? `changed its ${listOf(fields.map(({ field }) => field))} (${difference === 0 ? 'same size' : formatByteChange(difference)})`
      : `was ${change} (${formatBytes(Math.abs(difference))})`;
  const flagged = flags.length > 0 ? `, and is flagged ${listOf(flags)}` : '';
  return { kind: `tool-${change}`, tool: name, text: what + flagged };
}

function instructionFindings(instructions: ServerComparison['instructions']): Finding[] {
  const phrase = (verb: string, flags: FlagChange[] = []): string[] =>
    flags.length > 0 ? [`${verb} ${listOf([...new Set(flags.map(({ flag }) => flag))])}`] : [];
  const changes = [
    ...phrase('gained', instructions?.flags_gained),
    ...phrase('lost', instructions?.flags_lost),
  ];
  if (changes.length === 0) return [];
  return [{ kind: 'instructions-flags', tool: null, text: `The instructions' flags: ${changes.join('; ')}` }];
}

/** New failures and growth, then the tools, then what got better. */
export function findingsOf({
  calls,
  tools,
  declared,
  instructions,
}: Pick<ServerComparison, 'calls' | 'tools' | 'declared' | 'instructions'>): Finding[] {
  const ofCalls = (calls?.paired ?? []).map(callFinding).filter((finding) => finding !== null);
  const isWorse = ({ kind }: Finding): boolean => kind === 'call-fails' || kind === 'call-grew';
  const ofTools = tools?.changes.map(toolFinding) ?? [];
  ofTools.push(...instructionFindings(instructions));
  if (!tools && declared && declared.bytes !== 0)
    ofTools.push({
      kind: 'declared-changed',
      tool: null,
      text: `The declared size ${describeGrowth(declared)}`,
    });
  return [...ofCalls.filter(isWorse), ...ofTools, ...ofCalls.filter((finding) => !isWorse(finding))];
}
