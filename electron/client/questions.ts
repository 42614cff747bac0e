import { randomUUID } from 'node:crypto';
import type { OpenQuestion, Question, Reply } from '../../shared/ipc/capability-calls';
import { indentJson } from '../../shared/json/reformat';
import { joinFields, oneLineObject, splitFields, stringIn } from './messages';

const CANCELLED = '{"action":"cancel"}';

/** The questions that wait for the user, oldest first. */
export class Questions {
  private readonly waiting = new Map<OpenQuestion, (resultJson: string) => void>();

  constructor(private readonly onChange: () => void) {}

  get open(): OpenQuestion[] {
    return [...this.waiting.keys()];
  }

  /** Resolves with the elicitation's result. Aborting withdraws the question, which counts as cancelled. */
  ask(question: Question, signal: AbortSignal): Promise<string> {
    if (signal.aborted) return Promise.resolve(CANCELLED);
    const open = { ...question, id: randomUUID() };
    return new Promise((resolve) => {
      const settle = (resultJson: string): void => {
        this.waiting.delete(open);
        signal.removeEventListener('abort', withdraw);
        this.onChange();
        resolve(resultJson);
      };
      const withdraw = (): void => settle(CANCELLED);
      signal.addEventListener('abort', withdraw);
      this.waiting.set(open, settle);
      this.onChange();
    });
  }

  answer(id: string, { action, contentJson = '{}' }: Reply): void {
    const question = this.open.find((open) => open.id === id);
    if (!question) return;
    const hasContent = action === 'accept' && question.mode === 'form';
    const content = hasContent ? oneLineObject(contentJson, 'The answers') : undefined;
    this.waiting.get(question)!(joinFields({ action: JSON.stringify(action), content }));
  }
}

/** Reads the parameters of `elicitation/create`. */
export function questionIn(paramsJson: string): Question {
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
