import { expect, test } from 'vitest';
import { hostHome, START, timeAt } from '../../../../tests/support/host-transcripts';

const FILE = '.copilot/session-state/a/events.jsonl';
let count = 0;
const event = (type, data, more = {}) => ({
  type,
  data,
  id: `e${++count}`,
  timestamp: timeAt(count),
  ...more,
});
const start = (version = 1) =>
  event('session.start', { sessionId: 'a', version, startTime: timeAt(0), context: { cwd: '/yard' } });
const turn = (inputTokens, more) => [
  event('session.usage_record', { usage: { inputTokens, outputTokens: 2 } }, more),
  event('assistant.message', { model: 'gpt-4.1' }, more),
];
const call = (toolCallId, outcome, more) => [
  event(
    'tool.execution_start',
    { toolCallId, mcpServerName: 'scale', mcpToolName: 'weigh', arguments: {} },
    more,
  ),
  event('tool.execution_complete', { toolCallId, ...outcome }, more),
];
const answer = (content) => ({ success: true, result: { content, detailedContent: 'for the screen' } });
const longError = (metrics) => ({
  success: false,
  error: {
    message: `MCP server 'scale': ${'x'.repeat(5000)}\n<output too long - dropped 77 lines from the middle>\nx`,
  },
  toolTelemetry: { metrics },
});

test('events give facts, turns, compactions, subagents and texts, across a resume in a moved home', async () => {
  const { append, read } = hostHome({ COPILOT_HOME: 'moved' });
  const file = FILE.replace('.copilot', 'moved');
  const [asked, answered] = call('one', answer('12 t é'));
  append(file, [start(), ...turn(100), asked]);
  await read();
  append(file, [
    answered,
    event('session.resume', {}),
    event('tool.execution_start', { toolCallId: 'own', toolName: 'task' }),
    ...turn(7, { agentId: 'helper' }),
    ...call('two', answer('Output too large to read at once (30 KB).'), { agentId: 'helper' }),
    event('tool.execution_complete', { toolCallId: 'own', ...answer('done') }),
    event('session.compaction_complete', { success: false }),
    ...turn(200),
    event('session.compaction_complete', { success: true }),
    event('assistant.message', { outputTokens: 3 }),
  ]);
  const { byId, missed, textOf } = await read();
  expect(missed).toEqual([]);
  expect(byId.a).toMatchObject({
    project: '/yard',
    model: 'gpt-4.1',
    startedAt: START,
    turns: [{ input: 100 }, { input: 200 }, { input: null, output: 3 }],
    compactions: [{ turn: 2 }],
    calls: [{ id: 'one', server: 'scale', tool: 'weigh', turn: 1, bytes: 7, error: false, fate: 'whole' }],
  });
  expect(byId['a/helper']).toMatchObject({
    parent: 'a',
    turns: [{ input: 7 }],
    calls: [{ fate: 'spilled' }],
  });
  expect(await textOf(byId.a, 'one')).toBe('12 t é');
});

test('an error that is stored without its middle has the size that the model got', async () => {
  const { append, read } = hostHome();
  append(FILE, [
    start(),
    ...turn(1),
    ...call('one', longError({ mcp_result_content_bytes: 15_000 })),
    ...call('two', longError({ mcp_result_content_bytes: 60_000 })),
    ...call('three', longError({ mcp_result_content_bytes: 60_000, large_output_threshold_bytes: 70_000 })),
  ]);
  expect((await read()).byId.a.calls).toMatchObject([
    { bytes: 15_020, fate: 'whole', error: true, sampled: true },
    { bytes: 870, fate: 'spilled' },
    { bytes: 60_020, fate: 'whole' },
  ]);
});

test('a newer version and a result without a text are counted', async () => {
  const { append, read } = hostHome();
  append(FILE, [start(2), ...turn(1), ...call('one', { success: true, result: { blocks: [] } })]);
  expect((await read()).missed).toEqual(['row tool.execution_complete 1', 'version 2 1']);
});

test('events need no id, time or version of their own', async () => {
  const { append, read } = hostHome();
  append(
    FILE,
    [event('session.start', { sessionId: 'a', startTime: timeAt(0) }), ...call('one', answer('abc'))].map(
      ({ type, data }) => ({ type, data }),
    ),
  );
  expect(await read()).toMatchObject({ missed: [], byId: { a: { calls: [{ at: START, bytes: 3 }] } } });
});

test('lines may end in CR alone, and one that is not UTF-8 is reported', async () => {
  const { append, read } = hostHome();
  const rows = [start(), ...turn(100), ...call('one', answer('first')), ...call('two', answer('second'))];
  append(FILE, rows.map((row) => `${JSON.stringify(row)}\r`).join(''));
  append(FILE, Buffer.from(`${JSON.stringify(event('user.message', { content: 'José' }))}\r`, 'latin1'));
  const { byId, missed, textOf } = await read();
  expect([await textOf(byId.a, 'one'), await textOf(byId.a, 'two')]).toEqual(['first', 'second']);
  expect(missed).toEqual(['line  1']);
});
