import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { homeFolder } from '../paths';
import { readKeptTools } from './calls-file';
import { rememberArguments, removeSavedCall, saveCall, savedCallsOf } from './kept-calls';

const path = join(homeFolder(), 'calls.json');
const callWith = (argumentsJson: string) => ({ label: 'freight', tool: 'get_shipment', argumentsJson });

beforeEach(() => copyFileSync(new URL('../../tests/fixtures/formats/calls-v1.json', import.meta.url), path));

test('version 1 opens, and a call is the same in any key order, down to its last digit', async () => {
  await saveCall(callWith('{ "account": 9007199254740993, "reference": "HG-20417" }'), []);
  await removeSavedCall(callWith('{"account":9007199254740992,"reference":"HG-20417"}'));
  expect(savedCallsOf('freight')).toEqual([
    { tool: 'get_shipment', argumentsJson: '{"account":9007199254740993,"reference":"HG-20417"}' },
  ]);
  await removeSavedCall(callWith('{"reference":"HG-20417","account":9007199254740993}'));
  expect(savedCallsOf('freight')).toEqual([]);
});

test.each([
  ['{"password":"plum-orchard-41"}', []],
  ['{"note":"use plum-orchard-41"}', ['plum-orchard-41']],
])('%s never reaches the disk', async (json, known) => {
  expect(await rememberArguments(callWith(json), known)).toContain('secret');
  await expect(saveCall(callWith(json), known)).rejects.toThrow('was not saved');
  expect(readFileSync(path, 'utf8')).not.toContain('plum');
  expect(readKeptTools()[0]?.last_arguments).toBeNull();
});

test('a newer file is refused by name and left as it is', async () => {
  const newer = '{"format":"weighbridge.calls","version":2}';
  writeFileSync(path, newer);
  await expect(saveCall(callWith('{}'), [])).rejects.toThrow('weighbridge.calls version 2');
  expect(readFileSync(path, 'utf8')).toBe(newer);
});
