import type { LanguageModelV3, LanguageModelV3CallOptions, LanguageModelV3Content } from '@ai-sdk/provider';
import type { Cut } from '../../../shared/check/check';
import type { ModelChoice } from '../../../shared/check/model-choice';
import { networkFetch } from '../../network/fetch';

/** The AI SDK's provider layer: one request for each call, with no tool execution, repair, logging or gateway. */
export type SdkRequest = LanguageModelV3CallOptions;
type SdkContent = LanguageModelV3Content[];
export type Send = (request: SdkRequest) => Promise<{ content: SdkContent; cut?: Cut; inputTokens: number }>;

/** A local model sends nothing until it has finished, which can take longer than the 5 minutes that `fetch` allows. */
export const REPLY_MINUTES = 30;

// A redirect would take the key and the tools to a host that the user did not choose.
const patientFetch: typeof fetch = (input, init) =>
  networkFetch(input, { ...init, redirect: 'manual' }, REPLY_MINUTES * 60_000);

export async function loadSdkModel(choice: ModelChoice, url: URL, key: string): Promise<LanguageModelV3> {
  // Both are always given, or the SDK would look for them in the environment.
  const settings = { baseURL: url.href, apiKey: key, fetch: patientFetch };
  if (choice.provider === 'anthropic') {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return createAnthropic(settings).languageModel(choice.model);
  }
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({
    ...settings,
    name: 'endpoint',
    transformRequestBody: url.hostname === 'api.openai.com' ? withOpenAiTokenLimit : undefined,
  }).chatModel(choice.model);
}

/** OpenAI's reasoning models refuse `max_tokens`, which is the name that local servers know. */
function withOpenAiTokenLimit({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> {
  return { ...body, max_completion_tokens: max_tokens };
}

export function textOf(content: SdkContent): string {
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}
