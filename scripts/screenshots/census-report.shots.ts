import { join } from 'node:path';
import { ROOT } from '../../tests/support/paths';
import { test } from '../../tests/window/app';
import { openCensusReport } from '../../tests/window/open-report';

const { CENSUS_FOLDER } = process.env;

test.skip(!CENSUS_FOLDER, 'Set CENSUS_FOLDER to the folder of a census.');

test('census report', async ({ launched }) => {
  const report = await openCensusReport(launched, join(CENSUS_FOLDER, 'census.jsonl'));
  const lastChart = await report.locator('.card:has(.chart)').last().boundingBox();
  const width = await report.evaluate(() => document.documentElement.clientWidth);
  await report.screenshot({
    path: join(ROOT, 'docs/images/census-report.png'),
    fullPage: true,
    clip: { x: 0, y: 0, width, height: lastChart.y + lastChart.height + 15 },
  });
});
