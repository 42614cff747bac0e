import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../tests/support/paths';
import { expect } from '../../tests/window/app';

const SETTLE_MS = 700;

/** Writes `docs/images/NAME.png`, unless the window shows a path of this computer. */
export async function capture(page, name, colorScheme = 'light') {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  const text = await page.locator('body').innerText();
  for (const folder of [join(ROOT, '.'), homedir(), tmpdir()]) expect(text, name).not.toContain(folder);
  await page.screenshot({ path: join(ROOT, 'docs/images', `${name}.png`) });
}
