import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../../../tests/support/cli';
import { OwnWrites } from './own-writes';
import { SourceWatcher } from './source-watcher';
import { isSourceFolder, sourcesOf } from './sources';

function project(paths, folder = scratchFolder()) {
  for (const path of paths) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), '');
  }
  return folder;
}

const sources = (line, cwd) => sourcesOf({ kind: 'stdio', command: line.split(' '), env: {}, cwd });

describe('what is watched', () => {
  it.each([
    ['python server.py', ['server.py'], '.py'],
    ['uv run server.py', ['server.py', 'pyproject.toml'], '.py'],
    ['uv run notes', ['src/notes/cli.py', 'pyproject.toml'], '.py'],
    ['.venv/bin/notes', ['.venv/bin/notes', 'pyproject.toml'], '.py'],
    ['python -m notes', ['notes/__main__.py'], '.py'],
    ['uv run python -m notes.server', ['src/notes/server.py', 'pyproject.toml'], '.py'],
    ['node dist/index.js', ['dist/index.js', 'dist/package.json', 'package.json'], '.js'],
    ['node dist/index', ['dist/index.js', 'package.json'], '.js'],
    ['npx tsx src/index.ts', ['src/index.ts', 'package.json'], '.ts'],
    ['npm start', ['package.json'], '.ts'],
  ])('%s', (line, paths, ending) => {
    const folder = project(paths);
    const { scopes, endings } = sources(line, folder);
    expect([scopes[0], endings[0]]).toEqual([{ folder, isDeep: true }, ending]);
  });

  it.each([
    'npx -y notes',
    'uvx notes',
    'python -m installed',
    'node node_modules/notes/index.js',
    'docker run notes',
  ])('nothing for %s', (line) =>
    expect(sources(line, project(['package.json', 'node_modules/notes/index.js']))).toBeUndefined(),
  );

  it.each([
    [{ start: 'node dist/index.js' }, '.js', true],
    [{ prestart: 'tsc', start: 'node dist/index.js' }, '.ts', false],
    [{ start: 'npm run build && node dist/index.js' }, '.ts', false],
  ])('a build, unless the task makes it: %j', (scripts, ending, isBuildWatched) => {
    const folder = project(['dist/index.js']);
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ scripts }));
    const found = sources('npm start', folder);
    expect(found.endings[0]).toBe(ending);
    expect(isSourceFolder(found, found.scopes[0], join(folder, 'dist'))).toBe(isBuildWatched);
  });

  it('never a whole home folder', () => {
    const folder = project(['server.py', 'pyproject.toml']);
    for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, folder);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(sources('python server.py', folder).scopes).toEqual([{ folder, isDeep: false }]);
  });
});

it('reports saved code, by rename too, and nothing else', async () => {
  const others = [
    'notes.db',
    'server.log',
    '__pycache__/a.py',
    'env/lib/a.py',
    'node_modules/a.py',
    'build/a.py',
  ];
  const folder = project(['server.py', 'same.py', 'tools/pages.py', 'env/pyvenv.cfg', ...others]);
  const seen = [];
  const watcher = new SourceWatcher(sources('python server.py', folder), {
    onTouch: () => {},
    onChanges: (changes) =>
      seen.push(changes.map(({ path, isNew }) => [relative(folder, path), isNew]).sort()),
    onError: (error) => seen.push(error),
  });
  onTestFinished(() => watcher.close());
  await watcher.ready;
  for (const round of [1, 2]) {
    for (const path of others) appendFileSync(join(folder, path), 'more');
    writeFileSync(join(folder, 'same.py'), '');
    writeFileSync(join(folder, 'server.py.tmp'), `a = ${round}`);
    renameSync(join(folder, 'server.py.tmp'), join(folder, 'server.py'));
    renameSync(join(folder, 'tools/pages.py'), join(folder, 'tools/pages.py~'));
    writeFileSync(join(folder, 'tools/pages.py'), `b = ${round}`);
    await expect
      .poll(() => seen.splice(0), { timeout: 20_000 })
      .toEqual([
        [
          ['server.py', false],
          [join('tools', 'pages.py'), false],
        ],
      ]);
  }
});

it('follows a build that deletes its folder first', async () => {
  const folder = project(['package.json', 'dist/index.js', 'dist/tools.js', 'src/index.ts']);
  const seen = [];
  const watcher = new SourceWatcher(sources('node dist/index.js', folder), {
    onTouch: () => {},
    onChanges: (changes) => seen.push(...changes),
    onError: (error) => seen.push(error),
  });
  onTestFinished(() => watcher.close());
  await watcher.ready;
  for (const round of [1, 2]) {
    writeFileSync(join(folder, 'src/index.ts'), `// ${round}`);
    rmSync(join(folder, 'dist'), { recursive: true });
    project(['dist/index.js'], folder);
    writeFileSync(join(folder, 'dist/tools.js'), `// ${round}`);
    await expect
      .poll(() => seen.splice(0), { timeout: 20_000 })
      .toEqual([{ path: join(folder, 'dist/tools.js'), isNew: false }]);
  }
});

describe('code that the server writes', () => {
  const verdicts = (path, rests) => {
    const own = new OwnWrites('server.py');
    return rests.map((restMs) => (own.noteStart(), own.isOwn(path, restMs)));
  };

  it('is known by the second start, or by its beat', () => {
    expect(verdicts('stamp.py', [0, 0, 0])).toEqual([false, true, true]);
    expect(verdicts('beat.py', [5000, 5020, 4990, 10_000])).toEqual([false, false, true, true]);
    expect(verdicts('server.py', [0, 0, 0, 0, 0, 0]).at(-1)).toBe(true);
  });

  it('is not what a person saves, even during starts', () => {
    expect(verdicts('tools.py', [4000, 0, 0, 0, 9000, 2500, 7000])).not.toContain(true);
  });
});
