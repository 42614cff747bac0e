import { randomUUID } from 'node:crypto';
import { indentJson } from '../../shared/json/reformat';
import { joinFields, oneLineObject, splitFields, stringIn } from '../../shared/protocol/messages';
import type { Elicitation, OpenElicitation, Reply, Sampling } from '../../shared/servers/client-capabilities';
import { samplingResult } from './sampling';

const CANCELLED = '{"action":"cancel"}';

/** The elicitations and sampling requests that wait for the user, oldest first. */
export class Elicitations {
  private readonly waiting = new Map<OpenElicitation, (resultJson: string | undefined) => void>();

  constructor(private readonly onChange: () => void) {}

  get open(): OpenElicitation[] {
    return [...this.waiting.keys()];
  }

  /** Resolves with the result, which a declined sampling request lacks. Aborting counts as cancelling. */
  ask(elicitation: Elicitation | Sampling, signal: AbortSignal): Promise<string | undefined> {
    const cancelled = elicitation.mode === 'sampling' ? undefined : CANCELLED;
    if (signal.aborted) return Promise.resolve(cancelled);
    const open = { ...elicitation, id: randomUUID() };
    return new Promise((resolve) => {
      const settle = (resultJson: string | undefined): void => {
        this.waiting.delete(open);
        signal.removeEventListener('abort', withdraw);
        this.onChange();
        resolve(resultJson);
      };
      const withdraw = (): void => settle(cancelled);
      signal.addEventListener('abort', withdraw);
      this.waiting.set(open, settle);
      this.onChange();
    });
  }

  answer(id: string, { action, contentJson = '{}', text = '' }: Reply): void {
    const elicitation = this.open.find((open) => open.id === id);
    if (!elicitation) return;
    const settle = this.waiting.get(elicitation)!;
    if (elicitation.mode === 'sampling')
      return settle(action === 'accept' ? samplingResult(text) : undefined);
    const hasContent = action === 'accept' && elicitation.mode === 'form';
    const content = hasContent ? oneLineObject(contentJson, 'The answers') : undefined;
    settle(joinFields({ action: JSON.stringify(action), content }));
  }
}

/** Reads the parameters of `elicitation/create`. */
export function elicitationIn(paramsJson: string): Elicitation {
  const params = splitFields(paramsJson);
  const message = stringIn(params.message) ?? '';
  if (stringIn(params.mode) === 'url') return { mode: 'url', message, url: stringIn(params.url) ?? '' };
  const schemaJson = params.requestedSchema ?? '{"type":"object"}';
  const properties = Object.entries(splitFields(splitFields(schemaJson).properties ?? '{}'));
  const defaults = properties.map(([name, schema]) => [name, splitFields(schema!).default] as const);
  return {
    mode: 'form',
    message,
    schemaJson,
    defaultsJson: indentJson(joinFields(Object.fromEntries(defaults))),
  };
}
