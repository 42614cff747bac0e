import { randomUUID } from 'node:crypto';
import { InputError } from '../../shared/errors';
import type { ToolDefinition } from '../../shared/protocol/tool';
import type { CallList, ListedCall } from '../../shared/replay/call-list';
import { callKey, planReplay } from '../../shared/replay/plan-replay';
import type { PlannedCall } from '../../shared/safety/probe-plan';
import {
  compactArguments,
  obstacleTo,
  storeCallList,
  storedCallList,
  type CallsOwner,
} from '../settings/kept-calls';

export function handCall({ tool, argumentsJson }: PlannedCall): ListedCall {
  return { id: randomUUID(), tool, argumentsJson, on: true, source: 'hand' };
}

/**
 * A launched server's list of calls: in order, repeats included, since a server may keep state. Secrets are whole
 * here, unlike on disk. A call that is made by hand joins it at once, and is stored once the whole list is saved.
 */
export class ServerCalls {
  list: CallList = { calls: [], values: {} };
  /** As it was last read or stored. */
  private known: CallList = this.list;
  private readonly unsaved = new Set<string>();

  constructor(
    private readonly owner: () => CallsOwner,
    private readonly onChange: () => void,
  ) {}

  get switchedOn(): ListedCall[] {
    return this.list.calls.filter(({ on }) => on);
  }

  /** @throws InputError if the file is damaged */
  load(): void {
    this.list = this.known = storedCallList(this.owner());
  }

  /** The listed call that this one stands for, else a new one. It follows all that were `made`, as it may rest on them. */
  placeOf(call: PlannedCall, made: ReadonlySet<string>): ListedCall {
    const calls = this.switchedOn;
    const found = calls
      .slice(calls.findLastIndex(({ id }) => made.has(id)) + 1)
      .find((each) => each.tool === call.tool && callKey(each) === callKey(call));
    return found ?? this.append([handCall(call)])[0]!;
  }

  append(calls: ListedCall[]): ListedCall[] {
    for (const { id } of calls) this.unsaved.add(id);
    this.change([...this.list.calls, ...calls]);
    return calls;
  }

  /** Takes back what `append` added. */
  retract(ids: ReadonlySet<string>): void {
    this.change(this.list.calls.filter(({ id }) => !ids.has(id) || !this.unsaved.has(id)));
  }

  /** Throws at once for arguments that are no JSON object. */
  replace({ calls, values }: CallList): void {
    this.change(
      calls.map(({ id, tool, argumentsJson, on, source }) => ({
        id,
        tool,
        argumentsJson: compactArguments({ tool, argumentsJson }),
        on,
        source,
      })),
      values,
    );
    this.unsaved.clear();
  }

  /** A call that is in the list already keeps its place. */
  markSaved(call: PlannedCall, secretValues: string[]): void {
    const argumentsJson = compactArguments(call);
    const obstacle = obstacleTo(argumentsJson, secretValues);
    if (obstacle) {
      throw new InputError(
        `The call was not saved: its arguments ${obstacle}. Change them, or call it by hand.`,
      );
    }
    const alike = this.alike(call);
    const old = alike.find(({ source }) => source === 'saved') ?? alike[0];
    const saved: ListedCall = { ...(old ?? handCall(call)), argumentsJson, on: true, source: 'saved' };
    this.unsaved.delete(saved.id);
    const { calls } = this.list;
    this.change(old ? calls.map((each) => (each === old ? saved : each)) : [...calls, saved]);
  }

  /** Saving a call that may write was consent for one command. Under another, it is asked about like one by hand. */
  withdrawConsent(tools: ToolDefinition[]): void {
    const { calls } = this.list;
    const risky = new Set(planReplay(calls, tools).refused.map(({ id }) => id));
    this.change(
      calls.map((call) =>
        call.source === 'saved' && risky.has(call.id) ? { ...call, source: 'hand' } : call,
      ),
    );
  }

  /** Gives a sentence for the user if a part was not stored. */
  async store(secretValues: string[]): Promise<string | undefined> {
    const list = { ...this.list, calls: this.list.calls.filter(({ id }) => !this.unsaved.has(id)) };
    const { known } = this;
    this.known = list;
    try {
      return await storeCallList(this.owner(), list, known, secretValues);
    } catch (error) {
      this.known = known;
      throw error;
    }
  }

  private alike(call: PlannedCall): ListedCall[] {
    const key = callKey(call);
    return this.list.calls.filter((each) => each.tool === call.tool && callKey(each) === key);
  }

  private change(calls: ListedCall[], values = this.list.values): void {
    this.list = { calls, values };
    this.onChange();
  }
}
