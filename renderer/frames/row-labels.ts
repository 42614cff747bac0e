import type { Row, RowTag } from '../../shared/measure/views';
import type { Tone } from '../../shared/views/parts';

/** The tags that earn a badge, each with what it means. */
export const TAG_NOTES: Partial<Record<RowTag, string>> = {
  cancelled: 'The call was cancelled, so the model never saw a result.',
  unanswered: 'No reply has been seen.',
  late: 'This came after the call was cancelled, and is not counted as delivered.',
  orphan: 'No request with this id was waiting.',
  'input-required': 'The server asks for more input. This round counts as overhead.',
  task: "Part of a task. Only the task's result counts as delivered.",
  batch: 'One element of a batch, measured by its own span.',
  masked: 'Secrets are masked in the recording, at the same length. The forwarded bytes were not changed.',
  cut: 'Too large to store whole: its head and tail are kept, and its size is exact.',
  'broken-json': 'This line looks like JSON but does not parse.',
  'id-type-changed': "The reply's id has another type than the request's, which some hosts reject.",
  'not-utf8': 'It holds bytes that are not UTF-8, shown here as �. The recording has the true bytes.',
  inferred: 'Linked to its earlier round by name and arguments, since it has no state.',
};

export function toneOf({ tags }: Row): Tone {
  if (tags.includes('error') || tags.includes('broken-json')) return 'failure';
  if (tags.includes('delivered')) return 'delivered';
  return tags.includes('declared') ? 'declared' : 'neutral';
}

/** `tools/call` and its tool for a request; `result` and what it answers for a reply. */
export function titleOf(row: Row): { verb: string; subject: string } {
  if (row.kind === 'stray') return { verb: 'stray output', subject: '' };
  if (row.kind === 'request' || row.kind === 'notification')
    return { verb: row.method ?? '', subject: row.tool ?? '' };
  // An older server does not know discovery, which is no fault.
  if (row.kind === 'error' && row.method === 'server/discover')
    return { verb: 'declined', subject: row.method };
  return { verb: row.tags.includes('error') ? 'error' : row.kind, subject: row.tool ?? row.method ?? '' };
}
