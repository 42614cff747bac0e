import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newestFirst, packSessions, unpackSessions, withChange } from './session-list';

const id = fc.constantFrom(...'abcdefgh');
const session = fc.record({
  id,
  label: fc.string({ unit: 'binary' }),
  package: fc.option(fc.string()),
  startedAt: fc.integer({ min: 1, max: 4 }).map((day) => `2026-01-0${day}T00:00:00Z`),
  state: fc.constantFrom('live', 'ended', 'interrupted'),
  origin: fc.string(),
  clientName: fc.option(fc.string()),
  declaredBytes: fc.option(fc.nat()),
  toolCount: fc.nat(),
  delivered: fc.record({ n: fc.nat(), min: fc.nat(), p50: fc.nat(), p95: fc.nat(), max: fc.nat() }),
  frames: fc.nat(),
  fileBytes: fc.nat(),
  failure: fc.option(fc.string()),
  starting: fc.constantFrom(true, undefined),
  discoveryOnly: fc.boolean(),
  external: fc.boolean(),
});
const sessions = fc.uniqueArray(session, { selector: (each) => each.id });

test('a packed list comes back whole', () => {
  fc.assert(
    fc.property(sessions, (list) => void expect(unpackSessions(packSessions(list))).toEqual(list)),
    { seed: 1 },
  );
});

test('a change gives the list that sorting anew would, and does so again', () => {
  fc.assert(
    fc.property(sessions, sessions, fc.array(id), (before, changed, gone) => {
      const removed = gone.filter((each) => !changed.some((other) => other.id === each));
      const byId = new Map([...before, ...changed].map((each) => [each.id, each]));
      const expected = [...byId.values()].filter((each) => !removed.includes(each.id)).sort(newestFirst);
      const after = withChange(before.toSorted(newestFirst), { changed, removed });
      expect(after).toEqual(expected);
      expect(withChange(after, { changed, removed })).toEqual(expected);
    }),
    { seed: 1 },
  );
});
