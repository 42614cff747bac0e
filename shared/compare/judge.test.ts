import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { buildBaseline } from '../baseline/build-baseline';
import {
  answer,
  call,
  cancel,
  list,
  page,
  refuse,
  text,
  transcript,
} from '../measure/transcript.test-support';
import { compareSides } from './compare-sides';
import { judgeSides } from './judge';
import { parseSize } from './limits';
import { sideOfBaseline, sideOfSession } from './side';

const SEEDED = { seed: 7, numRuns: 60 };
const GROWTH = { maxGrowthPercent: 10, failOn: [] };
const ERRORS = { failOn: ['errors'] };

/** A step's `size` is that of its text, or how it fails. */
function session(steps, firstId = 2) {
  const lines = steps.flatMap(({ p = 0, size }, index) => {
    const id = firstId + index;
    const end =
      size === 'error' ? refuse(id) : size === 'cancel' ? cancel(id) : answer(id, text('x'.repeat(size)));
    return [call(id, 'read', { p }), end];
  });
  const { fold } = transcript([list(1), page(1, ['read']), ...lines]);
  return { report: fold.report('ended'), calls: fold.calls };
}
const sideOf = (steps, firstId) => {
  const { report, calls } = session(steps, firstId);
  return sideOfSession(report, calls);
};
const altered = (side, change) => ({ ...side, servers: [{ ...side.servers[0], ...change }] });
const judge = (a, b, limits) => judgeSides(a, b, compareSides(a, b), limits);
const findings = (a, b) => compareSides(a, b).servers[0].findings;

const step = fc.record({ p: fc.nat(2), size: fc.oneof(fc.nat(3000), fc.constantFrom('error', 'cancel')) });
const steps = fc.array(step, { maxLength: 8 });

it('finds nothing between a session and itself, its baseline, or the same with wider ids', () => {
  fc.assert(
    fc.property(steps, (made) => {
      const { baseline } = buildBaseline([session(made)], new Date(0));
      const unordered = structuredClone(baseline);
      for (const failed of unordered.servers[0].failed_calls) delete failed.index;
      const others = [baseline, unordered].map((file) => sideOfBaseline(file, 'b'));
      for (const other of [sideOf(made), sideOf(made, 1e9), ...others])
        expect([findings(sideOf(made), other), findings(other, sideOf(made))]).toEqual([[], []]);
    }),
    SEEDED,
  );
});

it('fails any one call that grew past the limit or now fails, wherever it stands', () => {
  fc.assert(
    fc.property(steps, fc.nat(3000), steps, fc.boolean(), (before, size, after, othersFail) => {
      const around = (own, rest = after) => sideOf([...before, { size: own }, ...rest]);
      const grown = size + Math.max(64, Math.ceil((size + 28) * 0.11));
      // Neither a new failure nor a saving among the other repeats may hide it.
      const rest = after.map(({ p }) => ({ p, size: othersFail ? 'error' : 0 }));
      expect(judge(around(size), around(grown, rest), GROWTH).join()).toContain('over the limit');
      expect(judge(around(size), around('error'), ERRORS)).toEqual([expect.stringContaining('now fails')]);
      expect(judge(around(size), around(size + 63), { ...ERRORS, maxGrowthPercent: 0 })).toEqual([]);
    }),
    SEEDED,
  );
});

it('lets no large percentage of a few bytes hide another repeat', () => {
  const of = (...sizes) => sideOf(sizes.map((size) => ({ size })));
  expect(judge(of(1, 1000), of(60, 1200), GROWTH)).toEqual([expect.stringContaining('repeat 2 of 2')]);
});

it('holds the floor for definitions and instructions too', () => {
  const of = (bytes) =>
    altered(sideOf([]), {
      instructionsBytes: bytes,
      tools: [{ name: 'read', bytes, definitionJson: '{}', flags: [] }],
    });
  expect(judge(of(10), of(73), GROWTH)).toEqual([]);
  expect(judge(of(10), of(74), GROWTH)).toHaveLength(2);
});

it("sees a large _meta on the wire, but not an era's own fields", () => {
  const a = altered(sideOf([{ size: 10 }]), { era: 'legacy' });
  const [made] = a.servers[0].calls;
  const b = (era, extra) =>
    altered(a, { era, calls: [{ ...made, returnedBytes: made.returnedBytes + extra }] });
  expect(findings(a, b('modern', 150))).toEqual([]);
  expect(judge(a, b('legacy', 150), GROWTH)).toHaveLength(1);
  expect(judge(a, b('modern', 50_000), GROWTH)).toHaveLength(1);
});

it("never takes another program's counting for growth, or for a pass", () => {
  const ours = sideOf([{ size: 900 }]);
  const theirs = altered(ours, { counting: 'callwitness', sizesOnly: true, tools: null, declaredBytes: 9 });
  expect(compareSides(theirs, ours).servers[0]).toMatchObject({
    findings: [],
    declared: null,
    notes: expect.arrayContaining([expect.stringContaining('counts differently')]),
  });
  expect(judge(theirs, ours, GROWTH)).toEqual([expect.stringContaining('was not checked')]);
});

