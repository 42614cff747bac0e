import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { startLibrary } from '../electron/worker/library-client';
import { builtFile, recordingPath } from '../electron/files/paths';
import { startRecorder } from '../electron/recording/recorder';
import { typicalRecording, writeOld } from '../electron/recording/sample-recording.test-support';
import { verifyRecording } from '../electron/recording/verify';
import { scratchFolder } from './support/cli';

const query = { filter: '' };
const eventually = (read) => expect.poll(read, { timeout: 20_000 });

beforeEach(() => void vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder()));

function start() {
  const heard = { sessionsChanged: [], sessionChanged: [] };
  const workers = [];
  const library = startLibrary(
    (name, payload) => heard[name].push(payload),
    () => workers[workers.push(new Worker(builtFile('library-worker.js'))) - 1],
  );
  onTestFinished(library.stop);
  return { ask: library.ask, heard, workers };
}

it('finds, tails and closes a live session', async () => {
  const { ask, heard } = start();
  expect(await ask('listSessions', {})).toEqual([]);
  const header = { label: 'live', origin: 'run', transport: 'stdio', redacted: true, bodies: true };
  const recorder = startRecorder({ header, secretValues: [], onWarning: expect.unreachable });
  await recorder.ready;
  const session = recorder.id;
  expect(await ask('getReport', { session })).toMatchObject({ state: 'live', frames: 0 });
  await eventually(() => heard.sessionsChanged.at(-1)).toMatchObject({
    changed: [{ id: session, state: 'live' }],
  });
  expect((await verifyRecording(recorder.path)).status).toBe('live');

  heard.sessionChanged.length = 0;
  recorder.observe('client', Buffer.from('{"jsonrpc":"2.0","id":1,"method":"ping"}\n'));
  await eventually(() => heard.sessionChanged).toContainEqual({ session });
  expect(await ask('getRows', { session, query, start: 0, count: 9 })).toMatchObject({
    rows: [{ method: 'ping', bytes: 41 }],
  });

  await recorder.close();
  await eventually(() => heard.sessionsChanged.at(-1)).toMatchObject({
    changed: [{ state: 'ended', frames: 1 }],
  });
  expect((await verifyRecording(recorder.path)).status).toBe('intact');
  rmSync(recorder.path);
  await eventually(() => heard.sessionsChanged.at(-1)).toEqual({ changed: [], removed: [session] });
  expect((await ask('getMessage', { session, row: 0, maxBytes: 99 })).body.text).toContain('ping');
});

it('answers every question about a session', async () => {
  const session = 'abc123';
  writeOld(
    recordingPath(session),
    typicalRecording().add({ type: 'stderr', t: 1, wire: 3 }, 'hi\n').seal().bytes,
  );
  const { ask } = start();
  const largestFirst = { filter: 'from:server', sort: { by: 'bytes', descending: true } };
  const page = await ask('getRows', { session, query: largestFirst, start: 0, count: 1 });
  expect(page).toMatchObject({ matched: 4, total: 8, rows: [{ row: 5, bytes: page.maxBytes }] });
  expect(await ask('locateRow', { session, query: largestFirst, row: 5 })).toBe(0);
  expect(await ask('locateRow', { session, query: largestFirst, row: 0 })).toBeNull();
  const { slices } = await ask('getTimeline', { session, query: largestFirst, slices: 2 });
  expect(slices.map((slice) => slice.largestRow)).toEqual([1, 5]);
  expect(slices[0].bytes + slices[1].bytes).toBe(page.matchedBytes);
  expect(await ask('getMessage', { session, row: 5, maxBytes: 4 })).toMatchObject({
    body: { text: '{"js', truncated: true, bytes: page.maxBytes },
    parts: [{ text: 'xxxx' }],
  });
  expect(await ask('getCalls', { session, tool: 'read_file', limit: 5 })).toMatchObject([
    { resultRow: 5, argumentsJson: '{}' },
  ]);
  expect((await ask('getBudget', { session })).dots).toHaveLength(3);
  expect((await ask('getLog', { session, maxLines: 5 })).lines).toMatchObject([{ text: 'hi' }]);
  const { text, label } = await ask('baselineText', { session });
  expect([JSON.parse(text).sample.calls, label]).toEqual([2, 'sample']);
  await expect(ask('getMessage', { session, row: 8, maxBytes: 4 })).rejects.toThrow('no row 8');
  await expect(ask('getReport', { session: `../sessions/${session}` })).rejects.toThrow('has no recording');
});

it('keeps an outside file apart from a local session of the same id, even across a crash', async () => {
  const local = writeOld(recordingPath('abc123'), typicalRecording().seal().bytes);
  const path = writeOld(
    join(scratchFolder(), 'abc123.wbrec'),
    typicalRecording({ label: 'outside' }).seal().bytes,
  );
  const { ask, workers } = start();
  expect(await ask('openFile', { path: local })).toMatchObject({ id: 'abc123', kind: 'recording' });
  const { id: session } = await ask('openFile', { path });
  await workers[0].terminate();
  expect((await ask('getReport', { session })).header.label).toBe('outside');
  await eventually(() => ask('listSessions', {})).toMatchObject([
    { id: session, label: 'outside', external: true },
    { id: 'abc123', label: 'sample', external: false },
  ]);
  await expect(ask('openFile', { path: import.meta.filename })).rejects.toThrow(
    'is not a baseline or a recording',
  );
});
