import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CLI, officialServer } from '../support/paths';
import { answerSaveDialog, expect, launchApp, test } from './app';

const TOGGLE = 'toggle-subscriber-updates';

/** Launches server-everything, and gives the procedures for it. */
async function launch({ page }) {
  const invoke = (name, input) =>
    page.evaluate(([call, given]) => window.weighbridge[call](given), [name, input]);
  const spec = { kind: 'stdio', command: officialServer('everything'), env: {} };
  const { id: connection } = await invoke('launchServer', { spec, label: 'all', save: true });
  const ask = (name, input = {}) => invoke(name, { connection, ...input });
  const view = async () => (await ask('listConnections'))[0];
  const delivered = async () => (await ask('getReport', await view())).delivered.n;
  return { ask, view, delivered };
}

const toolsOf = (calls) => calls.filter(({ on = true }) => on).map(({ tool }) => tool);

test('one list serves Probe, Restart, the gate file and the terminal, and outlasts the app', async () => {
  const first = await launchApp();
  const { home, userHome } = first;
  const { ask, view, delivered } = await launch(first);
  const { calls, values } = await ask('planProbe', { values: { message: 'hello' } });
  const edited = calls.map((call) => ({ ...call, on: call.tool !== 'get-tiny-image' })).reverse();
  await ask('runProbe', { calls: edited, values });
  await ask('runProbe');
  const order = toolsOf(edited);
  expect(order).toHaveLength(6);
  expect(await view()).toMatchObject({ callsToRepeat: 6 });
  await expect.poll(delivered).toBe(12);

  await ask('callTool', { tool: 'echo', argumentsJson: '{"message":"hi","password":"plum-orchard-41"}' });
  await ask('callTool', { tool: TOGGLE, argumentsJson: '{}' });
  const found = await ask('suggestValues', { names: ['message', 'conditions', 'department', 'password'] });
  expect(found).toMatchObject({
    message: [{ value: 'hi', from: 'call' }],
    conditions: [{ from: 'result', where: 'get-structured-content' }],
    department: expect.arrayContaining([expect.objectContaining({ value: 'Sales', from: 'completion' })]),
    password: [],
  });

  // Saving the list is no consent for a write that was made by hand.
  await ask('runProbe');
  expect(await ask('getRefusedCalls')).toMatchObject([{ tool: TOGGLE }]);
  await ask('restartServer');
  await ask('answerConsent', { tools: [], remember: false });
  await expect.poll(delivered).toBe(7);
  const gate = join(userHome, 'gate.json');
  await answerSaveDialog(first.app, gate);
  const { notes } = await ask('exportGate', await view());
  expect(toolsOf(JSON.parse(readFileSync(gate, 'utf8')).calls)).toEqual(order);
  expect(toolsOf(notes.leftOut)).toEqual([TOGGLE, 'echo']);
  await first.close();
  expect(readFileSync(join(home, 'calls.json'), 'utf8')).not.toContain('plum');

  const env = { HOME: userHome, WEIGHBRIDGE_HOME: home };
  const { stdout, stderr } = await execa(process.execPath, [CLI, 'probe', '--server', 'all'], { env });
  expect(Array.from(stderr.matchAll(/Calling (\S+)/g), ([, tool]) => tool)).toEqual(order);
  expect(stdout).toMatch(/get-tiny-image +it is switched off/);

  const next = await launch(await launchApp({ home }));
  const again = await next.ask('planProbe');
  expect(again.values).toEqual(values);
  expect(toolsOf(again.calls)).toEqual([...order, TOGGLE]);
  await next.ask('callTool', { tool: 'echo', argumentsJson: '{"message": "hello"}' });
  expect(await next.view()).toMatchObject({ callsToRepeat: 7 });
});
