// Times the real window: Frames under 10,000 frames a second through `weighbridge run`, then two frames of 50 MB.
//
//   npm run bench -- window [--json]
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { ensurePackages } from '../scripts/setup/packages.mjs';
import { ensureBuilt } from '../scripts/setup/stamps.mjs';
import { main } from '../scripts/setup/steps.mjs';
import { ensureDisplay, launchApp } from './support/app.mjs';
import { recordedIds, startClient } from './window/client.mjs';
import * as inPage from './window/in-page.mjs';

const RATE = 10_000;
const FOLLOW_MS = 8000;
const SCROLL_MS = 3000;
/** Smooth means that 95% of frames come within two refreshes of a 60 Hz screen. */
const SMOOTH_MS = 34;
/** Each tool, and a word from the start of its result. */
const LARGE = { text: 'invoice.ts', objects: '"orders"' };

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

const figures = {};
function note(name, measured, target) {
  const value = Math.round(measured);
  figures[name] =
    target === undefined ? { value } : { value, target, verdict: value <= target ? 'met' : 'missed' };
}

/** The browser reports no task under 50 ms, so 0 stands for any of those. */
const longestTask = async (page) => Math.max(0, ...(await page.evaluate(inPage.takeLongTasks)));

async function showFrames(page, label, sessions) {
  const items = page
    .getByRole('listbox', { name: 'Sessions' })
    .getByRole('option')
    .filter({ hasText: label });
  await items.nth(sessions - 1).waitFor();
  await items.first().click();
  await page.getByRole('heading', { name: label }).waitFor();
  await page.getByRole('tablist', { name: 'Session' }).getByRole('tab', { name: 'Frames' }).click();
  await page.locator('#frame-1').waitFor();
}

async function measureFlood(page, home, client) {
  await showFrames(page, 'flood', 2);
  await page.getByRole('region', { name: 'Change' }).waitFor();
  await sleep(1500);
  await longestTask(page);
  await page.evaluate(inPage.watchRows);
  const rate = await client.flood(RATE, FOLLOW_MS);
  const rows = 2 * client.sentAt.length;
  await page.locator(`#frame-${rows - 1}`).waitFor();
  await sleep(200);
  const paints = await page.evaluate(inPage.takePaints);
  const [, { intervals, blank }] = await Promise.all([
    client.flood(RATE, SCROLL_MS),
    page.evaluate(inPage.scrollBack, SCROLL_MS),
  ]);
  const longest = await longestTask(page);
  await client.end();

  const ids = recordedIds(home);
  if (ids.length !== 2 * client.sentAt.length)
    throw new Error(`The recording holds ${ids.length} of ${2 * client.sentAt.length} frames.`);
  // A frame has arrived once its row or a later one is painted. A reply is timed from its request.
  const delays = ids
    .slice(2, rows)
    .map((id, index) => paints.find(({ row }) => row >= index + 2).at - client.sentAt[id]);
  note('frames_per_second', rate);
  note('on_screen_p50_ms', quantile(delays, 0.5), 150);
  note('on_screen_p95_ms', quantile(delays, 0.95), 150);
  note('on_screen_max_ms', quantile(delays, 1), 150);
  note('flood_longest_task_ms', longest, 100);
  note('scroll_interval_p50_ms', quantile(intervals, 0.5));
  note('scroll_interval_p95_ms', quantile(intervals, 0.95), SMOOTH_MS);
  note('scroll_interval_max_ms', quantile(intervals, 1));
  note('scroll_blank_frames', blank, 0);
}

/** The second is opened while the first one's findings and tokens are still being worked out. */
async function measureLargeFrames(page, client) {
  for (const tool of Object.keys(LARGE)) client.call(tool);
  await client.end();
  await showFrames(page, 'large', 1);
  await page.locator('#frame-5').waitFor();
  await longestTask(page);
  for (const [tool, text] of Object.entries(LARGE)) {
    const id = await page.locator('.frame-row', { hasText: `result ${tool}` }).getAttribute('id');
    note(
      `large_${tool}_open_ms`,
      await page.evaluate(inPage.openRow, { row: id.replace('frame-', ''), text }),
      1000,
    );
  }
  await page
    .locator('.frame-facts')
    .getByText(/≈[\d,.]+ tokens/)
    .waitFor();
  await page.locator('.largest-finding').waitFor();
  note('large_longest_task_ms', await longestTask(page), 100);
}

await main(async () => {
  // The other benchmarks' options may come here too.
  const { values } = parseArgs({ strict: false, options: { json: { type: 'boolean' } } });
  ensurePackages();
  ensureBuilt();
  ensureDisplay();
  const userHome = mkdtempSync(join(tmpdir(), 'weighbridge-bench-'));
  const { app, page, home } = await launchApp(userHome);
  const clients = [];
  const start = (label) => clients[clients.push(startClient(home, label)) - 1];
  try {
    // An earlier run gives the change strip something to compare with, as it has in daily use.
    const earlier = start('flood');
    await earlier.flood(RATE, 1000);
    await earlier.end();
    await page.evaluate(inPage.installProbes);
    await measureFlood(page, home, start('flood'));
    await measureLargeFrames(page, start('large'));
  } finally {
    await Promise.all([app.close(), ...clients.map((client) => client.end())]);
    rmSync(userHome, { recursive: true, force: true, maxRetries: 5 });
  }
  const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;
  if (values.json) return console.log(JSON.stringify({ machine, figures }));
  console.log(`The window under load, on ${machine}. A longest task of 0 means that none reached 50 ms.`);
  console.table(figures);
});
