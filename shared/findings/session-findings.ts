import type { HostId } from '../hosts/hosts';
import type { ModelSaving } from './model-savings';
import type { ResultFindingKind } from './result-findings';

/** What a model does not get. These come first in a list, in this order. */
const MODEL_KINDS = [
  'model-gets-nothing',
  'host-result-limit',
  'halves-differ',
  'description-cut',
  'instructions-cut',
] as const;

type FindingKind =
  | ResultFindingKind
  | 'repeated-call'
  | (typeof MODEL_KINDS)[number]
  | 'host-tool-limit'
  | 'sdk-frame-limit'
  | 'stray-output'
  | 'output-schema'
  | 'invalid-tool'
  | 'host-rejects-tool'
  | 'heavy-definition'
  | 'repeated-definition';

/** A `failure` is something that the official TypeScript SDK's client refuses. */
const SEVERITIES = ['failure', 'warning', 'saving'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface SessionFinding {
  kind: FindingKind;
  severity: Severity;
  tool: string | null;
  /** Quotes no result. */
  text: string;
  /** What to change. Quotes no result. */
  advice: string | null;
  /** The hosts whose models miss something. */
  hosts: HostId[];
  /** May name a result's fields, so reports that are passed on leave it out. */
  detail: string | null;
  /** How many frames or definitions it stands for. */
  count: number;
  /** Null unless a smaller form was measured. Savings overlap, so they are never added up. */
  savedBytes: number | null;
  /** Predicted. A host is absent if its figure is unknown, or its model would lose data. */
  modelSavings: ModelSaving[];
  /** The frame that shows it best. */
  row: number;
}

export interface SessionFindings {
  /** In the order of `byUrgency`. `seq` is the number that lists give the frame. */
  findings: (SessionFinding & { seq: number })[];
  /** Of the successful results: how many there are, were read, and have no whole body. */
  results: number;
  examined: number;
  withoutBody: number;
  /** Sentences on what was left unchecked, and on how to read the savings. */
  notes: string[];
}

export const FINDING_TITLES: Record<FindingKind, string> = {
  'sent-twice': 'Sent twice',
  'pretty-printed': 'Pretty-printed',
  'dominant-field': 'One field',
  'repeated-call': 'Repeated call',
  'model-gets-nothing': 'Model gets nothing',
  'host-result-limit': 'Result cut',
  'halves-differ': 'Halves differ',
  'description-cut': 'Description cut',
  'instructions-cut': 'Instructions cut',
  'host-tool-limit': 'Host limit',
  'sdk-frame-limit': 'Too large',
  'stray-output': 'Stray output',
  'output-schema': 'Breaks schema',
  'invalid-tool': 'Invalid tool',
  'host-rejects-tool': 'Host rejects it',
  'heavy-definition': 'Heavy definition',
  'repeated-definition': 'Repeated in the list',
};

function isAboutModel({ kind }: SessionFinding): boolean {
  return MODEL_KINDS.some((known) => known === kind);
}

/** What a model does not get, then failures, warnings, and savings from the largest. */
export function byUrgency(a: SessionFinding, b: SessionFinding): number {
  const order: readonly string[] = [...MODEL_KINDS, ...SEVERITIES];
  const rank = (finding: SessionFinding): number =>
    order.indexOf(isAboutModel(finding) ? finding.kind : finding.severity);
  return rank(a) - rank(b) || (b.savedBytes ?? 0) - (a.savedBytes ?? 0);
}

export function hazard(
  fields: Pick<SessionFinding, 'kind' | 'severity' | 'text' | 'row'> & Partial<SessionFinding>,
): SessionFinding {
  return {
    tool: null,
    advice: null,
    hosts: [],
    detail: null,
    count: 1,
    savedBytes: null,
    modelSavings: [],
    ...fields,
  };
}
