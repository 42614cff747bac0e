import type { Handlers } from '../../shared/ipc/call';
import type { offerCalls } from '../../shared/ipc/offer-calls';
import { FETCH_METHODS } from '../../shared/offers/offers';
import { listOffers } from '../client/list-offers';
import type { Services } from './services';

export function offerHandlers({ connections }: Services): Handlers<typeof offerCalls> {
  async function send(connection: string, method: string, params: object): Promise<void> {
    await connections.get(connection).request(method, JSON.stringify(params));
  }
  return {
    listOffers: ({ connection, group }) => listOffers(connections.get(connection), group),
    readResource: ({ connection, uri }) => send(connection, FETCH_METHODS.resources, { uri }),
    getPrompt: ({ connection, name, values }) =>
      send(connection, FETCH_METHODS.prompts, { name, arguments: values }),
  };
}
