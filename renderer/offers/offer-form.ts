import type { OfferArgument, OfferEntry } from '../../shared/offers/offers';
import { readUriTemplate } from '../../shared/offers/uri-template';

interface OfferForm {
  fields: OfferArgument[];
  /** The URI to read, or the prompt to get. */
  target: string;
  /** A prompt's arguments. An optional one that is empty is left out. */
  given: Record<string, string>;
}

export function offerForm(entry: OfferEntry, values: Record<string, string>): OfferForm {
  if (entry.kind !== 'templates') {
    const isRequired = (name: string): boolean =>
      entry.arguments.some((field) => field.name === name && field.required);
    const given = Object.entries(values).filter(([name, value]) => value !== '' || isRequired(name));
    return { fields: entry.arguments, target: entry.key, given: Object.fromEntries(given) };
  }
  const template = readUriTemplate(entry.key);
  if (!template) {
    const description = 'The template does not follow RFC 6570, so type the whole URI.';
    return { fields: [{ name: 'URI', description, required: true }], target: values.URI ?? '', given: {} };
  }
  const fields = template.variables.map(({ name, isList }) => ({
    name,
    description: isList ? 'A list, with commas between its items' : undefined,
    required: false,
  }));
  return { fields, target: template.expand(values), given: {} };
}
