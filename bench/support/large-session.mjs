// Opens one large recording in a fresh app, and times what a person would do with it.
import { launchApp, processIds, pssOf } from './app.mjs';
import { callOf } from './recorded-session.mjs';

const TIMEOUT_MS = 60_000;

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
function filtersOf(frames) {
  const calls = Array.from({ length: frames / 2 - 1 }, (_, index) => callOf(index + 1));
  const count = (test) => calls.filter(test).length;
  return [
    ['tool:tool_1*', 2 * count(({ name }) => name.startsWith('tool_1'))],
    ['method:tools/list', 2],
    ['from:server', frames / 2],
    ['id:4242', 2],
    ['bytes:>10k', count((call) => call.arguments.bytes > 10_000)],
    ['ms:>1'],
    ['is:request', frames / 2],
    ['is:error', count((call) => call.arguments.fail)],
  ];
}

async function exercise({ app, page }, path, frames) {
  const ms = {};
  const filter = page.getByRole('combobox', { name: 'Filter frames' });
  const click = (selector, hasText) => page.locator(selector, { hasText }).dispatchEvent('click');
  const openTab = (hasText) => page.locator('[role=tab]', { hasText }).dispatchEvent('mousedown');
  const settled = () => shows(page, '.frame-rows[aria-busy=false] [role=option]');
  const status = (text) => shows(page, '.frame-table .status-bar', text);
  const clear = async () => {
    await filter.fill('');
    await settled();
  };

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
  ms.Indexed = ms['First rows'] + (await timed(() => status(`${counted(frames)} frames`)));
  const delivered = frames / 2 - Math.ceil(frames / 200);
  ms.Figures = await timed(() => shows(page, '.figure[aria-label=Delivered]', counted(delivered)));
  if (await page.locator('.figure', { hasText: 'partial' }).count())
    throw new Error(`${path} has a gap. Delete it.`);

  for (const [text, rows] of filtersOf(frames)) {
    ms[`Filter ${text}`] = await timed(async () => {
      await filter.fill(text);
      await settled();
      if (rows) await status(`${counted(rows)} of ${counted(frames)} frames`);
    });
  }
  await clear();
  for (const column of ['Size', 'Took', 'Message', '#']) {
    ms[`Sort by ${column}`] = await timed(async () => {
      await click('.frame-columns button', column);
      await settled();
    });
  }
  await click('.frame-columns button', '#');

  ms['Body search, first hit'] = await timed(async () => {
    await filter.fill('page-4242-of');
    await settled();
  });
  const cancel = page.locator('.status-bar button', { hasText: 'Cancel' });
  // A search of the shorter session can be over before anyone could cancel it.
  if (frames >= 1_000_000) {
    ms['Body search, cancel'] = await timed(async () => {
      await cancel.dispatchEvent('click');
      await status('Search stopped');
      await settled();
    });
  }
  ms['Body search, to the end'] = await timed(async () => {
    await filter.fill(`page-${frames / 2 - 1}-of`);
    await settled();
  });

  ms.Budget = await timed(async () => {
    await openTab('Budget');
    await shows(page, '[aria-label="Bytes over time"].card svg');
  });
  ms.Findings = ms.Budget + (await timed(() => shows(page, '[aria-label=Findings]', 'results examined')));
  return ms;
}

/** `peakBytes` is 0 where the system does not report PSS. */
export async function measureLargeSession(userHome, path, frames) {
  const launched = await launchApp(userHome);
  let peakBytes = 0;
  let sampling;
  try {
    await shows(launched.page, '.sidebar');
    const pids = await processIds(launched.app);
    const sample = () => (peakBytes = Math.max(peakBytes, pssOf(pids)));
    sampling = setInterval(sample, 500);
    const ms = await exercise(launched, path, frames);
    sample();
    return { ms, peakBytes };
  } finally {
    clearInterval(sampling);
    await launched.app.close();
  }
}
