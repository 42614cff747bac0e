import { expect, test } from 'vitest';
import { answer, ask, call, list, sha256, text, transcript, wire } from '../measure/transcript.test-support';
import { buildOverview } from './build-overview';
import { digestOf } from './digest';
import { groupSessions, isHostTraffic } from './group-sessions';
import { recordedModelCalls } from './model-calls';
import { overviewVerdict } from './verdict';

const DAY = 86_400_000;
const now = new Date(2026, 5, 17, 12).getTime();

let count = 0;
function session({
  client = 'claude-code',
  ago = 1000,
  tools = [{ name: 'read' }],
  lines = [],
  ...header
} = {}) {
  const { fold, report } = transcript(
    [
      ask(0, 'initialize', { clientInfo: { name: client } }),
      answer(0, {}),
      list(1),
      answer(1, { tools }),
      ...lines,
    ],
    { id: `s${++count}`, started_at: new Date(now - ago).toISOString(), ...header },
  );
  return digestOf(fold, report, sha256, () => null);
}
const entry = (name, more = {}) => ({
  id: name,
  name,
  project: null,
  transport: 'stdio',
  watched: false,
  disabled: false,
  held: null,
  problem: null,
  ...more,
});
const config = (host, ...servers) => ({ host, servers, error: null });
const RULED = { rule: { basis: 'measured', version: '1', date: '2026-01-01' }, limit: { bytes: 100_000 } };
/** `given` has, for each label, what the model got of each of its replies. Only Claude Code has a rule. */
function build(configs, digests, sinceMs = null, given = {}) {
  const groups = groupSessions(configs, digests).map((group) => ({
    ...group,
    sent: null,
    ...(group.host === 'Claude Code' ? RULED : { rule: null, limit: null }),
  }));
  const calls = groups.flatMap((group) =>
    group.sessions.filter(isHostTraffic).flatMap((digest) =>
      recordedModelCalls(group, digest).map((call, index) => ({
        ...call,
        given: given[digest.label]?.[index] ?? null,
      })),
    ),
  );
  const since = sinceMs && now - sinceMs;
  const unread = { spans: [], incomplete: [], history: { partial: null }, project: null };
  return buildOverview({ groups, calls, hostNames: [], since, now, disk: {}, warnings: [], ...unread });
}
const got = (tokens, fate = 'whole') => ({ bytes: tokens * 4, tokens, fate, sampled: false });
const replying = (label, results, more = {}) =>
  session({
    label,
    lines: results.flatMap((result, index) => [call(index + 2, 'read'), answer(index + 2, result)]),
    ...more,
  });
const placed = ({ hosts }) =>
  hosts.flatMap(({ host, servers }) =>
    servers.filter((row) => row.sessions > 0).map((row) => `${host}/${row.entry?.id ?? '-'}`),
  );

test.each([
  ['its client', { client: 'cursor-vscode' }, 'Cursor/cursor-notes'],
  ['its project', { cwd: '/b' }, 'Claude Code/notes-b'],
  ['the entry for all projects', { cwd: '/c' }, 'Claude Code/notes'],
  ['a known host without the entry', { client: 'zed' }, 'Zed/-'],
  ['the only entry of its label', { client: 'mine', label: 'solo' }, 'Cursor/solo'],
  ["its client's name when the label is ambiguous", { client: 'mine' }, 'mine/-'],
  ['the entry that was weighed', { origin: 'weigh', entry: 'notes-b' }, 'Claude Code/notes-b'],
  ['ourselves', { origin: 'probe', label: 'solo' }, 'Weighbridge/-'],
])('a session goes to %s', (_, given, place) => {
  const configs = [
    config('Claude Code', entry('notes', { id: 'notes-b', project: '/b' }), entry('notes')),
    config('Cursor', entry('notes', { id: 'cursor-notes' }), entry('solo')),
  ];
  expect(placed(build(configs, [session(given)]))).toEqual([place]);
});

test('each call counts in the period of its own time, and errors are not delivered', () => {
  const [early, late] = [answer(2, text('a')), answer(3, text('b'.repeat(200_000)))];
  const after = (line) => ({ line, extra: { t: 9 * DAY } });
  const lines = [
    call(2, 'read'),
    early,
    call(4, 'read'),
    answer(4, { isError: true }),
    after(call(3, 'read')),
    after(late),
  ];
  const digests = [session({ ago: 10 * DAY, lines })];
  expect(build([], digests).hosts[0]).toMatchObject({ calls: 2, delivered_bytes: wire(early) + wire(late) });

  const { hosts, period, periods } = build([], digests, 7 * DAY);
  const figures = { calls: 1, delivered_bytes: wire(late), capped_bytes: 100_000 };
  expect(hosts[0].servers[0].tools).toMatchObject([{ tool: 'read', ...figures }]);
  expect([period, periods.length]).toEqual(['day', 8]);
  expect(periods.filter(({ calls }) => calls > 0)).toEqual([
    {
      start: new Date(2026, 5, 16).toISOString(),
      declared_bytes: 0,
      ...figures,
      model: expect.objectContaining({ calls: 1 }),
    },
  ]);
  expect(build([], digests, DAY / 2).hosts).toEqual([]);
});

