import { Fragment, type ReactNode } from 'react';
import {
  describeOutcome,
  exchangeFacts,
  headerLines,
  type HttpExchange,
} from '../../shared/measure/exchanges';
import { revealInline } from '../../shared/text/invisible';

/** The HTTP exchange that carried a frame. */
export function ExchangeView({ exchange }: { exchange: HttpExchange }): ReactNode {
  const { method, path, failed, request, response } = exchange;
  return (
    <div className="scroll exchange" role="group" aria-label="HTTP exchange" tabIndex={0}>
      <p className="mono">
        {revealInline(`${method ?? '?'} ${path ?? '?'}`)} →{' '}
        <strong className={failed ? 'failure' : undefined}>{describeOutcome(exchange)}</strong>
      </p>
      <Pairs pairs={exchangeFacts(exchange)} />
      <Headers title="Request headers" pairs={headerLines(request)} />
      <Headers title="Response headers" pairs={headerLines(response)} />
    </div>
  );
}

function Headers({ title, pairs }: { title: string; pairs: [string, string][] }): ReactNode {
  return (
    pairs.length > 0 && (
      <section>
        <h3>{title}</h3>
        <Pairs className="mono" pairs={pairs} />
      </section>
    )
  );
}

function Pairs({ pairs, className }: { pairs: [string, string][]; className?: string }): ReactNode {
  return (
    <dl className={className}>
      {pairs.map(([name, value]) => (
        <Fragment key={name}>
          <dt className="muted">{revealInline(name)}</dt>
          <dd>{revealInline(value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
