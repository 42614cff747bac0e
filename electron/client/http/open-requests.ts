import { idKey, keysMeantBy, type Outgoing } from './outgoing';

const MAX_GIVEN_UP = 1000;

/** The requests of one POST. */
export class Flight {
  /** The ids that are still owed a reply, by key. */
  readonly owed: Map<string, string>;
  /** Aborts once nobody waits for a reply. */
  readonly settled = new AbortController();
  /** Closes the POST's stream. */
  readonly cancelled = new AbortController();
  readonly over = new Promise<unknown>((resolve) => this.settled.signal.addEventListener('abort', resolve));
  /** An error that came without an id. */
  refusal: Buffer | undefined;
  hasResult = false;

  /** A silent one is ours: its reply is not passed on. */
  constructor(
    readonly message: Outgoing,
    readonly isSilent = false,
  ) {
    this.owed = new Map(message.ids.map((id) => [idKey(id), id]));
  }

  get isSettled(): boolean {
    return this.settled.signal.aborted;
  }
}

/** Which requests are owed a reply, whatever their ids. A reply may come on any connection. */
export class OpenRequests {
  readonly flights = new Set<Flight>();
  private readonly byKey = new Map<string, Flight>();
  /** These have had an error of ours, so a late reply would be their second. */
  private readonly givenUp = new Set<string>();

  add(flight: Flight): void {
    this.flights.add(flight);
    for (const key of flight.owed.keys()) {
      this.byKey.set(key, flight);
      this.givenUp.delete(key);
    }
  }

  /** Crosses the id off, and says whose it was. `carrier` is the POST whose response named it. */
  settle(id: string | undefined, carrier?: Flight): Flight | undefined {
    for (const key of keysMeantBy(id)) {
      const flight = carrier?.owed.has(key) ? carrier : this.byKey.get(key);
      if (!flight) continue;
      flight.owed.delete(key);
      if (this.byKey.get(key) === flight) this.byKey.delete(key);
      if (flight.owed.size === 0) {
        this.flights.delete(flight);
        flight.settled.abort();
      }
      return flight;
    }
    return undefined;
  }

  /** Returns the ids that were still owed. */
  giveUp(flight: Flight): string[] {
    const ids = [...flight.owed.values()];
    for (const id of ids) {
      this.settle(id, flight);
      if (this.givenUp.add(idKey(id)).size > MAX_GIVEN_UP)
        this.givenUp.delete(this.givenUp.values().next().value!);
    }
    return ids;
  }

  wasGivenUp(id: string | undefined): boolean {
    return id !== undefined && this.givenUp.has(idKey(id));
  }
}
