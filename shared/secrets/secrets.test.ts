import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SecretFinder } from './finder';
import { isSecretName, maskCommand, maskText, maskUrl, secretValuesOf } from './index';
import { maskRanges } from './ranges';

function maskJson(json, values = []) {
  const bytes = Buffer.from(json);
  maskRanges(bytes, new SecretFinder(values).inJson(bytes.toString('latin1'), bytes));
  return bytes.toString();
}

test('the last word of a name decides', () => {
  const secret = ['DIFY_KEY', 'apiKey', '--api-key', 'PGPASSWORD', 'token'];
  expect(
    [...secret, 'key', 'nextPageToken', 'progressToken', 'max_tokens', 'monkey'].filter(isSecretName),
  ).toEqual(secret);
});

test('an identifier is no secret in a field, but may be one in a variable, flag or header', () => {
  const secret = ['PROJECT_KEY', '--project-key', 'X-Project-Key', 'primary_key', 'project_api_key'];
  expect([...secret, 'issue_key', 'parentIssueKey', 'projectKey', 'sortKey'].filter(isSecretName)).toEqual(
    secret,
  );
});

test('masks commands, URLs and text', () => {
  const command = ['x', '--api-key', 'a b', '--header', 'Authorization: Bearer canary-2222'];
  expect(maskCommand(command)).toEqual([
    'x',
    '--api-key',
    '***',
    '--header',
    'Authorization: Bearer ***********',
  ]);
  expect(secretValuesOf({ command, env: { A_KEY: 'canary-1111', HOME: '/home/someone' } })).toEqual([
    'canary-1111',
    'canary-2222',
  ]);
  expect(maskUrl('https://me:pw@host/a?api_key=abc&q=1')).toBe('https://me:**@host/a?api_key=***&q=1');
  expect(maskText(`é ghp_${'a'.repeat(36)} Bearer authentication`)).toBe(
    `é ${'*'.repeat(40)} Bearer authentication`,
  );
});

test('masks named values in JSON sent as text, but not in tool definitions', () => {
  const masked = JSON.parse(
    maskJson(JSON.stringify({ text: JSON.stringify({ password: 'a"b\\', n: 'x' }) })),
  );
  expect(JSON.parse(masked.text)).toEqual({ password: '*'.repeat(10), n: 'x' });
  const listing = '{"id":1,"result":{"tools":[{"examples":[{"token":"abc"}]}]}}';
  expect(maskJson(listing)).toBe(listing);
});

test('masks a known value however it is escaped', () => {
  expect(maskJson('["\\u0063an\\/ary-\\u00E9",12345678]', ['can/ary-é', '12345678'])).toBe(
    `["${'*'.repeat(20)}",12345678]`,
  );
});

test('masking keeps the length and the validity of JSON', () => {
  const parts = [
    'token',
    '=',
    ': ',
    '"',
    "'",
    '\\',
    '\n',
    '\u0001',
    'à😀',
    'Bearer ',
    'canary"1111',
    '://a:b@',
    '[',
  ];
  const text = fc.array(fc.constantFrom(...parts), { maxLength: 20 }).map((words) => words.join(''));
  fc.assert(
    fc.property(fc.dictionary(text, text), (value) => {
      const json = JSON.stringify({ value, text: JSON.stringify(value) });
      const masked = maskJson(json, ['canary"1111']);
      expect(Buffer.byteLength(masked)).toBe(Buffer.byteLength(json));
      expect(JSON.stringify(JSON.parse(masked))).not.toContain('canary');
    }),
  );
});

test('finds the secrets inside a setting, and under the short names of variables', () => {
  const env = {
    HEADERS: '{"Authorization":"Bearer canary-1111","X-Api-Key":"canary-2222"}',
    DATABASE: 'Server=db;Password=canary-3333;',
    MYSQL_PASS: 'canary-4444',
    PWD: '/home/someone',
  };
  const command = ['sh', '-c', 'serve --token canary-5555 --api-key $FROM_THE_SHELL'];
  expect(secretValuesOf({ env, command }).sort()).toEqual([1, 2, 3, 4, 5].map((n) => `canary-${n * 1111}`));
});

