// Opens one large recording in the app, and times what a person would do with it.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchApp, processIds, pssOf } from './app.mjs';
import { callOf } from './recorded-session.mjs';

const TIMEOUT_MS = 240_000;

export async function timed(act) {
  const started = performance.now();
  await act();
  return performance.now() - started;
}

/** Checked on every animation frame, where a locator would back off to half a second. */
function shows(page, selector, text = '') {
  return page
    .waitForFunction(
      ([selector, text]) =>
        [...globalThis.document.querySelectorAll(selector)].some((each) => each.textContent.includes(text)),
      [selector, text],
      { timeout: TIMEOUT_MS },
    )
    .catch((cause) => {
      throw new Error(`The window did not show "${text}" in ${selector}.`, { cause });
    });
}

const counted = (number) => number.toLocaleString('en');

/** Each filter with the rows that it must find, where that follows from the requests alone. */
function filtersOf(frames, hasSmallFrames) {
  const count = (test) => {
    let passed = 0;
    for (let id = 1; id < frames / 2; id++) if (test(callOf(id))) passed++;
    return passed;
  };
  return [
    ['tool:tool_1*', 2 * count(({ name }) => name.startsWith('tool_1'))],
    ['method:tools/list', 2],
    ['from:server', frames / 2],
    ['id:4242', 2],
    // The listing is over 500 bytes too.
    [
      hasSmallFrames ? 'bytes:>500' : 'bytes:>10k',
      count((call) => call.arguments.bytes > 10_000) + (hasSmallFrames ? 1 : 0),
    ],
    ['ms:>1'],
    ['is:request', frames / 2],
    ['is:error', count((call) => call.arguments.fail)],
  ];
}

/** What a person would do with the session. Each step puts its times in `ms`. */
function stepsOf({ app, page }, { path, frames, hasSmallFrames }, ms) {
  const filter = page.getByRole('combobox', { name: 'Filter frames' });
  const click = (selector, hasText) => page.locator(selector, { hasText }).dispatchEvent('click');
  const openTab = (hasText) => page.locator('[role=tab]', { hasText }).dispatchEvent('mousedown');
  const settled = () => shows(page, '.frame-rows[aria-busy=false] [role=option]');
  const status = (text) => shows(page, '.frame-table .status-bar', text);
  const find = async (text) => {
    await filter.fill(text);
    await settled();
  };

  return {
    async open() {
      await app.evaluate(({ dialog }, file) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [file] });
      }, path);
      await shows(page, '.sidebar-note');
      ms['First rows'] = await timed(async () => {
        await click('.sidebar-heading button');
        await shows(page, '[role=tab]', 'Frames');
        await openTab('Frames');
        await settled();
      });
      const delivered = frames / 2 - Math.ceil(frames / 200);
      const allFigures = async () => {
        await status(`${counted(frames)} frames`);
        await shows(page, '.figure[aria-label=Delivered]', counted(delivered));
      };
      ms['All figures'] = ms['First rows'] + (await timed(allFigures));
      if (await page.locator('.figure', { hasText: 'partial' }).count())
        throw new Error(`${path} has a gap. Delete it.`);
    },

    async filter() {
      for (const [text, rows] of filtersOf(frames, hasSmallFrames)) {
        ms[`Filter ${text}`] = await timed(async () => {
          await find(text);
          if (rows) await status(`${counted(rows)} of ${counted(frames)} frames`);
        });
      }
      await find('');
    },

    async sort() {
      for (const column of ['Size', 'Took', 'Message', '#']) {
        ms[`Sort by ${column}`] = await timed(async () => {
          await click('.frame-columns button', column);
          await settled();
        });
      }
      await click('.frame-columns button', '#');
    },

    async search() {
      ms['Body search, first hit'] = await timed(() => find('page-4242-of'));
      // A search of the shorter session can be over before anyone could cancel it.
      if (frames >= 1_000_000) {
        ms['Body search, cancel'] = await timed(async () => {
          await click('.status-bar button', 'Cancel');
          await status('Search stopped');
          await settled();
        });
      }
      ms['Body search, to the end'] = await timed(() => find(`page-${frames / 2 - 1}-of`));
    },

    async budget() {
      ms.Budget = await timed(async () => {
        await openTab('Budget');
        await shows(page, '[aria-label="Bytes over time"].card svg');
      });
      ms.Findings = ms.Budget + (await timed(() => shows(page, '[aria-label=Findings]', 'results examined')));
    },
  };
}

/** The size of the index that the app stores in the background, once it is there. */
async function storedIndexBytes(home) {
  const folder = join(home, 'cache/index');
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(50)) {
    const name = existsSync(folder) && readdirSync(folder).find((each) => !each.endsWith('.tmp'));
    if (name) return statSync(join(folder, name)).size;
  }
  throw new Error('The index was not stored.');
}

/** Starts the app, opens the session and takes the named steps. `peakBytes` is 0 where the system does not report PSS. */
export async function measureLargeSession(userHome, session, stepNames) {
  const launched = await launchApp(userHome);
  const ms = {};
  let peakBytes = 0;
  let sampling;
  try {
    await shows(launched.page, '.sidebar');
    const pids = await processIds(launched.app);
    const sample = () => (peakBytes = Math.max(peakBytes, pssOf(pids)));
    sampling = setInterval(sample, 500);
    const steps = stepsOf(launched, session, ms);
    for (const name of ['open', ...stepNames]) await steps[name]();
    const indexBytes = await storedIndexBytes(launched.home);
    sample();
    return { ms, peakBytes, indexBytes };
  } finally {
    clearInterval(sampling);
    await launched.app.close();
  }
}
