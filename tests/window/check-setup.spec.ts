import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROVIDERS } from '../support/model-stand-ins';
import { answerOpenDialog, answerSaveDialog, expect, launchApp, scratchFolder, test } from './app';
import { expectAccessible } from './axe';
import {
  addQuestion,
  button,
  chooseModel,
  confirmStart,
  endedCheck,
  obliging,
  openChecks,
  openNewCheck,
  questionRows,
  startCheck,
  startDemo,
  withStandIn,
} from './check-steps';
import { figure } from './steps';

const KEY = 'a-key-for-the-stand-in-alone';

function filesHolding(folder, text) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(files.map(({ name }) => name)).toContain('settings.json');
  return files
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => readFileSync(path).includes(text));
}

async function setUp(page, choice, key) {
  await openNewCheck(page);
  await startDemo(page);
  await chooseModel(page, choice, key);
}

test.slow();

for (const provider of PROVIDERS) {
  test(`${provider}: questions are drafted, edited and asked, and a wrong key stops the check`, ({
    launched,
  }) =>
    withStandIn(provider, obliging, { key: KEY }, async ({ choice, requests }) => {
      const { app, page, userHome } = launched;
      await setUp(page, choice, KEY);
      expect(requests).toEqual([]);

      await page.getByLabel('Per tool').fill('1');
      await button(page, 'Draft questions').click();
      await expect(questionRows(page)).toHaveCount(7);
      await page.getByRole('textbox', { name: 'Question 2' }).fill('Please list docks for me');
      for (const number of [7, 6, 5, 4, 3]) await button(page, `Drop question ${number}`).click();

      await chooseModel(page, choice, 'not-the-right-key');
      requests.length = 0;
      await button(page, 'Run the check…').click();
      await expect(page.getByRole('dialog')).toContainText('12 to 60');
      await expect(page.getByRole('dialog')).toContainText(`replies go to stand-in at ${choice.baseUrl}`);
      expect(requests).toEqual([]);
      await confirmStart(page, 3);
      await expect(page.getByRole('alert')).toContainText('refused the API key');
      expect(requests).toHaveLength(1);
      expect((await endedCheck(page)).result.questions.flatMap(({ runs }) => runs)).toEqual([]);

      await openNewCheck(page);
      await chooseModel(page, choice, KEY);
      await startCheck(page, 3);
      const { id, result } = await endedCheck(page);
      expect(result).toMatchObject({ state: 'ok', right_first: 6, counted: 6, complete: true });
      expect(result.questions.map(({ text }) => text)).toEqual([
        'Drafted for get depot status, take 1',
        'Please list docks for me',
      ]);
      const exported = join(userHome, 'result.json');
      await answerSaveDialog(app, exported);
      await answerOpenDialog(app, exported);
      await page.evaluate((id) => window.weighbridge.exportCheck({ id }), id);
      const reopened = await page.evaluate(async () =>
        window.weighbridge.getCheck({ id: await window.weighbridge.openCheck({}) }),
      );
      expect(reopened.result).toEqual(result);
      await launched.close();
      expect(filesHolding(userHome, KEY)).toEqual([]);
    }));
}

test('a check resumes after a cancel and after a quit, and repeats no finished run', ({ launched }) => {
  let [answered, allowed, held] = [0, 2, 0];
  const script = (request) => {
    if (request.turn === 0 && answered === allowed) return new Promise(() => held++);
    if (request.turn === 0) answered++;
    return obliging(request);
  };
  return withStandIn('openai-compatible', script, {}, async ({ choice }) => {
    const { page, home } = launched;
    await setUp(page, choice);
    await addQuestion(page, 'Please list docks', ['list_docks']);
    await startCheck(page);
    await expect.poll(() => held).toBe(1);
    await button(page, 'Cancel').click();
    await expect(page.getByText('2 of 6 runs, stopped')).toBeVisible();

    allowed = 4;
    await button(page, 'Resume').click();
    await expect.poll(() => held, { timeout: 30_000 }).toBe(2);
    await launched.close();

    allowed = Infinity;
    const { page: again } = await launchApp({ home });
    await button(again, 'Launch the demo').click();
    await expect(figure(again, 'Declared')).toBeVisible();
    await openChecks(again);
    await expect(again.getByText('4 of 6 runs, stopped')).toBeVisible();
    await button(again, 'Resume').click();
    await expect.poll(() => answered, { timeout: 30_000 }).toBe(6);
    expect((await endedCheck(again)).result).toMatchObject({ right_first: 6, complete: true });
    expect(answered).toBe(6);
  });
});

test('a check does not resume at another address', ({ launched: { page } }) =>
  withStandIn(
    'openai-compatible',
    () => new Promise(() => undefined),
    {},
    async ({ choice, requests }) => {
      await setUp(page, choice);
      await addQuestion(page, 'Please list docks', ['list_docks']);
      await startCheck(page);
      await expect.poll(() => requests.length).toBe(1);
      await button(page, 'Cancel').click();
      await expect(button(page, 'Resume')).toBeVisible();

      await withStandIn('openai-compatible', obliging, {}, async (other) => {
        await page.evaluate((choice) => window.weighbridge.setModel({ choice }), other.choice);
        await button(page, 'Resume').click();
        await expect(page.getByText(`but the model is now at ${other.choice.baseUrl}`).first()).toBeVisible();
        expect(other.requests).toEqual([]);
      });
    },
  ));

test('questions are imported, refused by name and exported, and a draft is cancelled', ({
  launched: { app, page },
}) =>
  withStandIn(
    'anthropic',
    () => new Promise(() => undefined),
    {},
    async ({ choice, requests }) => {
      await openNewCheck(page);
      await expect(button(page, 'Run the check…')).toBeDisabled();
      await expectAccessible(page, 'a new check');
      await setUp(page, choice);
      await button(page, 'Draft questions').click();
      await expect.poll(() => requests.length).toBe(1);
      await expect(figure(page, 'Questions')).toContainText('0 of 7 tools');
      await button(page, 'Cancel').click();
      await expect(button(page, 'Draft questions')).toBeVisible();
      await expect(page.getByRole('alert')).toHaveCount(0);

      const path = join(scratchFolder(), 'questions.json');
      const questions = [{ id: 'undo', text: 'Call off my order', right_tools: ['cancel_shipment'] }];
      writeFileSync(path, `\ufeff${JSON.stringify({ questions })}`);
      await answerOpenDialog(app, path);
      await button(page, 'Import…').click();
      await expect(page.getByRole('alert')).toContainText('Question "undo" needs the tool "cancel_shipment"');
      await page.getByText('The safe-call rule refuses').click();
      await page.getByLabel('cancel_shipment is read-only').check();
      await button(page, 'Import…').click();
      await expect(questionRows(page)).toHaveCount(1);

      await answerSaveDialog(app, path);
      await button(page, 'Export…').click();
      await expect(page.getByText('Questions saved to')).toBeVisible();
      expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({
        questions,
        read_only_tools: ['cancel_shipment'],
      });

      await button(page, 'Run the check…').click();
      await expect(page.getByRole('dialog')).toContainText('6 to 30');
      await expectAccessible(page, 'the start of a check');
      await page.keyboard.press('Escape');
      await page.getByLabel('cancel_shipment is read-only').uncheck();
      await expect(questionRows(page)).toContainText('cancel_shipment is not called');
      await expect(button(page, 'Run the check…')).toBeDisabled();
      await expectAccessible(page, 'the questions');
    },
  ));
