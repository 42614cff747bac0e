type Step = () => void | Promise<void>;

/** Runs steps in the order given: at once, unless an earlier one is still at work. */
export class StepQueue {
  private last: Promise<void> | undefined;

  constructor(private readonly onError: (error: unknown) => void) {}

  add(step: Step): void {
    try {
      const work = this.last ? this.last.then(step) : step();
      if (!work) return;
      const last: Promise<void> = work.catch(this.onError).then(() => {
        if (this.last === last) this.last = undefined;
      });
      this.last = last;
    } catch (error) {
      this.onError(error);
    }
  }

  settled(): Promise<void> {
    return this.last ?? Promise.resolve();
  }
}
