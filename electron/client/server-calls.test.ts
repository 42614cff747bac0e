import { expect, test } from 'vitest';
import { handCall, ServerCalls } from './server-calls';

const owner = { label: 'notes', spec: { kind: 'demo', version: 1 } };
const call = (tool, argumentsJson = '{}') => ({ tool, argumentsJson });
const toolsOf = ({ switchedOn }) => switchedOn.map(({ tool }) => tool);

function opened() {
  const calls = new ServerCalls(
    () => owner,
    () => undefined,
  );
  calls.load();
  return calls;
}

test('a call by hand is listed once, unless it follows another, and is stored only with the list', async () => {
  const [calls, made] = [opened(), new Set()];
  calls.replace({ calls: [handCall(call('list')), handCall(call('read'))], values: {} });
  for (const tool of ['list', 'write', 'read']) made.add(calls.placeOf(call(tool), made).id);
  expect(toolsOf(calls)).toEqual(['list', 'read', 'write', 'read']);
  calls.markSaved(call('find', '{"a":9007199254740993,"b":1}'), []);
  await calls.store([]);
  expect(toolsOf(opened())).toEqual(['list', 'read', 'find']);

  calls.markSaved(call('find', '{ "b": 1, "a": 9007199254740993 }'), []);
  expect(() => calls.markSaved(call('find', '{"password":"plum-orchard-41"}'), [])).toThrow('was not saved');
  await calls.store([]);
  expect(toolsOf(opened())).toEqual(['list', 'read', 'find']);
});
