import {
  Exchange,
  StepQueue,
  type ExchangeTap,
  type Shared,
  type TapListener,
  type TappedRequest,
  type TapRecorder,
} from './exchange-tap';

const MAX_HELD_BYTES = 256 * 1024 * 1024;

/** Records HTTP exchanges, and the frames in them, in the order in which their bytes passed. */
export class HttpTap {
  private readonly shared: Shared;
  private exchanges = 0;

  constructor(
    private readonly recorder: TapRecorder,
    maxHeldBytes = MAX_HELD_BYTES,
  ) {
    const budget = { free: maxHeldBytes };
    this.shared = {
      budget,
      steps: new StepQueue(),
      secrets: new Set(),
      events: new Map(),
      endpoints: new Map(),
    };
  }

  /** The exchange goes to the tap's own recorder, unless it is given another. */
  begin(request: TappedRequest, listener: TapListener = {}, recorder = this.recorder): ExchangeTap {
    return new Exchange(this.shared, recorder, ++this.exchanges, request, listener);
  }

  /** Resolves once all that was given so far has reached the recorder and the listeners. Await it before sealing. */
  settled(): Promise<void> {
    return this.shared.steps.settled();
  }
}