test('definitions are compared with the same client, whatever their order', () => {
  const [a, b] = [{ name: 'a', description: 'x' }, { name: 'b' }];
  const changed = (...digests) =>
    build([config('Claude Code', entry('notes'))], digests).hosts[0].servers[0].definitions_changed;
  const first = session({ ago: 9000, tools: [a, b] });
  const weighed = session({ ago: 5000, tools: [a], client: 'weighbridge', origin: 'weigh', entry: 'notes' });
  const edited = session({ tools: [{ ...a, description: 'y' }, b] });
  expect(changed(first, weighed)).toBeNull();
  expect(changed(first, weighed, session({ tools: [b, { description: 'x', name: 'a' }] }))).toBeNull();
  expect(changed(first, weighed, edited)).toEqual({ a: first.id, b: edited.id });
});

test('an entry without figures says why, and a disabled one weighs nothing', () => {
  const configs = [
    config(
      'Claude Code',
      entry('notes', { disabled: true, held: 'Disabled in its config.' }),
      entry('new'),
      entry('asks', { problem: 'Needs KEY.' }),
    ),
  ];
  const overview = build(configs, [session()]);
  expect(overview.hosts[0].servers.map(({ reason }) => reason)).toEqual([
    'Not weighed yet.',
    'Needs KEY.',
    'Disabled in its config.',
  ]);
  expect(overview.hosts[0].declared_bytes).toBe(0);
  expect(overviewVerdict(overview)).toBe('3 servers found, and none measured yet.');
});

test("our own sessions come last, and don't decide the verdict", () => {
  const heavy = session({
    origin: 'probe',
    label: 'heavy',
    lines: [call(2, 'read'), answer(2, text('x'.repeat(9000)))],
  });
  const overview = build([], [heavy, session()]);
  expect(overview.hosts.map(({ host }) => host)).toEqual(['Claude Code', 'Weighbridge']);
  expect(overviewVerdict(overview)).toMatch(
    /^notes in Claude Code is the only server measured: \d+ B declared on the wire, and unknown at the model\.$/,
  );
  expect(overview.hosts[1].model).toEqual({ calls: 0, bytes: null, tokens: null, basis: null });
});

test('errors count at the model, and can decide the ranking', () => {
  const digests = [
    replying('big', [text('x'.repeat(400_000))]),
    replying('failing', [{ isError: true }, text('ok')]),
  ];
  const overview = build([], digests, null, { big: [got(200, 'spilled')], failing: [got(900), got(1)] });
  expect(overview.hosts[0].servers).toMatchObject([
    { server: 'failing', calls: 1, errors: 1, model: { calls: 2, bytes: 3604, tokens: 901, basis: 'rule' } },
    { server: 'big', cuts: { cut: 0, spilled: 1, dropped: 0 } },
  ]);
  expect(overview.hosts[0].model.tokens).toBe(1101);
  expect(overview.periods.at(-2).model.tokens).toBe(1101);
});

test('what is unknown at the model is null, and is ranked by the wire', () => {
  const digests = [
    replying('known', [text('a')]),
    replying('half', [text('a'), text('b'.repeat(8000))]),
    replying('ruleless', [text('c'.repeat(90_000))], { client: 'mine' }),
  ];
  const overview = build([], digests, null, { known: [got(1000)], half: [got(5), null] });
  expect(overview.hosts).toMatchObject([
    { host: 'mine', model: { calls: 1, bytes: null, tokens: null, basis: null }, cuts: null },
    {
      servers: [
        { server: 'half', model: { calls: 2, tokens: 5 }, unknown: { calls: 1 } },
        { server: 'known' },
      ],
    },
  ]);
  expect(overviewVerdict(overview)).toMatch(/^ruleless in mine looks the heaviest.*unknown at the model/);
});

test('a server that did not start has its fix beside its reason', () => {
  const { fold, report } = transcript([ask(0, 'initialize'), { type: 'exit', code: 0, signal: null }], {
    command: ['docker', 'run', '--rm', 'acme/notes'],
  });
  const overview = build(
    [config('Claude Code', entry('notes'))],
    [digestOf(fold, report, sha256, () => null)],
  );
  expect(overview.hosts[0].servers).toMatchObject([
    { failed: true, reason: expect.stringMatching(/^The server exited with code 0\. .*Add -i/) },
  ]);
});
