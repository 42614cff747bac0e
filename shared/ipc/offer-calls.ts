import { z } from 'zod';
import type { OfferGroup, Offers } from '../offers/offers';
import { call } from './call';

const group = z.enum(['resources', 'prompts']);
const connection = z.string();
const session = z.string();

/** The library's worker answers these from the recording. */
export const offerQuestions = {
  getOfferGroups: call({ session }).returns<OfferGroup[]>(),
  getOffers: call({ session, group }).returns<Offers>(),
};

/** Each resolves when the server has answered, however it did: the recording has the outcome. */
export const offerCalls = {
  listOffers: call({ connection, group }).returns(),
  readResource: call({ connection, uri: z.string() }).returns(),
  getPrompt: call({ connection, name: z.string(), values: z.record(z.string(), z.string()) }).returns(),
};
