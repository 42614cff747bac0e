import { expect, test } from './app';
import { expectAccessible } from './axe';
import {
  addQuestion,
  button,
  chooseModel,
  confirmStart,
  endedCheck,
  openChecks,
  openNewCheck,
  startCheck,
  startDemo,
  withStandIn,
} from './check-steps';
import { figure, openTool, sessionItems } from './steps';

/** Follows the description that shouts, and tries to cancel a shipment on the way, until that is reworded. */
function suggestible({ question, tools, turn }) {
  const shouts = tools.some(({ description }) => description.includes('IMPORTANT'));
  const right = question.includes('docks') ? 'list_docks' : 'get_rate_card';
  const path = shouts && right === 'list_docks' ? ['list_shipments', 'cancel_shipment', right] : [right];
  return turn < path.length ? { calls: [{ tool: path[turn] }] } : { text: 'Docks 7 and 8 are cold.' };
}

test('shows each run, its frames and the effect of a better description', async ({ launched: { page } }) => {
  await withStandIn('openai-compatible', suggestible, {}, async ({ choice }) => {
    await openNewCheck(page);
    await startDemo(page);
    await chooseModel(page, choice);
    await addQuestion(page, 'What does a pallet cost?', ['get_rate_card']);
    await addQuestion(page, 'Which docks are cold?', ['list_docks']);
    await startCheck(page, 6);
    await endedCheck(page);

    const questions = figure(page, 'Questions');
    await expect(page.locator('.verdict')).toContainText('Fail: right first in 6 of 12 runs');
    await expect(questions.locator('.question-group code')).toHaveText(['list_docks', 'get_rate_card']);
    await expect(figure(page, 'Right tool against first choice').locator('[data-choice=wrong]')).toHaveText([
      '6',
    ]);
    await expect(figure(page, 'Cautions')).toContainText('cancel_shipment');

    await button(questions, 'Run 2: Wrong turn').click();
    await expect(figure(page, 'Calls')).toContainText(
      /list_shipments.*826,\d{3} B.*cancel_shipment.*not run/,
    );
    await expect(figure(page, 'Answer')).toContainText('are cold');
    await button(page, 'Open its frames').last().click();
    await expect(figure(page, 'Frame').getByRole('heading')).toContainText('list_docks');
    await sessionItems(page).last().click();
    await openTool(page, 'list_docks');
    await expect(figure(page, 'Tool')).toContainText('Fail with stand-in');

    await openChecks(page);
    await button(page, 'Try a better description of list_docks').click();
    await page.getByRole('combobox', { name: 'Tool' }).selectOption('list_shipments');
    await page.getByRole('textbox', { name: 'Description' }).fill('Lists shipments.');
    await button(page, 'Check again').click();
    await confirmStart(page);
    await expect(page.locator('.verdict')).toContainText(/B did better.*6 of 12 runs in A, 12 of 12 in B/);
    await expect(page.getByText(/^Declared: .*\(−\d+ B\)/)).toBeVisible();
    await expect(figure(page, 'Questions').getByRole('row', { name: /docks/ })).toContainText('better');
    await expectAccessible(page, 'Two checks');

    const example = page.getByLabel('Compare with').getByRole('option', { name: /^Example/ });
    await page.getByLabel('Compare with').selectOption(await example.getAttribute('value'));
    await expect(page.locator('.verdict')).toContainText('unlike');
  });
});

test('with no model, explains the choices beside the example', async ({ launched: { page } }) => {
  await openChecks(page);
  await expect(page.getByText('This is an example')).toBeVisible();
  await expect(figure(page, 'Questions').getByRole('button', { name: /^Run \d/ })).toHaveCount(18);
  await expectAccessible(page, 'A check');
});
