/** Runs `action` at once, and once more at the end of each pause in which it was asked for again. */
export function throttle(pauseMs: number, action: () => void): () => void {
  let pausing = false;
  let wanted = false;
  const run = (): void => {
    wanted = pausing;
    if (pausing) return;
    pausing = true;
    setTimeout(() => {
      pausing = false;
      if (wanted) run();
    }, pauseMs).unref();
    action();
  };
  return run;
}
