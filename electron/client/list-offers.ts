import { member, sourceOf, tryOutline, utf8 } from '../../shared/json/outline';
import { LIST_KINDS, LISTS, type OfferGroup } from '../../shared/offers/offers';
import type { McpClient } from './connect';

const MAX_PAGES = 1000;

type Requester = Pick<McpClient, 'request'>;

/** Asks for every page. It keeps nothing, since the window reads the recording. */
export async function listOffers(server: Requester, group: OfferGroup): Promise<void> {
  for (const kind of LIST_KINDS) if (LISTS[kind].group === group) await listPages(server, LISTS[kind].method);
}

async function listPages(server: Requester, method: string): Promise<void> {
  const asked = new Set<string>();
  let params = '{}';
  while (!asked.has(params) && asked.size < MAX_PAGES) {
    asked.add(params);
    const { isError, json } = await server.request(method, params);
    const result = utf8(json);
    const cursor = member(tryOutline(result, 1), 'nextCursor');
    if (isError || !cursor || cursor.type === 'null') return;
    params = `{"cursor":${sourceOf(result, cursor)}}`;
  }
}
