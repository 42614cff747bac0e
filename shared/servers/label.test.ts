import { expect, test } from 'vitest';
import { defaultLabel, packageOf } from './label';

test.each([
  ['npx -y @acme/files@1.2.0 /tmp', '@acme/files'],
  ['/usr/bin/npx --registry https://example.com files@latest', 'files'],
  ['npx --package=@acme/tools@2 serve', '@acme/tools'],
  ['npm exec -- files', 'files'],
  ['cmd /c npx.cmd -y files', 'files'],
  ['bunx files', 'files'],
  ['pnpm dlx @acme/files', '@acme/files'],
  ['uvx -p 3.12 --with httpx fetcher==1.0', 'fetcher'],
  ['uvx --from fetcher[cli]@1.0 fetch', 'fetcher'],
  ['uvx --from git+https://me:secret@example.com/x fetch', 'fetch'],
  ['pipx run fetcher', 'fetcher'],
  [
    'docker run -it --rm -e TOKEN -v a:b --network=none example.com:5000/acme/files:1.2 stdio',
    'example.com:5000/acme/files',
  ],
  ['node /app/node_modules/@acme/files/dist/index.js', '@acme/files'],
  ['node C:\\app\\node_modules\\files\\index.js', 'files'],
  ['node --import /app/node_modules/tsx/loader.mjs server.ts', undefined],
  ['node server.js /app/node_modules/files', undefined],
  ['npx ./local', undefined],
  ['pnpm start', undefined],
])('the package of `%s` is %s', (line, expected) => {
  expect(packageOf(line.split(' '))).toBe(expected);
});

test.each([
  ['npx -y @acme/files', '@acme/files'],
  ['node --no-warnings build/server.js', 'server.js'],
  ['python3 -m acme.files', 'acme.files'],
  ['C:\\tools\\files.exe --stdio', 'files'],
])('the label of `%s` is %s', (line, expected) => {
  expect(defaultLabel({ kind: 'stdio', command: line.split(' '), env: {} })).toBe(expected);
});

test.each([
  ['node dist/index.js', '/code/weather', 'weather'],
  ['node ./tides/build/index.js', '/code', 'tides'],
  ['python /code/weather/src/main.py', '/', 'weather'],
  ['node C:\\code\\weather\\dist\\index.js', 'C:\\', 'weather'],
  ['npm start', '/code/weather', 'weather'],
  ['node dist/server.js', '/code/weather', 'server.js'],
  ['node ../index.js', '/code/weather', 'index.js'],
  ['node index.js', '/', 'index.js'],
])('%s in %s is labelled %s', (line, cwd, expected) => {
  expect(defaultLabel({ kind: 'stdio', command: line.split(' '), env: {}, cwd })).toBe(expected);
});
