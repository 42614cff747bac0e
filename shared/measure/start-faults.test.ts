import { expect, test } from 'vitest';
import { answer, ask, refuse, transcript } from './transcript.test-support';

const opening = ask(0, 'initialize');
const exit = (code, more = {}) => ({ type: 'exit', code, signal: null, ...more });
const failureOf = (line, lines) =>
  transcript([opening, ...lines], { command: line.split(' ') }).report.failure;
const hintFor = (stderr) => failureOf('notes', [`! ${stderr}\n`, exit(1)]).hint;

test.each([
  ['docker run --rm acme/notes', 'Add -i'],
  ['podman run -e A=1 acme/notes -i', 'Add -i'],
  ['docker exec box notes', 'Add -i'],
  ['docker run -di acme/notes', 'With -d'],
])('under a host, a clean exit of "%s" is a failure', (line, fix) => {
  expect(failureOf(line, [exit(0)]).hint).toContain(fix);
});

test.each([
  'docker run -e A=1 --rm -i notes',
  'docker run --interactive=true notes',
  'docker run -ie A notes',
  'docker compose run notes',
])('"%s" is not told to add -i', (line) => expect(failureOf(line, ['! bye\n', exit(0)]).hint).toBeNull());

test.each([
  [
    'docker: Error response from daemon: Conflict. The container name "/notes" is already in use by container "4f"',
    'Leave out --name',
  ],
  ["OSError: [Errno 30] Read-only file system: 'logs'", 'read-only'],
  ['RuntimeError: Already running asyncio in this thread', 'event loop inside another'],
  ['TypeError [ERR_UNKNOWN_FILE_EXTENSION]: Unknown file extension ".ts" for /a/b.ts', 'npx tsx'],
  ['usage: notes [-h] --db DB', 'An argument is wrong or missing'],
  ['warning: EADDRINUSE, so no dashboard\nNOTES_API_KEY is required', 'credentials'],
])('%s', (stderr, fix) => expect(hintFor(stderr)).toContain(fix));

test('a server that is healthy, or broken in another way, gets none of these', () => {
  expect(hintFor('warning: EADDRINUSE, so no dashboard\nTypeError: x is not a function')).toBeNull();
  expect(hintFor('sh: 1: cannot create /var/log/a: Permission denied')).toBeNull();
  expect(failureOf('docker run notes', ['! Unable to find image\n', exit(125)]).hint).toBeNull();
  const noisy = ['! EADDRINUSE\n! Listening on http://localhost:1\n', answer(0, {})];
  expect(failureOf('docker run notes', [...noisy, exit(0)])).toBeNull();
  expect(failureOf('docker run notes', [...noisy, exit(1)]).hint).toBeNull();
  expect(failureOf('notes', [exit(0, { stopped: true })])).toBeNull();
});

test('a host that gave up on a server that speaks HTTP', () => {
  const gaveUp = (stderr) => failureOf('notes', [`! ${stderr}\n`, exit(0, { stopped: true, t: 30_000 })]);
  expect(gaveUp('INFO: Uvicorn running on http://127.0.0.1:8000').hint).toContain('HTTP and not stdio');
  expect(gaveUp('Dashboard running on http://127.0.0.1:8000\nServing on stdio').hint).toBeNull();
});

test('a server is starting until it answers, though it refuses discovery or exits on it', () => {
  const { fold, add } = transcript([ask(1, 'server/discover'), '! 1%\r2%\n', refuse(1)], {
    origin: 'window',
  });
  expect(fold.report('live').starting).toEqual({ stderr: '2%', hint: null });
  add(opening);
  add(answer(0, {}));
  expect(fold.report('live').starting).toBeUndefined();

  const died = transcript([ask(1, 'server/discover'), exit(1)], { origin: 'window' });
  expect(died.report.failure).toBeNull();
  expect(died.fold.log(5).lines.map(({ source }) => source)).toEqual(['info']);
});
