import { rmSync } from 'node:fs';
import { beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { recordingPath } from '../files/paths';
import { typicalRecording, writeOld } from '../recording/sample-recording.test-support';
import { FILES_IN_TURN, RecordingFiles } from './recording-files';
import { SessionDigests } from './session-digests';

beforeEach(() => void vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder()));

test('a look goes to few files, yet finds the new and the gone at once, and the rewritten in turn', async () => {
  const ids = Array.from({ length: 3 * FILES_IN_TURN }, (_, index) => `s${index}`);
  for (const id of ids) writeOld(recordingPath(id), 'a');
  const files = new RecordingFiles();
  expect((await files.look()).size).toBe(ids.length);

  for (const id of ids) writeOld(recordingPath(id), 'longer');
  rmSync(recordingPath('s99'));
  writeOld(recordingPath('new'), 'longer');
  const lookAt = vi.spyOn(files, 'lookAt');
  const seen = await files.look();
  expect([seen.has('s99'), seen.has('new')]).toEqual([false, true]);
  expect(lookAt.mock.calls.length).toBeLessThanOrEqual(FILES_IN_TURN + 2);

  await files.look();
  await files.look();
  expect(new Set([...(await files.look()).values()].map(({ size }) => size))).toEqual(new Set([6]));
});

test('digests come from the cache as they were made, with no recording read', async () => {
  for (const id of ['a', 'b']) writeOld(recordingPath(id), typicalRecording({ id }).seal().bytes);
  const fresh = await new SessionDigests().all();
  expect(fresh.digests[0]).toMatchObject({ replies: { length: 3 }, listing: { tools: expect.any(Array) } });
  expect(await new SessionDigests(() => Promise.reject(new Error('It was read.'))).all()).toEqual(fresh);
});
