import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { homeFolder } from '../files/paths';
import { readKeptServers } from './calls-file';
import { openLastCalls, rememberArguments, storeCallList, storedCallList } from './kept-calls';
import { SavedServers } from './saved-servers';

const path = join(homeFolder(), 'calls.json');
const spec = { kind: 'stdio', command: ['freight', '--staging'], env: { API_TOKEN: 'canary-1111' } };
const owner = { label: 'freight', spec };
const live = { ...owner, spec: { ...spec, command: ['freight', '--live'] } };
const NONE = { calls: [], values: {} };
const listed = (tool, argumentsJson) => ({ id: tool, tool, argumentsJson, on: true, source: 'saved' });
const useFixture = (version) =>
  copyFileSync(new URL(`../../tests/fixtures/formats/calls-v${version}.json`, import.meta.url), path);

beforeEach(() => useFixture(1));

test.each([
  ['{"password":"plum-orchard-41"}', {}, []],
  ['{"note":"use plum-orchard-41"}', {}, ['plum-orchard-41']],
  ['{"words":["plum-orchard-41"]}', { 'get_a.password': 'plum-orchard-41' }, []],
])('%s never reaches the disk', async (argumentsJson, values, known) => {
  const calls = [listed('get_a', argumentsJson), listed('get_b', '{}')];
  const list = { calls, values: { ...values, port: 'NLRTM' } };
  expect(await storeCallList(owner, list, storedCallList(owner), known)).toMatch(/get_a.* secret/);
  expect(readFileSync(path, 'utf8')).not.toContain('plum');
  expect(storedCallList(owner)).toMatchObject({ calls: [{ tool: 'get_b' }], values: { port: 'NLRTM' } });
});

test('arguments with a secret are not remembered, nor those before them', async () => {
  const call = { ...owner, tool: 'get_shipment', argumentsJson: '{"password":"plum-orchard-41"}' };
  expect(await rememberArguments(call, [])).toContain('secret');
  expect(await openLastCalls(owner)).toEqual([]);
});

test('a list keeps what a second launch saved meanwhile', async () => {
  await storeCallList(owner, { calls: [listed('get_a', '{}')], values: { a: '1' } }, NONE, []);
  await storeCallList(owner, { calls: [listed('get_b', '{}')], values: { b: '2' } }, NONE, []);
  const { calls, values } = storedCallList(owner);
  expect(calls.map(({ tool }) => tool)).toEqual(['get_b', 'get_a', 'get_shipment']);
  expect(values).toEqual({ a: '1', b: '2' });
});

test('a newer file is refused by name and left as it is', async () => {
  const newer = '{"format":"weighbridge.calls","version":4}';
  writeFileSync(path, newer);
  await expect(storeCallList(owner, NONE, NONE, [])).rejects.toThrow('weighbridge.calls version 4');
  expect(readFileSync(path, 'utf8')).toBe(newer);
});

test("version 1's calls go to the saved server of their label, and outlast its token", async () => {
  const saved = new SavedServers({ seal: async () => undefined });
  await saved.save('freight', spec);
  expect(await openLastCalls(live)).toEqual([]);
  expect(await openLastCalls(owner)).toMatchObject([{ argumentsJson: '{"reference":"HG-20418"}' }]);
  await saved.remove('freight');
  expect(storedCallList(live).calls).toEqual([]);
  const renewed = { ...owner, spec: { ...spec, env: { API_TOKEN: 'canary-2222-new' } } };
  expect(storedCallList(renewed).calls).toMatchObject([
    { argumentsJson: expect.stringContaining('9007199254740993'), on: true, source: 'saved' },
  ]);
  expect(JSON.parse(readFileSync(path, 'utf8')).version).toBe(3);
});

test.each([2, 3])(
  'version %i opens, and its calls belong to no other server of that label',
  async (version) => {
    useFixture(version);
    expect(storedCallList(owner)).toEqual(NONE);
    await storeCallList(owner, NONE, NONE, []);
    const [kept, ...others] = readKeptServers();
    expect(others).toEqual([]);
    expect(kept.last_calls).toEqual([{ tool: 'get_shipment', arguments: '{"reference":"HG-20418"}' }]);
    expect(kept.calls).toHaveLength(version === 2 ? 1 : 3);
    expect(kept.calls).toContainEqual({
      tool: 'get_shipment',
      arguments: '{"reference":"HG-20417","account":9007199254740993}',
      on: true,
      source: 'saved',
    });
  },
);
