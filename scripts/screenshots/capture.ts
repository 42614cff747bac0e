import { join } from 'node:path';
import { ROOT } from '../../tests/support/paths';

const SETTLE_MS = 700;

/** Writes `docs/images/NAME.png`. */
export async function capture(page, name, colorScheme = 'light') {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: join(ROOT, 'docs/images', `${name}.png`) });
}
