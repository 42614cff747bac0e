import { test } from '../../tests/window/app';
import { openChecks } from '../../tests/window/check-steps';
import { figure } from '../../tests/window/steps';
import { capture } from './capture';

test('the example check', async ({ launched: { page } }) => {
  await openChecks(page);
  await figure(page, 'Questions').waitFor();
  await capture(page, 'check');
});