test.each([
  'API_KEY=-canary-1111',
  'Authorization: Bot canary-1111',
  'Authorization: ApiKey canary-1111',
  '["--api-key","canary-1111"]',
  "argv: [ '--token', 'canary-1111' ]",
])('masks the secret in %s', (text) => {
  const masked = text.replace(/-?canary-1111/, (secret) => '*'.repeat(secret.length));
  expect(maskText(text)).toBe(masked);
  expect(maskJson(JSON.stringify({ text }))).toBe(JSON.stringify({ text: masked }));
});

test.each([
  'token = tokenizer.next()',
  'serve --token --verbose',
  'serve --no-token /srv/projects',
  '["--token","--verbose"]',
  '{"flag":"--token","help":"Signs in"}',
  '-----END RSA PRIVATE KEY-----\nServer listening on port 80',
])('leaves %s alone', (text) => {
  expect(maskText(text)).toBe(text);
});

test('a tool definition keeps its placeholders, but not a real key', () => {
  const listing = (description) => JSON.stringify({ id: 1, result: { tools: [{ description }] } });
  const example = 'Send Bearer YOUR_API_TOKEN, or postgres://user:password@host/db';
  expect(maskJson(listing(example))).toBe(listing(example));
  expect(maskJson(listing('postgres://user:hunter2@host'))).toBe(listing('postgres://user:*******@host'));
  expect(maskJson(JSON.stringify({ example }))).not.toContain('password');
});

test.each([
  ['{"cookie":"sid=canary"}', '{"cookie":"**********"}'],
  ['{"Set-Cookie":["a=canary"]}', '{"Set-Cookie":["********"]}'],
  ['{"text":"Cookie: a=1; sid=canary\\nHost: x"}', '{"text":"Cookie: ***************\\nHost: x"}'],
  ['{"name":"X-Api-Key","value":"canary"}', '{"name":"X-Api-Key","value":"******"}'],
  ['{"value":"canary","name":"X-Api-Key"}', '{"value":"******","name":"X-Api-Key"}'],
  [
    '[{"value":"a","name":"Accept"},{"value": "canary key=1", "key": "DB_PASSWORD"}]',
    '[{"value":"a","name":"Accept"},{"value": "************", "key": "DB_PASSWORD"}]',
  ],
  ['[["authorization","canary"]]', '[["authorization","******"]]'],
])('masks cookies and pairs, also when sent as text: %s', (json, masked) => {
  expect(maskJson(json)).toBe(masked);
  expect(maskJson(JSON.stringify({ text: json }))).not.toContain('canary');
});

test.each([
  '{"text":"Best cookie: chocolate with hazelnuts"}',
  '{"name":"Accept","value":"text/html"}',
  '[{"value":"text/html"},{"id":"7","name":"X-Api-Key"}]',
  '{"required":["password","username"]}',
])('leaves %s alone', (json) => expect(maskJson(json)).toBe(json));

test('finds a header given as two arguments, single cookies, and the unnamed secrets of a URL', () => {
  expect(maskCommand(['mcp-proxy', '--headers', 'Authorization', 'Bearer abc', 'http://host'])).toEqual([
    'mcp-proxy',
    '--headers',
    'Authorization',
    'Bearer ***',
    'http://host',
  ]);
  expect(secretValuesOf({ headers: { Cookie: 'a=1; sid=canary-3333' } })).toContain('canary-3333');
  expect(
    maskUrl(`https://canary-4444@host/s/${'a1'.repeat(12)}/weather-service-v2-staging?key=canary-5555`),
  ).toBe(`https://***********@host/s/${'*'.repeat(24)}/weather-service-v2-staging?key=***********`);
});