const ONE = sideOf([{ size: 1 }]);
const two = (name) => ({
  ...ONE,
  servers: [1, 2].map((n) => ({ ...ONE.servers[0], server: name + n, package: name + n })),
});

it.each([
  ['no server is on both sides', two('a'), two('b'), GROWTH],
  ['none was answered in B', ONE, sideOf([{ size: 'cancel' }]), GROWTH],
  ['none was answered on both sides', ONE, sideOf([{ p: 1, size: 1 }]), GROWTH],
  ['A was cut short', altered(ONE, { cutShort: 'It is damaged.' }), ONE, GROWTH],
  ['it needs definitions', altered(ONE, { tools: null }), ONE, { failOn: ['tools'] }],
  [
    'no tool listing was seen',
    ONE,
    altered(ONE, { declaredBytes: null }),
    { failOn: [], maxDeclared: parseSize('1k') },
  ],
])('says what went unchecked, only under a limit: %s', (reason, a, b, limits) => {
  expect(judge(a, b, limits)).toEqual([expect.stringContaining(reason)]);
  expect(judge(a, b, { failOn: [] })).toEqual([]);
});

it('says so when an older file cannot show whether instructions or stray output grew', () => {
  const older = altered(ONE, { instructionsBytes: undefined, strayFrames: undefined });
  const notes = (change) => compareSides(older, altered(ONE, change)).servers[0].notes;
  expect(notes({ instructionsBytes: 34_000, strayFrames: 3 })).toEqual([
    'A holds no size of the instructions, so their growth is not checked.',
    'A holds no count of stray output, so new stray output is not checked.',
  ]);
  expect(notes({ instructionsBytes: 0, strayFrames: 0 })).toEqual([]);
});

it('fails a call that stops erring only to break its schema', () => {
  const after = (schemaBreach) => altered(ONE, { detailOf: () => ({ schemaBreach }) });
  const erring = sideOf([{ size: 'error' }]);
  expect(judge(erring, after('n is no number'), ERRORS)).toEqual([expect.stringContaining('outputSchema')]);
  expect(judge(erring, after(null), ERRORS)).toEqual([]);
});

it('passes two sides without calls', () => {
  expect(judge(sideOf([]), sideOf([]), { ...GROWTH, ...ERRORS, maxResult: parseSize('1k') })).toEqual([]);
});

it("puts a call's own limits in place of the general ones", () => {
  const [a, b] = [sideOf([{ size: 1000 }]), sideOf([{ size: 1400 }])];
  const { tool, argumentsHash } = a.servers[0].calls[0];
  const under = (own) => judge(a, b, { ...GROWTH, calls: [{ tool, argumentsHash, ...own }] });
  expect(under({ maxGrowthPercent: 50 })).toEqual([]);
  expect(under({ maxGrowthPercent: 50, maxResult: parseSize('1k') })).toEqual([
    expect.stringContaining('ceiling'),
  ]);
});

it('reads few bodies of a long session, but every one that a schema may fail', () => {
  const [made] = ONE.servers[0].calls;
  const calls = Array.from({ length: 3000 }, () => ({ ...made }));
  const detailOf = vi.fn(() => ({ contentHash: 'h', schemaBreach: null }));
  const long = altered(ONE, { calls, detailOf });
  expect(compareSides(long, long).verdict).toContain('Covers 3,000 of 3,000 calls, 2,000 by size alone.');
  const tools = [{ name: 'read', bytes: 1, definitionJson: '{"outputSchema":{}}', flags: [] }];
  const lastBreaks = (one) => ({ schemaBreach: one === calls.at(-1) ? 'n is no number' : null });
  expect(
    judge(altered(long, { tools }), altered(long, { tools, detailOf: lastBreaks }), ERRORS),
  ).toHaveLength(1);
});

it('reads sizes in bytes and in tokens', () => {
  expect(
    ['20k', '1.5MB', '0', '5000t', '5kt'].map((size) => Object.values(parseSize(size)).join(' ')),
  ).toEqual(['20000 bytes', '1500000 bytes', '0 bytes', '5000 tokens', '5000 tokens']);
  for (const bad of ['', 't', '-1', '>5k', '5kbt', '5 k', 'many'])
    expect(() => parseSize(bad, '--max-result')).toThrow('--max-result takes bytes');
});

it('does not pass the size of a call that got no answer among others that did', () => {
  const before = sideOf([{ size: 100 }, { p: 1, size: 100 }]);
  const after = sideOf([{ size: 100 }, { p: 1, size: 'cancel' }]);
  for (const limits of [GROWTH, { maxResult: parseSize('20k'), failOn: [] }]) {
    expect(judge(before, after, limits)).toEqual([
      'A size was not checked: read answered in A, and not in B.',
    ]);
    expect(judge(after, after, limits)).toEqual([]);
  }
});
