import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { recordingPath } from '../files/paths';
import { SampleRecording, typicalRecording, writeOld } from '../recording/sample-recording.test-support';
import { openSession } from '../sessions/open-session';
import { resolveSession } from '../sessions/resolve-session';
import { dropNames, nameSession, readNames } from '../sessions/session-names';
import { RowQueries } from '../sessions/row-queries';
import { LARGE_FILE_BYTES, listSessions, SessionsFolder, summariseFile } from '../sessions/sessions-folder';
import { cachePath, loadCache, saveCache } from '../files/cache-file';
import { writeAtomically } from '../files/write-atomically';

beforeEach(() => void vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder()));

function store(id, label, day) {
  return writeOld(
    recordingPath(id),
    typicalRecording({ id, label, started_at: `2026-01-0${day}T00:00:00Z` }).seal().bytes,
  );
}

async function opened(recording) {
  const session = await openSession(writeOld(recordingPath('one'), recording.bytes));
  onTestFinished(() => session.close());
  const queries = new RowQueries(session);
  let written = recording.bytes.length;
  const grow = async () => {
    appendFileSync(session.path, recording.bytes.subarray(written));
    written = recording.bytes.length;
    await session.refresh();
  };
  return {
    session,
    grow,
    rowsOf: async (filter, sort) => [...(await queries.matches({ filter, sort })).rows],
  };
}

describe('the sessions folder', () => {
  const labels = async () => (await listSessions()).sessions.map((session) => session.label);

  it('lists from its cache, but not from a stale or corrupt one', async () => {
    store('a', 'old', 1);
    store('b', 'new', 2);
    expect(await labels()).toEqual(['new', 'old']);
    const lines = await loadCache('summaries');
    await saveCache(
      'summaries',
      lines.map((line) => line.replace('"old"', '"cached"')),
    );
    expect(await labels()).toEqual(['new', 'cached']);
    store('a', 'rewritten', 1);
    expect(await labels()).toEqual(['new', 'rewritten']);
    writeFileSync(
      cachePath('summaries'),
      readFileSync(cachePath('summaries'), 'utf8').replace('"new"', '"odd"'),
    );
    expect(await labels()).toEqual(['new', 'rewritten']);
  });

  it('lists a large session by its header, and reads it after the small ones', async () => {
    store('a', 'old', 1);
    const large = new SampleRecording({ label: 'large' }).call(1, 'a', 'x'.repeat(LARGE_FILE_BYTES));
    writeOld(recordingPath('b'), large.seal().bytes);
    const seen = [];
    const folder = new SessionsFolder(summariseFile, () =>
      seen.push(folder.summaries().map(({ label, frames }) => `${label} ${frames}`)),
    );
    await folder.scan();
    expect(seen).toEqual([['large 0'], ['large 0', 'old 8'], ['large 2', 'old 8']]);
  });

  it('names an unreadable file and lists the rest', async () => {
    store('a', 'good', 1);
    writeOld(recordingPath('bad'), 'nonsense\n');
    expect(await listSessions()).toMatchObject({
      sessions: [{ id: 'a' }],
      warnings: [expect.stringContaining('bad.wbrec')],
    });
  });

  it('resolves last, a file, a label and an id prefix, passing over discovery', async () => {
    await expect(resolveSession('last')).rejects.toThrow('no sessions yet');
    const [first, second, other] = [store('aa1', 'fs', 1), store('aa2', 'fs', 2), store('bb1', 'aa1', 3)];
    const discovery = new SampleRecording({ label: 'fs', started_at: '2026-02-01T00:00:00Z' });
    discovery.frame('client', { kind: 'request', id: '1', method: 'server/discover' }, {});
    writeOld(recordingPath('cc1'), discovery.seal().bytes);
    const expected = { last: other, [first]: first, fs: second, 'fs~1': first, aa1: other, b: other };
    for (const [reference, path] of Object.entries(expected))
      expect(await resolveSession(reference)).toBe(path);
    await expect(resolveSession('aa')).rejects.toThrow('2 session ids start with');
    await expect(resolveSession('fs~2')).rejects.toThrow('has 2 sessions');
    await expect(resolveSession('zz')).rejects.toThrow('No file, label or session id');
  });

  it('resolves a name, which is kept apart from its recording', async () => {
    const [first, second] = [store('aa11', 'fs', 1), store('aa22', 'fs', 2)];
    const [recording, file] = [readFileSync(first), join(process.env.WEIGHBRIDGE_HOME, 'names.json')];
    copyFileSync('tests/fixtures/formats/names-v1.json', file);
    expect(await resolveSession('before paging')).toBe(first);
    await nameSession('aa22', 'aa11', ['fs']);
    expect(await resolveSession('aa11')).toBe(first);
    await nameSession('aa22', ' before  paging ', ['fs']);
    await expect(resolveSession('before paging')).rejects.toThrow('2 sessions are named');
    for (const taken of ['last', 'fs', 'fs~1'])
      await expect(nameSession('aa11', taken, ['fs'])).rejects.toThrow('already means');
    await dropNames(['aa11']);
    expect(await resolveSession('before paging')).toBe(second);
    await nameSession('aa22', '', ['fs']);
    expect(readNames().size).toBe(0);
    expect(readFileSync(first)).toEqual(recording);

    writeFileSync(file, '{');
    expect(await resolveSession('aa2')).toBe(second);
    await expect(resolveSession('after')).rejects.toThrow('names.json');
    await expect(nameSession('aa11', 'new', [])).rejects.toThrow('names.json');
  });
});

