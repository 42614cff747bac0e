import { z } from 'zod';
import { InputError } from '../../shared/errors';
import { headSchema, readStored, writeStored } from '../library/stored-file';

const FORMAT = 'weighbridge.check-address';
const schema = headSchema(FORMAT).extend({ base_url: z.string() });
/** Where the user agreed to send a check's data. It is kept out of the result, which gets shared. */
const ADDRESS = { format: FORMAT, version: 1, schema, kind: "a check's address" };

export function writeAddress(path: string, address: string): Promise<void> {
  return writeStored(ADDRESS, path, { base_url: address });
}

/** A result that was opened from a file has no address to hold against. */
export function refuseOtherAddress(path: string, address: string): void {
  const agreed = readStored(ADDRESS, path)?.base_url ?? address;
  if (agreed === address) return;
  throw new InputError(
    `That check sent its data to ${agreed}, but the model is now at ${address}. Change it back, or start a new check.`,
  );
}
