import { setTimeout as delay } from 'node:timers/promises';
import { utf8 } from '../../shared/json/outline';
import { LISTS, readUriTemplate, type OfferEntry } from '../../shared/offers/offers';
import { readPage } from '../../shared/offers/read-offers';
import type { Suggestions } from '../../shared/replay/suggestions';
import { completeArgument } from '../client/completions';
import type { McpClient } from '../client/connect';

/** The other suggestions wait no longer than this for a server's. */
const WAIT_MS = 1500;
const MAX_REQUESTS = 12;

type Requester = Pick<McpClient, 'request'>;

/**
 * MCP completes the arguments of prompts and resource templates, never a tool's. One of the same name is likely to
 * take the same values. Nothing is asked of a server whose `capabilities` do not offer it.
 */
export async function addCompletions(
  server: Requester,
  capabilities: string[],
  found: Suggestions,
): Promise<void> {
  if (!capabilities.includes('completions') || found.names.length === 0) return;
  const kinds = (['prompts', 'templates'] as const).filter((kind) =>
    capabilities.includes(LISTS[kind].group),
  );
  const asked = kinds.map(async (kind) => {
    const { json } = await server.request(LISTS[kind].method);
    const alike = (readPage(utf8(`{"result":${json}}`), kind)?.entries ?? []).flatMap((offer) =>
      (kind === 'prompts' ? offer.arguments : (readUriTemplate(offer.key)?.variables ?? []))
        .filter(({ name }) => found.namesFor(name).length > 0)
        .map(({ name }) => ({ offer, name })),
    );
    await Promise.allSettled(
      alike.slice(0, MAX_REQUESTS).map(async ({ offer, name }) => {
        for (const value of await complete(server, offer, name))
          for (const need of found.namesFor(name))
            found.add(need, { value, from: 'completion', where: offer.name });
      }),
    );
  });
  await Promise.race([Promise.allSettled(asked), delay(WAIT_MS, null, { ref: false })]);
}

async function complete(server: Requester, { kind, key }: OfferEntry, argument: string): Promise<string[]> {
  const ref =
    kind === 'prompts'
      ? ({ type: 'ref/prompt', name: key } as const)
      : ({ type: 'ref/resource', uri: key } as const);
  return (await completeArgument(server, { ref, argument, value: '' })).values;
}
