// Each of these runs inside the window, so it can use nothing from around it.
/* global window, document, MutationObserver, requestAnimationFrame */

export function installProbes() {
  window.longTasks = [];
  new PerformanceObserver((list) =>
    window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({
    type: 'longtask',
  });
  // A message posted while a frame is being prepared is handled once that frame has been painted.
  window.painted = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(Date.now());
      port2.postMessage(null);
    });
}

export const takeLongTasks = () => window.longTasks.splice(0);

/** Notes the newest row in view, and the time, at each paint that follows a change in the list. */
export function watchRows() {
  const list = document.querySelector('.frame-rows');
  let waiting = false;
  const look = async () => {
    waiting = false;
    const { top, bottom } = list.getBoundingClientRect();
    const newest = [...list.querySelectorAll('.frame-row')].findLast(
      (row) => row.getBoundingClientRect().top < bottom,
    );
    if (newest?.getBoundingClientRect().bottom > top)
      window.paints.push({ row: Number(newest.id.replace('frame-', '')), at: await window.painted() });
  };
  window.paints = [];
  window.rowWatcher = new MutationObserver(() => {
    if (!waiting) requestAnimationFrame(look);
    waiting = true;
  });
  window.rowWatcher.observe(list, { childList: true, attributes: true, subtree: true });
}

export function takePaints() {
  window.rowWatcher.disconnect();
  return window.paints;
}

/** Scrolls back at 3,000 pixels a second. Gives the times between frames, and how many frames showed no rows. */
export async function scrollBack(durationMs) {
  const list = document.querySelector('.frame-rows');
  const nextFrame = () => new Promise(requestAnimationFrame);
  const intervals = [];
  let blank = 0;
  list.scrollTop -= 100;
  const started = await nextFrame();
  for (let last = started; last - started < durationMs;) {
    const now = await nextFrame();
    const { x, y, width, height } = list.getBoundingClientRect();
    if (!document.elementFromPoint(x + width / 2, y + height / 2).closest('.frame-row')) blank++;
    list.scrollTop -= 3 * (now - last);
    intervals.push(now - last);
    last = now;
  }
  return { intervals, blank };
}

/** The milliseconds from a click on a row to a painted body that contains `text`. */
export async function openRow({ row, text }) {
  const clicked = Date.now();
  document.getElementById(`frame-${row}`).click();
  do {
    if (Date.now() - clicked > 20_000) throw new Error('The frame did not open.');
    await new Promise(requestAnimationFrame);
  } while (
    !document.querySelector('[aria-label="Frame"] :is(.reader-rows, .cm-content)')?.textContent.includes(text)
  );
  return (await window.painted()) - clicked;
}
