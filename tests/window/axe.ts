import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from './app';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Every rule runs. Describing each element that passes, and sending that here, would cost more than the rules. */
async function runAxe() {
  const { violations, passes } = await window.axe.run({ preload: false, resultTypes: ['violations'] });
  return { violations, passed: passes.length };
}

/** Fails on a serious or critical violation in what the window shows now, in light or in dark. */
export async function expectAccessible(page, what) {
  // Evaluated, since the page's CSP refuses a script tag.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const { violations, passed } = await page.evaluate(runAxe);
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.slice(0, 4).map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
      );
    expect(passed).toBeGreaterThan(0);
    expect.soft(serious, `${what}, ${colorScheme}`).toEqual([]);
  }
}
