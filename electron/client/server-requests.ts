import { member, stringOf } from '../../shared/json/outline';
import { fieldJson, splitFields, type Fields, type Incoming } from './messages';

/** None are optional ones, since servers vary their tools by them. */
export const CLIENT_CAPABILITIES = {};

/** The `result` or `error` for a request that a legacy server makes of us. */
export function answerServerRequest({ method }: Incoming): Fields {
  if (method === 'ping') return { result: '{}' };
  return { error: JSON.stringify({ code: -32601, message: 'Method not found' }) };
}

export function isInputRequired({ frame, body }: Incoming): boolean {
  return stringOf(frame, member(body, 'resultType')) === 'input_required';
}

/** What the next round adds to a modern request, or undefined if the server wants input that we cannot give. */
export function answerInputRequired(reply: Incoming): Fields | undefined {
  const questions = Object.keys(splitFields(fieldJson(reply, 'inputRequests') ?? '{}'));
  const requestState = fieldJson(reply, 'requestState');
  return questions.length === 0 && requestState !== undefined ? { requestState } : undefined;
}