describe('row queries', () => {
  it.each([
    ['tool:READ_*', [2, 3, 4, 5]],
    ['tool:read', []],
    ['method:tools/list from:server', [1]],
    ['bytes:>2k', [5]],
    ['ms:>=10 -is:error', [1, 3, 5]],
    ['id:2 is:request', [4]],
    ['éMILE', [3]],
    ['"says \\"HELLO"', [3]],
    ['read_dir', [1, 2, 3]],
    ['-tools/call nonsense:1', [0, 1]],
  ])('%s', async (filter, rows) => {
    expect(await (await opened(typicalRecording())).rowsOf(filter)).toEqual(rows);
  });

  it('finds text that JSON escaped', async () => {
    const recording = new SampleRecording().frame(
      'server',
      { kind: 'notification' },
      '{"text":"\\u00c9mile"}',
    );
    expect(await (await opened(recording)).rowsOf('émile')).toEqual([0]);
  });

  it('follows the tags of earlier rows', async () => {
    const recording = new SampleRecording().request(1, 'a').request(2, 'b');
    const { rowsOf, grow } = await opened(recording);
    expect(await rowsOf('is:unanswered')).toEqual([0, 1]);
    recording.result(1, 'done');
    await grow();
    expect(await rowsOf('is:unanswered')).toEqual([1]);
  });

  it('sorts by name and by time taken, with blanks last and ties in file order', async () => {
    const { rowsOf } = await opened(typicalRecording());
    expect(await rowsOf('', { by: 'method', descending: false })).toEqual([2, 3, 4, 5, 6, 7, 0, 1]);
    expect(await rowsOf('', { by: 'method', descending: true })).toEqual([0, 1, 6, 7, 4, 5, 2, 3]);
    expect(await rowsOf('', { by: 'ms', descending: true })).toEqual([1, 3, 5, 7, 0, 2, 4, 6]);
  });

  it('keeps every id as it was spelled', async () => {
    const ids = ['0', '7', '"7"', '07', '-1', '1e3', '1.0', '999999999', '4294967296', 'null', '""'];
    const recording = new SampleRecording().frame('server', { kind: 'notification' }, {});
    for (const id of ids) recording.request(id, 'a');
    const { rows } = (await opened(recording)).session.fold;
    expect(Array.from({ length: rows.length }, (_, row) => rows.id(row))).toEqual([null, ...ids]);
  });

  it('keeps a growing session sorted', async () => {
    const batches = fc.array(fc.array(fc.nat(5), { maxLength: 5 }), { maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(batches, fc.boolean(), async (sizes, descending) => {
        const recording = new SampleRecording();
        const { session, rowsOf, grow } = await opened(recording);
        const { rows } = session.fold;
        for (const batch of sizes) {
          for (const size of batch) recording.call(1, 'a', 'x'.repeat(size));
          await grow();
          const expected = [...Array(rows.length).keys()].sort(
            (a, b) => (rows.bytes(a) - rows.bytes(b)) * (descending ? -1 : 1),
          );
          expect(await rowsOf('', { by: 'bytes', descending })).toEqual(expected);
        }
        session.close();
      }),
    );
  });

  it('gives a body search in instalments, and reads nothing while it is cancelled', async () => {
    const recording = new SampleRecording();
    for (let id = 0; id < 50; id++) recording.call(id, 'a', 'needle');
    const queries = new RowQueries((await opened(recording)).session);
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
    onTestFinished(() => clock.mockRestore());
    const ask = async (query, searchMs) => structuredClone(await queries.matches(query, searchMs));
    const first = await ask({ filter: 'needle' }, 1);
    expect(first).toMatchObject({ rows: [1, 3], searching: 0.04 });
    expect(await ask({ filter: 'needle', cancelled: true })).toEqual(first);
    expect(await ask({ filter: 'needle' }, 1)).toMatchObject({ rows: [1, 3, 5, 7], searching: 0.08 });
    expect(await ask({ filter: 'needle' })).toMatchObject({ rows: { length: 50 }, searching: null });
    expect(await ask({ filter: 'id:49', cancelled: true }, 1)).toMatchObject({
      rows: [98, 99],
      searching: null,
    });
  });
});

it('writes atomically through a link, keeping the mode', async () => {
  const folder = scratchFolder();
  const [target, link] = [join(folder, 'target'), join(folder, 'link')];
  writeFileSync(target, 'old');
  chmodSync(target, 0o640);
  symlinkSync(target, link);
  await writeAtomically(link, 'new');
  expect(readFileSync(target, 'utf8')).toBe('new');
  expect(statSync(target).mode & 0o777).toBe(0o640);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readdirSync(folder).sort()).toEqual(['link', 'target']);
  await expect(writeAtomically(join(folder, 'no/file'), '')).rejects.toThrow(/Cannot write .*no such file/);
});
