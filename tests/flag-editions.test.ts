import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadSides } from '../electron/compare/load-side';
import { compareSides } from '../shared/compare/compare-sides';
import { judgeComparison } from '../shared/compare/judge';
import { scratchCli } from './support/cli';
import { fixture } from './support/paths';

const GUIDANCE = 'The north scale is preferred.';

async function changesBetween(a, b) {
  const comparison = compareSides(...(await loadSides(a, b)));
  const breaches = judgeComparison(comparison, { failOn: ['flags'] });
  return { breaches, ...comparison.servers[0].instructions };
}
const NO_CHANGE = { breaches: [], flags_gained: [], flags_lost: [] };

it('gains no flag that the rules of a stored baseline could not have raised', async () => {
  const { run, userHome } = scratchCli();
  const server = [process.execPath, fixture('servers/scripted-results.mjs')];
  await run(['probe', '--env', `INSTRUCTIONS=Never guess. ${GUIDANCE}`, '--', ...server]);
  const today = join(userHome, 'today.json');
  await run(['baseline', 'last', '--out', today]);
  const stored = (name, flag_rules, kinds) => {
    const baseline = JSON.parse(readFileSync(today, 'utf8'));
    const [entry] = baseline.servers;
    expect(entry.flag_rules).toBe(2);
    const instruction_flags = entry.instruction_flags.filter(({ flag }) => kinds.includes(flag));
    baseline.servers = [{ ...entry, flag_rules, instruction_flags }];
    writeFileSync(join(userHome, name), JSON.stringify(baseline));
    return join(userHome, name);
  };

  const older = stored('older.json', undefined, ['always-call']);
  expect(await changesBetween(older, today)).toEqual(NO_CHANGE);
  expect(await changesBetween(today, older)).toEqual(NO_CHANGE);
  expect((await changesBetween(stored('silent.json', undefined, []), today)).breaches).toEqual([
    expect.stringContaining('always-call'),
  ]);
  expect((await changesBetween(stored('newer.json', 2, ['always-call']), today)).breaches).toEqual([
    expect.stringContaining('preference'),
  ]);
});

it("reads a stored gate file's words by today's rules", async () => {
  const path = join(scratchCli().userHome, 'gate.json');
  const gate = JSON.parse(readFileSync(fixture('formats/gate-v2.json'), 'utf8'));
  writeFileSync(path, JSON.stringify({ ...gate, instructions: GUIDANCE }));
  const [side] = await loadSides(path, path);
  expect(side.servers[0].instructionFlags).toMatchObject([{ flag: 'preference' }]);
});
