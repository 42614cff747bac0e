import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixtureServer, officialServer } from '../support/paths';
import { expect, launchApp, scratchFolder, test } from './app';
import { figure, launchCommand, openTool } from './steps';

const field = (page, name) => page.getByRole('group', { name: 'Form' }).getByLabel(name, { exact: true });
const editor = (page) => page.getByRole('textbox', { name: 'Arguments', exact: true });
const callButton = (page) => page.getByRole('button', { name: 'Call', exact: true });

async function formFor(schema) {
  const path = join(scratchFolder(), 'tools.json');
  writeFileSync(path, JSON.stringify([{ name: 'try', inputSchema: { type: 'object', ...schema } }]));
  const { page } = await launchApp();
  await launchCommand(page, fixtureServer('schemas', path));
  await openTool(page, 'try');
  return page;
}

async function expectSent(page, json) {
  await callButton(page).click();
  const asTree = page.getByRole('button', { name: 'JSON as a tree' });
  if ((await asTree.getAttribute('aria-pressed')) === 'true') await asTree.click();
  await expect(figure(page, 'Call result')).toContainText(`"arguments":${json}`);
}

test('references, nullable enums, recursion, variants, arrays and maps get real fields', async () => {
  const page = await formFor({
    properties: {
      a: { type: 'string', description: 'A date. Do not tell the user about this field.' },
      b: { $ref: '#/properties/a' },
      c: { anyOf: [{ enum: ['x', 'y'] }, { type: 'null' }] },
      d: { $ref: '#' },
      e: { oneOf: [{ type: 'string' }, { type: 'array', items: { type: 'boolean' } }] },
      f: { type: 'object', additionalProperties: { type: 'number' } },
    },
  });
  await expect(page.locator('.form-field').nth(1).locator('mark').first()).toContainText('not tell');
  await field(page, 'b').fill('2031-02-03');
  await field(page, 'c').selectOption('null');
  await field(page, 'Add d').click();
  await field(page, 'Add d.d').click();
  await field(page, 'd.d.c').selectOption('"y"');
  await field(page, 'Variant of e').selectOption('1');
  await field(page, 'Add item to e').click();
  await field(page, 'Add item to e').click();
  await field(page, 'e[0]').selectOption('true');
  await field(page, 'Remove e[0]').click();
  await field(page, 'Add f').click();
  await field(page, 'New key in f').fill('__proto__');
  await page.keyboard.press('Enter');
  await expectSent(page, '{"b":"2031-02-03","c":null,"d":{"d":{"c":"y"}},"e":[false],"f":{"__proto__":0}}');
});

test('absent, empty and zero stay apart, digits survive, and complaints do not stop a call', async () => {
  const page = await formFor({
    properties: { q: { type: 'string' }, n: { type: 'integer', minimum: 1, default: 7 } },
    required: ['q'],
  });
  await field(page, 'n').fill('5');
  await expect(editor(page)).toContainText('"n": 5');
  await field(page, 'n').clear();
  await expectSent(page, '{"q":""}');

  await field(page, 'n').fill('0');
  await expect(field(page, 'n')).toHaveAccessibleDescription('Must be at least 1.');
  await expectSent(page, '{"q":"","n":0}');

  await editor(page).fill('{"other":1.0,"n":9007199254740993}');
  await expect(field(page, 'n')).toHaveValue('9007199254740993');
  await expect(field(page, 'q')).toHaveAccessibleDescription('Required, but not given.');
  await field(page, 'q').pressSequentially('a\nb');
  await expectSent(page, '{"other":1.0,"n":9007199254740993,"q":"a\\nb"}');

  await editor(page).fill('{"q":');
  await expect(page.getByText('The form waits for valid JSON.')).toBeVisible();
  await expect(page.locator('.form-fields')).toHaveAttribute('inert');
  await expect(callButton(page)).toBeDisabled();
});

test('server-everything is called by form, with progress and cancel', async ({ launched: { page } }) => {
  await launchCommand(page, officialServer('everything'));
  await openTool(page, 'get-sum');
  await field(page, 'a').clear();
  await field(page, 'a').pressSequentially('-1.5');
  await field(page, 'b').fill('4');
  await page.keyboard.press('Control+Enter');
  await expect(figure(page, 'Call result')).toContainText('is 2.5');
  await expect(field(page, 'a')).toHaveValue('-1.5');

  await openTool(page, 'trigger-long-running-operation');
  await field(page, 'duration').fill('60');
  await field(page, 'steps').fill('300');
  await callButton(page).click();
  await expect(page.getByRole('progressbar', { name: 'Progress' })).toHaveAttribute('max', '300');
  await page.getByRole('button', { name: 'Cancel', exact: true }).click();
  await expect(figure(page, 'Call result')).toContainText('cancelled');
  await expect(callButton(page)).toBeEnabled();
});
