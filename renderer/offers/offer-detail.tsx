import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  readUriTemplate,
  type ListKind,
  type OfferArgument,
  type OfferEntry,
  type OfferFetch,
} from '../../shared/offers/offers';
import type { CompletionRequest } from '../../shared/servers/client-capabilities';
import { formatExactBytes } from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Badge } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { attempt } from '../ui/notices';
import { CompletingInput } from './completing-input';
import { FetchResult } from './fetch-result';

export const NOUNS: Record<ListKind, string> = {
  resources: 'resource',
  templates: 'template',
  prompts: 'prompt',
};

interface OfferDetailProps {
  session: string;
  /** Set while this window runs the server. */
  connection: string | undefined;
  entry: OfferEntry;
  fetches: OfferFetch[];
  typed: Record<string, string> | undefined;
  onType: (values: Record<string, string>) => void;
}

export function OfferDetail({
  session,
  connection,
  entry,
  fetches,
  typed,
  onType,
}: OfferDetailProps): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const isPrompt = entry.kind === 'prompts';
  const values = typed ?? fetches.find(({ key }) => isPrompt && key === entry.key)?.arguments ?? {};
  const { fields, target, given } = offerForm(entry, values);
  const own = fetches.filter(({ key }) => key === target);

  const send = (): void => {
    if (connection === undefined || isBusy) return;
    onType(values);
    setBusy(true);
    const request = isPrompt
      ? bridge.getPrompt({ connection, name: target, values: given })
      : bridge.readResource({ connection, uri: target });
    attempt(request.finally(() => setBusy(false)));
  };

  return (
    <section className="fill" aria-label={isPrompt ? 'Prompt' : 'Resource'}>
      <header className="tool-summary" tabIndex={0}>
        <div className="row wrap">
          <h2 className="mono prose">{revealInline(entry.name)}</h2>
          <Badge>
            {entry.bytes === null ? 'not in the listing' : `${formatExactBytes(entry.bytes)} listed`}
          </Badge>
          {entry.mimeType && <Badge>{revealInline(entry.mimeType)}</Badge>}
        </div>
        {entry.key !== entry.name && <p className="mono small muted prose">{revealInline(entry.key)}</p>}
        {entry.description && <p className="prose">{revealInvisible(entry.description)}</p>}
      </header>
      <div className={fields.length > 0 ? 'offer-bench' : 'fill offer-plain'}>
        <form
          className="fill"
          onSubmit={(event) => {
            event.preventDefault();
            send();
          }}
        >
          <div className="scroll offer-fields">
            {fields.map(({ name, description, required }, index) => (
              <Field key={index} label={`${revealInline(name)}${required ? ' (required)' : ''}`}>
                <CompletingInput
                  connection={connection}
                  request={completionRequest(entry, values, name)}
                  onChange={(value) => onType({ ...values, [name]: value })}
                />
                {description && <small className="small muted prose">{revealInline(description)}</small>}
              </Field>
            ))}
            {entry.kind === 'templates' && (
              <output className="mono small muted prose" aria-label="URI to read">
                {revealInline(target)}
              </output>
            )}
          </div>
          <div className="call-bar">
            <Button
              type="submit"
              look="primary"
              icon={Play}
              disabled={connection === undefined}
              aria-busy={isBusy}
            >
              {isPrompt ? 'Get' : 'Read'}
            </Button>
            {connection === undefined && (
              <span className="grow small muted">This window is not running the server.</span>
            )}
          </div>
        </form>
        <FetchResult key={own[0]?.requestRow} session={session} fetches={own} isWaiting={isBusy} />
      </div>
    </section>
  );
}

function completionRequest(
  { kind, key }: OfferEntry,
  values: Record<string, string>,
  argument: string,
): CompletionRequest {
  return {
    ref: kind === 'prompts' ? { type: 'ref/prompt', name: key } : { type: 'ref/resource', uri: key },
    argument,
    value: Object.hasOwn(values, argument) ? values[argument]! : '',
    others: Object.fromEntries(
      Object.entries(values).filter(([name, value]) => name !== argument && value !== ''),
    ),
  };
}

interface OfferForm {
  fields: OfferArgument[];
  /** The URI to read, or the prompt to get. */
  target: string;
  /** A prompt's arguments. An optional one that is empty is left out. */
  given: Record<string, string>;
}

function offerForm(entry: OfferEntry, values: Record<string, string>): OfferForm {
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
