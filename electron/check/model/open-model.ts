import type { ModelChoice } from '../../../shared/check/model-choice';
import { startConversation } from './conversation';
import { withoutKey } from './diagnose';
import { endpointOf } from './endpoint';
import { FatalModelError } from './errors';
import type { Model, ModelOptions } from './model';
import { offerTools } from './offer-tools';
import { withRetries } from './retry';
import { loadSdkModel, textOf, type Send } from './sdk';

const MAX_OUTPUT_TOKENS = 2048;

/** Loads and contacts nothing until the first request. */
export function openModel(
  choice: ModelChoice,
  givenKey: string | undefined,
  { maxOutputTokens = MAX_OUTPUT_TOKENS, wait }: ModelOptions = {},
): Model {
  const url = endpointOf(choice);
  const key = givenKey?.trim() ?? '';
  const send: Send = async (request) => {
    checkKey(key, url);
    const model = await loadSdkModel(choice, url, key);
    const { content } = await withRetries(
      () => model.doGenerate({ ...request, maxOutputTokens }),
      { url, key, model: choice.model, isOpening: request.prompt.length === 1 },
      request.abortSignal,
      wait,
    );
    return content.map((part) => {
      if (part.type === 'text') return { ...part, text: withoutKey(part.text, key) };
      return part.type === 'tool-call' ? { ...part, input: withoutKey(part.input, key) } : part;
    });
  };
  return {
    name: choice.model,
    converse: (tools, question) => startConversation(send, offerTools(tools, choice.provider), question),
    ask: async (text, abortSignal) =>
      textOf(await send({ prompt: [{ role: 'user', content: [{ type: 'text', text }] }], abortSignal })),
  };
}

function checkKey(key: string, url: URL): void {
  if (/[^ -~]/.test(key))
    throw new FatalModelError('The API key holds a character that no key has. Copy it again.');
  if (!key && url.hostname === 'api.anthropic.com')
    throw new FatalModelError(
      'Anthropic needs an API key. Set ANTHROPIC_API_KEY, or enter one in the window.',
    );
}
