import type { APICallError } from '@ai-sdk/provider';
import { messageOf } from '../../../shared/errors';
import { explainCertificateFault, explainProxyFault, retryAfterMs } from '../../network/explain-failure';
import { REPLY_MINUTES } from './sdk';

interface Diagnosis {
  action: 'stop' | 'retry' | 'give-up';
  message: string;
  retryAfterMs?: number;
}

export interface RequestFacts {
  url: URL;
  model: string;
  key: string;
  /** It holds only a question and the tools, so a refusal would meet every run. */
  isOpening: boolean;
}

const UNREACHABLE: [RegExp, string][] = [
  [/ECONNREFUSED/, 'nothing is listening there'],
  [/ENOTFOUND|EAI_AGAIN/, 'its host name was not found'],
  [/EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL|CONNECT_TIMEOUT/, 'no connection could be made'],
  [/ERR_SSL|ERR_TLS/, 'a secure connection could not be made'],
  [/bad port|HPE_/, 'that port does not serve HTTP'],
];
const MAX_DETAIL = 300;

export function diagnose(error: unknown, { url, model, key, isOpening }: RequestFacts): Diagnosis {
  const { statusCode: status, responseHeaders, responseBody = '', cause } = error as Partial<APICallError>;
  const said = withoutKey(messageOf(error), key).replace(/\s+/g, ' ').slice(0, MAX_DETAIL);
  const stop = (message: string): Diagnosis => ({ action: 'stop', message });
  if (/UND_ERR_(HEADERS|BODY)_TIMEOUT/.test(causesOf(error)))
    return stop(
      `${url.href} gave no reply in ${REPLY_MINUTES} minutes. Use a faster model, or a lower token limit.`,
    );
  // A reply that breaks off in its body still has a status.
  if (status === undefined || /UND_ERR_|ECONNRESET/.test(causesOf(cause))) {
    const fault = explainProxyFault(error, url) ?? explainCertificateFault(error, url.host);
    if (fault) return stop(`Cannot reach ${url.href}. ${fault}`);
    const reason = UNREACHABLE.find(([pattern]) => pattern.test(causesOf(error)))?.[1];
    if (reason)
      return stop(`Cannot reach ${url.href}: ${reason}. Check the base URL, and that the model is running.`);
    return { action: 'retry', message: `The request to ${url.href} failed: ${said}` };
  }
  // A provider's own words for a wrong key can quote part of it.
  if (status === 401 || status === 403) {
    return stop(
      key
        ? `${url.href} refused the API key (HTTP ${status}). Check the key, and that it may use "${model}".`
        : `${url.href} needs an API key (HTTP ${status}), and none was sent. See "Keys" in docs/check.md.`,
    );
  }
  const message = `${url.href} answered HTTP ${status}: ${said}`;
  if (status === 404)
    return stop(`${message}\nCheck the base URL, and that it has a model named "${model}".`);
  if (status >= 300 && status < 400)
    return stop(`${url.href} redirects elsewhere. Give the final address as the base URL.`);
  if (status === 402 || /insufficient_quota|credit balance|requires --jinja/.test(responseBody))
    return stop(message);
  if (status >= 500 || [408, 409, 429].includes(status))
    return { action: 'retry', message, retryAfterMs: retryAfterMs(responseHeaders ?? {}) };
  return {
    action: isOpening ? 'stop' : 'give-up',
    message:
      status < 300
        ? `${url.href} did not answer as a model does. Check the base URL and the provider.`
        : message,
  };
}

/** Local servers take placeholders such as "x", which are no secret and occur in any text. */
export function withoutKey(text: string, key: string): string {
  return key.length < 8 ? text : text.replaceAll(key, '[key]');
}

function causesOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return `${(error as NodeJS.ErrnoException).code ?? ''} ${error.message} ${causesOf(error.cause)}`;
}
