import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { HOST_INPUT, writeServer } from '../support/editable-server';
import { CLI, officialServer } from '../support/paths';
import { expect, launchApp, scratchFolder, test } from './app';
import { callTool, figure, launchCommand, sessionItems } from './steps';

const ask = (page, name, input = {}) =>
  page.evaluate(([call, given]) => window.weighbridge[call](given), [name, input]);

const viewOf = async (page, connection) =>
  (await ask(page, 'listConnections')).find(({ id }) => id === connection);

/** The calls in a recording and their results, read without the product's own reader. */
function callsIn(path) {
  const messages = readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line.includes('"jsonrpc"') && line.endsWith('}'))
    .map((line) => JSON.parse(line));
  return messages
    .filter(({ method }) => method === 'tools/call')
    .map(({ id, params }) => ({
      call: `${params.name} ${JSON.stringify(params.arguments)}`,
      result: messages.find((reply) => reply.id === id && reply.result)?.result,
    }));
}

function recordedCalls(home, session, count) {
  const calls = callsIn(join(home, 'sessions', `${session}.wbrec`));
  expect(calls.filter(({ result }) => result)).toHaveLength(count);
  return calls;
}

const sizeOf = ({ result }) => Buffer.byteLength(JSON.stringify(result));

/** Probes, makes `byHand`, and restarts five times. Holds each claim against the recordings, and returns the claims. */
async function restartFiveTimes({ page, home }, command, byHand, env = {}) {
  const spec = { kind: 'stdio', command, env };
  const { id: connection } = await ask(page, 'launchServer', { spec, save: false });
  await ask(page, 'runProbe', { connection });
  for (const [tool, args] of byHand)
    await ask(page, 'callTool', { connection, tool, argumentsJson: JSON.stringify(args) });
  const { session: first, callsToRepeat } = await viewOf(page, connection);
  expect(callsToRepeat).toBeGreaterThan(byHand.length);

  const sessions = [first];
  for (let restart = 0; restart < 5; restart++) {
    await ask(page, 'restartServer', { connection });
    await ask(page, 'answerConsent', { connection, tools: byHand.map(([tool]) => tool), remember: false });
    const now = await viewOf(page, connection);
    expect(now.callsToRepeat).toBe(callsToRepeat);
    sessions.push(now.session);
  }
  await ask(page, 'stopServer', { connection });

  const claims = [];
  for (const [index, session] of sessions.slice(1).entries()) {
    await expect(async () => {
      const before = recordedCalls(home, sessions[index], callsToRepeat);
      const now = recordedCalls(home, session, callsToRepeat);
      expect(now.map(({ call }) => call)).toEqual(before.map(({ call }) => call));
      const differences = now.flatMap((call, nth) =>
        call.result.isError || before[nth].result.isError ? [] : sizeOf(call) - sizeOf(before[nth]),
      );
      const claim = await ask(page, 'getSessionChange', { session });
      expect(claim).toMatchObject({
        against: sessions[index],
        declared: { bytes: 0 },
        coverage: { compared: callsToRepeat, complete: true },
        totals: { growth: { bytes: differences.reduce((sum, bytes) => sum + bytes) } },
      });
      if (!differences.some((bytes) => bytes > 0)) expect(claim.findings['call-grew']).toBeUndefined();
      if (!differences.some((bytes) => bytes < 0)) expect(claim.findings['call-shrank']).toBeUndefined();
      claims[index] = { bytes: claim.totals.growth.bytes, otherCauses: claim.otherCauses, results: now };
    }).toPass({ timeout: 10_000 });
  }
  return claims;
}

const sizesOf = ({ results }, tool) => results.filter(({ call }) => call.startsWith(tool)).map(sizeOf);

async function filesystemClaimsNothing(launched) {
  const folder = scratchFolder();
  const path = join(folder, 'page.txt');
  writeFileSync(path, 'short');
  const read = ['read_text_file', { path }];
  const claims = await restartFiveTimes(launched, officialServer('filesystem', folder), [
    read,
    ['write_file', { path, content: 'long '.repeat(400) }],
    read,
    read,
    ['write_file', { path, content: 'short' }],
  ]);
  expect(claims.map(({ bytes }) => bytes)).toEqual([0, 0, 0, 0, 0]);
  expect(Math.max(...sizesOf(claims[4], 'read_text_file'))).toBeGreaterThan(2000);
}

