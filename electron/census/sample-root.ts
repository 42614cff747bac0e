import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';

const FILES: Record<string, string> = {
  'README.md': '# Sample\n\nA small project for a census to read. It totals the weights in data/loads.csv.\n',
  'package.json':
    '{\n  "name": "sample",\n  "version": "1.0.0",\n  "type": "module",\n  "main": "src/index.js"\n}\n',
  'src/index.js':
    'export function total(loads) {\n  return loads.reduce((sum, load) => sum + load.kg, 0);\n}\n',
  'src/main.py': 'def total(loads):\n    return sum(load["kg"] for load in loads)\n',
  'docs/notes.md': '# Notes\n\nNet weight is gross weight less tare.\n',
  'data/loads.csv': 'id,cargo,kg\n1,gravel,18200\n2,timber,12450\n3,grain,21080\n',
};

const COMMIT_DATE = '2026-01-01T00:00:00Z';

/** The same files and the same commit every time, so that two censuses read the same thing. */
export async function writeSampleRoot(folder: string, baseEnv: NodeJS.ProcessEnv): Promise<void> {
  for (const [name, text] of Object.entries(FILES)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  // Without HOME, git reads none of the user's settings or hooks.
  const env = {
    PATH: baseEnv.PATH ?? baseEnv.Path,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_DATE: COMMIT_DATE,
    GIT_COMMITTER_DATE: COMMIT_DATE,
  };
  const settings = ['init.defaultBranch=main', 'user.name=Weighbridge', 'user.email=sample@example.com'];
  const git = execa({ cwd: folder, env, extendEnv: false, reject: false, timeout: 10_000, stdin: 'ignore' });
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Add the sample']]) {
    const { failed } = await git('git', [...settings.flatMap((setting) => ['-c', setting]), ...step]);
    // Where there is no git, a plain folder will do.
    if (failed) return;
  }
}
