import { expect, test } from 'vitest';
import { buildBudget } from './budget';
import { answer, call, list, page, refuse, text, transcript, wire } from './transcript.test-support';

test('a small session has every answered call and every step', () => {
  const [listing, reply] = [page(1, ['a']), answer(2, text('x'))];
  expect(
    buildBudget(
      transcript([list(1), listing, call(2, 'a'), reply, call(3, 'a'), refuse(3), call(4, 'a')]).fold,
    ),
  ).toEqual({
    dots: [
      { tool: 'a', bytes: wire(reply), outcome: 'succeeded', row: 3 },
      { tool: 'a', bytes: wire(refuse(3)), outcome: 'errored', row: 5 },
    ],
    cumulative: [
      { t: 20, declared: wire(listing), delivered: 0, row: 1 },
      { t: 40, declared: wire(listing), delivered: wire(reply), row: 3 },
    ],
  });
  expect(buildBudget(transcript([]).fold)).toEqual({ dots: [], cumulative: [] });
});

test("a large one is thinned, and keeps each tool's extremes, its jumps and its total", () => {
  const { fold, report } = transcript(
    Array.from({ length: 6000 }, (_, id) => [
      call(id, `t${id % 7}`),
      { line: answer(id, text('x')), extra: { wire: id === 3001 ? 9e7 : 100 + ((id * 7919) % 50_000) } },
    ]).flat(),
  );
  const { dots, cumulative } = buildBudget(fold);
  expect(dots.length).toBeLessThanOrEqual(2000);
  expect(cumulative.length).toBeLessThanOrEqual(500);
  expect(Math.min(dots.length, cumulative.length)).toBeGreaterThan(200);
  for (const { name, delivered } of report.tools) {
    const sizes = dots.filter(({ tool }) => tool === name).map(({ bytes }) => bytes);
    expect([Math.min(...sizes), Math.max(...sizes)]).toEqual([delivered.min, delivered.max]);
  }
  expect(cumulative.map(({ row }) => row)).toContain(fold.calls[3001].resultRow);
  expect(cumulative.at(-1).delivered).toBe(report.deliveredBytes);
});
