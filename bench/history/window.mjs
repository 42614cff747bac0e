// Starts the real window on a generated history, and times it from the start of its process until each paint.
import { launchApp, processIds, pssOf } from '../support/app.mjs';

const TIMEOUT_MS = 120_000;
const SAMPLE_MS = 250;

/** Runs inside the window. The time at which a server's tokens, under `scope`, have been painted. */
function paintedAt(scope) {
  const { document, requestAnimationFrame } = globalThis;
  const hasFigures = () =>
    [...document.querySelectorAll(`${scope} .overview-table .overview-model`)].some(({ textContent }) =>
      /\d/.test(textContent),
    );
  return new Promise((resolve) => {
    const look = () => (hasFigures() ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
}

/** `peakBytes` is 0 where the system does not report PSS. */
export async function rankInWindow(home, history) {
  const { app, page, started } = await launchApp(home);
  let [peakBytes, pids] = [0, []];
  const sample = () => (peakBytes = Math.max(peakBytes, pssOf(pids)));
  const listProcesses = async () => (pids = await processIds(app).catch(() => pids));
  const sampling = setInterval(() => void listProcesses().then(sample), SAMPLE_MS);
  const limit = setTimeout(() => void app.close(), TIMEOUT_MS);
  try {
    const [first, whole] = await Promise.all([
      page.evaluate(paintedAt, '.overview'),
      page.evaluate(paintedAt, '.overview[aria-busy=false]'),
    ]);
    const shown = await page.locator('.overview').innerText();
    await listProcesses().then(sample);
    const browser = Object.values(history.servers).map(({ browser }) => browser?.calls ?? 0);
    const counts = [browser[0], browser[0] + browser[1]].map((calls) => calls.toLocaleString('en'));
    if (!counts.some((calls) => shown.split(/\s+/).includes(calls)))
      throw new Error(`The window does not show browser's ${counts.join(' or ')} calls:\n${shown}`);
    const loading = await page.evaluate(() => performance.timeOrigin);
    return { loadingMs: loading - started, firstMs: first - started, ms: whole - started, peakBytes };
  } finally {
    clearInterval(sampling);
    clearTimeout(limit);
    await app.close();
  }
}