async function memoryClaimsWhatItsFileKept(launched) {
  const entities = [{ name: 'scale', entityType: 'tool', observations: ['weighs '.repeat(100)] }];
  const read = ['read_graph', {}];
  const [first, ...later] = await restartFiveTimes(
    launched,
    officialServer('memory'),
    [read, ['create_entities', { entities }], read, read],
    { MEMORY_FILE_PATH: join(scratchFolder(), 'memory.jsonl') },
  );
  expect(first.bytes).toBeGreaterThan(700);
  expect(first.otherCauses).toEqual(['What create_entities wrote may outlast a run.']);
  expect(later.map(({ bytes }) => bytes)).toEqual([0, 0, 0, 0]);
}

async function everythingStaysInStep(launched) {
  const toggle = ['toggle-subscriber-updates', {}];
  const echo = ['echo', { message: 'again' }];
  const claims = await restartFiveTimes(launched, officialServer('everything'), [toggle, echo, toggle, echo]);
  for (const claim of claims) {
    const [on, off] = sizesOf(claim, toggle[0]);
    expect(on).toBeGreaterThan(off);
  }
}

test('five restarts of each official server claim only what it produced', async ({ launched }) => {
  await Promise.all([
    filesystemClaimsNothing(launched),
    memoryClaimsWhatItsFileKept(launched),
    everythingStaysInStep(launched),
  ]);
});

test('a saving that follows a refused write says what was left out, and is not green', async () => {
  const folder = scratchFolder();
  const { page } = await launchApp();
  await launchCommand(page, writeServer(folder, { keepsNotes: true }));
  const calls = [
    ['read_page', {}],
    ['save_note', { text: 'n'.repeat(500) }],
    ['read_page', {}],
  ];
  for (const [index, [tool, args]] of calls.entries()) {
    await callTool(page, tool, args);
    await expect(figure(page, 'Delivered')).toContainText(`${index + 1} result`);
  }
  const restart = () => page.getByRole('main').getByRole('button', { name: 'Restart', exact: true }).click();
  const [change, causes] = [figure(page, 'Change'), figure(page, 'Other causes')];
  await restart();
  await page.getByRole('checkbox').check();
  await page.getByRole('button', { name: 'Allow only this time' }).click();
  await expect(change).toContainText('3 paired calls no change');
  await expect(causes).toHaveCount(0);

  await restart();
  await page.getByRole('button', { name: 'Skip these' }).click();
  await expect(change).toContainText('−500 B');
  await expect(causes).toContainText('This run left out 1 call (save_note).');
  await expect(change.locator('.shrank')).toHaveCount(0);
});

for (const [needs, symptom] of [
  ['call', '1 call now fails'],
  ['start', 'The end of stderr'],
]) {
  test(`a replay whose ${needs} lacks the host's variable offers to enter it`, async () => {
    const { page, home, userHome } = await launchApp();
    const command = writeServer(scratchFolder(), { needsBookDir: needs });
    await execa(process.execPath, [CLI, 'run', '--', ...command], {
      env: { HOME: userHome, WEIGHBRIDGE_HOME: home, BOOK_DIR: 'books' },
      input: HOST_INPUT,
    });
    await sessionItems(page).click();
    await page.getByRole('main').getByRole('button', { name: 'Replay', exact: true }).click();
    await page.getByRole('button', { name: 'Replay 1 call' }).click();
    await expect(page.getByRole('main')).toContainText(symptom);
    const hint = page.getByText("the host's variables were not recorded");
    await expect(hint).toBeVisible();
    await page.getByRole('button', { name: 'Replay with variables…' }).click();
    await page.getByRole('textbox', { name: 'Environment' }).fill('BOOK_DIR=books');
    await page.getByRole('button', { name: 'Replay 1 call' }).click();
    await expect(figure(page, 'Change')).toContainText(/original run.*1 paired call no change/);
    await expect(hint).toHaveCount(0);
  });
}
