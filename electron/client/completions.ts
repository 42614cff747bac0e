import { z } from 'zod';
import { FailureError } from '../../shared/errors';
import { revisionHas } from '../../shared/protocol/revisions';
import type { CompletionRequest, Completions } from '../../shared/servers/client-capabilities';
import type { McpClient } from './connect';

const METHOD_NOT_FOUND = -32601;
/** The protocol's own limit. */
const MAX_VALUES = 100;
const NONE: Completions = { values: [], hasMore: false };

const ErrorSchema = z.object({ code: z.unknown(), message: z.string() });
const ResultSchema = z.object({
  completion: z.object({
    values: z.array(z.string()),
    total: z.number().nullish(),
    hasMore: z.boolean().nullish(),
  }),
});

/** Asks only as the server's capabilities and revision allow. */
export async function completeIfDeclared(
  client: McpClient,
  request: CompletionRequest,
): Promise<Completions> {
  await client.opened;
  const { revision } = client;
  if (revisionHas(revision, 'completionsCapability') && !client.declares('completions')) return NONE;
  return completeArgument(
    client,
    revisionHas(revision, 'completionContext') ? request : { ...request, others: {} },
  );
}

/** What the server suggests for one argument of a prompt or a resource template. */
export async function completeArgument(
  server: Pick<McpClient, 'request'>,
  { ref, argument, value, others = {} }: CompletionRequest,
): Promise<Completions> {
  const context = Object.keys(others).length > 0 ? { arguments: others } : undefined;
  const params = JSON.stringify({ ref, argument: { name: argument, value }, context });
  const { isError, json } = await server.request('completion/complete', params);
  if (isError) {
    const error = ErrorSchema.safeParse(JSON.parse(json)).data;
    if (error?.code === METHOD_NOT_FOUND) return NONE;
    throw new FailureError(`The server refused to complete: ${(error?.message ?? json).slice(0, 300)}`);
  }
  const completion = ResultSchema.safeParse(JSON.parse(json)).data?.completion;
  if (!completion) throw new FailureError('The reply has no list of strings at completion.values.');
  const { values, total, hasMore } = completion;
  return {
    values: [...new Set(values.slice(0, MAX_VALUES))],
    hasMore: hasMore === true || Math.max(total ?? 0, values.length) > Math.min(values.length, MAX_VALUES),
  };
}
