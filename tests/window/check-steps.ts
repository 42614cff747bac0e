import { startStandIn } from '../support/model-stand-ins';
import { expect } from './app';
import { figure } from './steps';

export const button = (page, name) => page.getByRole('button', { name, exact: true });

export const questionRows = (page) =>
  page.getByRole('list', { name: 'Questions to ask' }).getByRole('listitem');

/** Drafts "Drafted for list docks, take 1" and so on, and answers such a question by calling that tool. */
export function obliging({ question, tools, turn }) {
  if (tools.length === 0) {
    const words = /^name: "(\w+)"/m.exec(question)[1].replaceAll('_', ' ');
    return { text: JSON.stringify([1, 2, 3].map((take) => `Drafted for ${words}, take ${take}`)) };
  }
  const tool = tools.find(({ name }) => question.includes(name.replaceAll('_', ' ')));
  return turn === 0 && tool ? { calls: [{ tool: tool.name }] } : { text: 'That is all.' };
}

/** Runs `use` with a loopback model, and closes it whatever happens. */
export async function withStandIn(provider, script, options, use) {
  const standIn = await startStandIn(provider, script, options);
  try {
    await use(standIn);
  } finally {
    await standIn.close();
  }
}

export async function openChecks(page) {
  await button(page.getByRole('navigation'), 'Checks').click();
  await expect(page.getByRole('heading', { name: 'Checks', exact: true })).toBeVisible();
}

export async function openNewCheck(page) {
  await openChecks(page);
  if (await button(page, 'New check').isVisible()) await button(page, 'New check').click();
  await expect(figure(page, 'Model')).toBeVisible();
}

export async function startDemo(page) {
  await button(page, 'Use the demo').click();
  await expect(button(page, 'Add a question')).toBeVisible();
}

/** `choice` is a stand-in's. */
export async function chooseModel(page, { provider, model, baseUrl }, key = '') {
  const step = figure(page, 'Model');
  await expect(step.getByRole('button').first()).toBeVisible();
  if (await button(step, 'Change').isVisible()) await button(step, 'Change').click();
  await step.getByRole('radio', { name: provider === 'anthropic' ? 'Anthropic' : 'Other' }).click();
  await step.getByLabel('Model name').fill(model);
  await step.getByLabel('Address').fill(baseUrl);
  await step.getByLabel('Key', { exact: true }).fill(key);
  await button(step, 'Use this model').click();
  await expect(step).toContainText(`${model} at ${baseUrl}`);
}

export async function addQuestion(page, text, rightTools) {
  const count = await questionRows(page).count();
  await button(page, 'Add a question').click();
  const row = questionRows(page).nth(count);
  await row.getByRole('textbox').fill(text);
  await row.getByRole('button', { name: 'Right tools' }).click();
  for (const name of rightTools) await page.getByRole('menuitemcheckbox', { name, exact: true }).click();
  await page.keyboard.press('Escape');
}

/** In the dialog that starts a check. */
export async function confirmStart(page, runs) {
  const dialog = page.getByRole('dialog', { name: 'Start the check' });
  if (runs) await dialog.getByLabel('Runs per question').fill(String(runs));
  await button(dialog, 'Start').click();
  await expect(dialog).toBeHidden({ timeout: 30_000 });
}

export async function startCheck(page, runs) {
  await button(page, 'Run the check…').click();
  await confirmStart(page, runs);
}

/** The newest check, once it has ended. */
export async function endedCheck(page) {
  const newest = () =>
    page.evaluate(async () => {
      const [{ id }] = await window.weighbridge.listChecks({});
      return { id, ...(await window.weighbridge.getCheck({ id })) };
    });
  await expect.poll(async () => (await newest()).running, { timeout: 60_000 }).toBe(false);
  return newest();
}
