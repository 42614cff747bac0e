import { expect, test } from 'vitest';
import { Suggestions } from './suggestions';

function inResult(names, data, secrets = []) {
  const found = new Suggestions(names, secrets);
  const text = typeof data === 'string' ? data : JSON.stringify(data);
  const frame = JSON.stringify({ id: 7, result: { content: [{ type: 'text', text }] } });
  found.search(frame, 'result', 'list_orders', ['result']);
  return Object.values(found.byName()).map((each) => each.map(({ value }) => value));
}

test.each([
  ['order_id', { orderId: 'A1' }, ['A1']],
  ['order_id', { orders: [{ id: 'A1' }, { id: 'A2' }], users: [{ id: 'U1' }] }, ['A1', 'A2']],
  ['order_id', [{ id: 'A1' }], ['A1']],
  ['path', { paths: ['a.md', 'a.md'] }, ['a.md']],
  ['filter.id', '{"id":9007199254740993}', ['9007199254740993']],
  ['repo_path', 'Allowed:\r\n/srv/notes\r\n// no path', ['/srv/notes']],
  ['commit', 'Commit: 9f2c\nAuthor: none', ['9f2c']],
  ['order_name', "[{'name': 'first'}, {'name': 'second'}]", ['first', 'second']],
  ['type', { type: 'crane' }, ['crane']],
  ['name', { names: ['ab********', 'canary-1111', 'two\nlines', 'kept'] }, ['kept']],
])('%s is found in %j', (name, data, values) => {
  expect(inResult([name], data, ['canary-1111'])).toEqual([values]);
});

test('a long result gives a few values, and is not searched to its end', () => {
  const data = { ids: Array.from({ length: 250_000 }, (_, index) => index), name: 'last' };
  expect(inResult(['id', 'name'], data)).toEqual([['0', '1', '2', '3'], []]);
});
