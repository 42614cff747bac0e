import { expect, test } from 'vitest';
import { failedCalls } from './call-failure';
import { answer, call, cancel, push, refuse, text, transcript } from './transcript.test-support';

const raise = (id, words = 'Bad') => answer(id, { ...text(words), isError: true });
const textsOf = ({ lines }) => lines.map((line) => line.text);

function failures(lines, state = 'ended') {
  const { fold, read } = transcript(lines);
  const readMessage = (row) => read(fold.rows.location(row).offset, fold.rows.location(row).stored);
  return failedCalls({ fold, readMessage, report: () => fold.report(state) }, 10).map(
    ({ failure }) => failure,
  );
}

test('a call has the lines of its own time, and none from before it or from the next call', () => {
  const log = push('notifications/message', { level: 'error', data: { row: 7 } });
  const lines = ['! ready\n', call(1, 'a'), '! during\n', log, raise(1), '! just after\n'];
  const [failure, ...rest] = failures([...lines, call(2, 'b'), '! next\n', answer(2, text('ok'))]);
  expect(rest).toEqual([]);
  expect(failure).toMatchObject({ kind: 'tool-error', error: 'Bad', overlapping: 0, truncated: false });
  expect(textsOf(failure)).toEqual(['during', '{"row":7}', 'just after']);
});

test('another call counts as overlapping only if it was open when a line came', () => {
  const ok = answer(2, text('ok'));
  expect(failures([call(1, 'a'), call(2, 'b'), '! whose\n', ok, refuse(1)])[0].overlapping).toBe(1);
  expect(failures([call(1, 'a'), call(2, 'b'), ok, '! mine\n', refuse(1)])[0].overlapping).toBe(0);
});

test('a cancellation is not called a time-out, and an open call has not failed', () => {
  expect(failures([call(1, 'a'), cancel(1)])).toMatchObject([{ kind: 'cancelled' }]);
  expect(failures([call(1, 'a')], 'live')).toEqual([]);
});

test('a long error and a flood of lines are cut', () => {
  const flood = `! ${'noise\n'.repeat(5000)}${'x'.repeat(9000)}\n`;
  const [failure] = failures([call(1, 'a'), flood, raise(1, 'e'.repeat(100_000))]);
  expect([failure.error.length, failure.lines.length, failure.truncated]).toEqual([2000, 40, true]);
  expect(textsOf(failure).at(-1)).toHaveLength(500);
});
