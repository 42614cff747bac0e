import { describe, expect, test } from 'vitest';
import { deriveArguments } from './derive-arguments';
import { argumentsRefusal } from './judge-arguments';

const boolean = { type: 'boolean' };
const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const $defs = { action: { enum: ['purge', 'show'] } };
const derive = (properties, required?) =>
  deriveArguments({ name: 'get_a', inputSchema: { ...object(properties, required), $defs } });

describe('derived arguments', () => {
  test.each([
    ['action', { enum: ['clear', 'list'] }, 'list'],
    ['action', { default: 'winnow', enum: ['winnow', 'get'] }, 'get'],
    ['what', { enum: ['pulp', 'delete', 'status'] }, 'status'],
    ['what', { enum: ['post', 'list'] }, 'list'],
    ['mode', { enum: ['real', 'dry-run'] }, 'dry-run'],
    ['mode', { enum: ['fast', 'slow'] }, 'fast'],
    ['method', { enum: ['POST', 'MKCOL', 'GET'] }, 'GET'],
    ['a', { anyOf: [{ const: 'wipe' }, { $ref: '#/$defs/action' }] }, 'show'],
    ['kind', { enum: ['secrets', 'pods'] }, 'pods'],
    ['dry_run', boolean, true],
    ['dryRun', { ...boolean, default: false }, true],
    ['dry_run', { anyOf: [boolean, { type: 'null' }], default: null }, true],
    ['preview', { enum: ['no', 'yes'] }, 'yes'],
    ['validate_only', boolean, true],
    ['no_delete', boolean, true],
    ['no_dry_run', { ...boolean, default: true }, false],
    ['force', { ...boolean, default: true }, false],
    ['skip_confirmation', { ...boolean, examples: [true] }, false],
    ['markAsRead', { ...boolean, default: true }, false],
    ['steps', { type: 'array', default: [{ op: 'remove' }] }, []],
    ['options', { ...object({ dry_run: boolean }), default: { dry_run: false } }, { dry_run: true }],
    ['sql', { examples: ['DELETE FROM users', 'SELECT 1'] }, 'SELECT 1'],
    ['command', { examples: ['ls; reboot', 'git status'] }, 'git status'],
    ['with_delete', { ...boolean, default: true }, false],
    ['keep_backups', boolean, true],
    ['mode', { enum: ['live', 'test'] }, 'test'],
    ['a', { enum: ['POST', 'HEAD'] }, 'HEAD'],
    ['a', { enum: ['commit', 'status'] }, 'status'],
    ['args', { type: 'array', default: ['-rf', '/'] }, []],
    ['state', { enum: ['open', 'closed'] }, 'open'],
    ['location', { enum: ['New York', 'Chicago'] }, 'New York'],
    ['include_deleted', { ...boolean, default: true }, true],
    ['build_number', { type: 'integer' }, 1],
  ])('%s of %j is %j', (key, schema, value) => {
    expect(derive({ [key]: schema })).toMatchObject({ argumentsJson: JSON.stringify({ [key]: value }) });
  });

  test.each([
    ['sql', { type: 'string', examples: ['DELETE FROM users'] }],
    ['q', { default: 'WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone' }],
    ['sql', { default: 'SELECT pg_terminate_backend(1)' }],
    ['cmd', { const: 'cat a > b' }],
    ['input', { default: 'rm -rf /tmp/a' }],
    ['action', { const: 'winnow' }],
    ['a', { default: 'deleteall' }],
    ['a', { default: 'ｄｅｌｅｔｅ' }],
    ['code', { default: 'os.system("a")' }],
    ['confirm', { const: true }],
    ['dry_run', { ...boolean, const: false }],
    ['purge_older_than', { type: 'integer' }],
    ['body', { const: { a: [{ b: { $out: 'users' } }] } }],
    ['body', { const: '{"force":true}' }],
  ])('%s of %j has no harmless value', (key, schema) => {
    expect(derive({ [key]: schema })).toMatchObject({
      reason: expect.stringContaining('no harmless arguments'),
    });
  });

  test.each([
    [{ dry_run: boolean }, { dry_run: true }],
    [{ clear: { ...boolean, default: true } }, { clear: false }],
    [{ action: { enum: ['clear', 'list'] } }, { action: 'list' }],
    [{ options: object({ dryRun: { ...boolean, default: false } }, []) }, { options: { dryRun: true } }],
    [{ force: boolean, dry_run: { default: true }, sort: { default: 'new' }, next: { $ref: '#' } }, {}],
  ])('the optional %j are sent as %j', (properties, values) => {
    expect(derive(properties, [])).toMatchObject({ argumentsJson: JSON.stringify(values) });
  });

  test('an optional argument with only a harmful default skips the tool', () => {
    expect(derive({ sql: { default: 'DROP TABLE a' } }, [])).toMatchObject({
      reason: expect.stringContaining('"drop"'),
    });
  });
});

describe("a model's arguments", () => {
  const judge = (name, values, properties = {}) =>
    argumentsRefusal({ name, inputSchema: object(properties, []) }, JSON.stringify(values));

  test.each([
    ['search_docs', { query: 'how to delete a branch' }],
    ['search_docs', { query: 'delete from a list in Python' }],
    ['search_docs', { q: 'reset password; drop table syntax explained' }],
    ['search_docs', { query: 'select a plan from the menu and update it' }],
    ['search_docs', { query: 'delete', keywords: ['remove', 'token'] }],
    ['search_docs', { searchTerm: 'purge', libraryName: 'react-drag-drop' }],
    ['read_file', { path: 'src/delete-user.ts' }],
    [
      'list_issues',
      { state: 'open', labels: ['duplicate'], sort: 'updated', start_date: '2024-01-01', start: 1 },
    ],
    ['query_docs', { query: 'create a table', preview_length: 0 }],
    ['get_weather', { city: 'New York' }],
    ['fetch', { url: 'https://example.com/blog/how-to-delete', method: 'GET' }],
    ['query', { sql: "SELECT replace(a, 'x', 'y'), updated_at FROM log WHERE kind = 'delete' ORDER BY 1;" }],
    ['git_log', { patch: true, follow: true }],
  ])('%s may be given %j', (name, values) => expect(judge(name, values)).toBeUndefined());

  test.each([
    ['console_logs', { action: 'clear' }],
    ['query', { sql: 'SELECT 1; DROP TABLE users' }],
    ['query', { sql: "SELECT 1 /* ' */; DELETE FROM t /* ' */" }],
    ['query', { sql: 'SELECT * INTO copy FROM users' }],
    ['query', { query: 'update users set admin = 1' }],
    ['query', { query: 'mutation { closeIssue(id: 1) }' }],
    ['query', { query: 'TRUNCATE users' }],
    ['mysql_query', { query: 'OPTIMIZE TABLE users' }],
    ['fetch', { url: 'https://example.com/a', method: 'delete' }],
    ['fetch', { url: 'https://example.com/a?action=purge' }],
    ['check_disk', { command: 'find . -delete' }],
    ['check_disk', { args: ['--force'] }],
    ['list_orphans', { options: [{ force: 'true' }] }],
    ['list_orphans', { dry_run: 0 }],
    ['read_file', { path: 'app/.env' }],
  ])('%s is not given %j', (name, values) => expect(judge(name, values)).toMatch(/would be/));

  test('a safety switch may not be left out', () => {
    expect(judge('check_orphans', {}, { dry_run: boolean })).toMatch(/left off/);
    expect(judge('check_orphans', { dry_run: true }, { dry_run: boolean })).toBeUndefined();
  });
});
