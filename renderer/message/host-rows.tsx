import { useEffect, useId, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { formatBytes, formatExactBytes } from '../../shared/text/format';
import { isTerm, meaningOf } from '../../shared/text/glossary';
import { revealInline } from '../../shared/text/invisible';
import { formatTokens, tokenBasis } from '../../shared/tokens/estimate';
import type { HostReading, HostReadings } from '../../shared/views/host-reading';
import { positionAfterKey } from '../ui/use-virtual-rows';

interface HostRowsProps {
  readings: HostReadings;
  chosen: string | undefined;
  onChoose: (host: string | null) => void;
}

export function HostRows({ readings, chosen, onChoose }: HostRowsProps): ReactNode {
  const { known, unknown, own } = readings;
  const id = useId();
  const list = useRef<HTMLUListElement>(null);
  const position = known.findIndex(({ host }) => host === chosen);

  useEffect(() => {
    list.current?.children[position]?.scrollIntoView({ block: 'nearest' });
  }, [position]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = positionAfterKey(event.key, position, known.length);
    if (next === undefined && !(event.key === 'Escape' && chosen)) return;
    event.preventDefault();
    event.stopPropagation();
    onChoose(next === undefined ? null : known[next]!.host);
  };

  return (
    <div className="scroll small">
      <ul
        ref={list}
        className="host-rows"
        role="listbox"
        aria-label="Hosts"
        aria-activedescendant={position >= 0 ? `${id}${position}` : undefined}
        hidden={known.length === 0}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {known.map((reading, index) => (
          <li
            key={reading.host}
            id={`${id}${index}`}
            role="option"
            aria-selected={index === position}
            title={revealInline(reading.why)}
            data-own={reading.name === own?.name}
            onClick={() => onChoose(index === position ? null : reading.host)}
          >
            <HostRow reading={reading} readings={readings} />
          </li>
        ))}
      </ul>
      {unknown.length > 0 && (
        <p className="muted unknown-hosts" title="No rule says what these hosts make of this">
          Unknown: {unknown.map((name) => (name === own?.name ? `${name} (${seen(own)})` : name)).join(', ')}
        </p>
      )}
    </div>
  );
}

function seen({ version }: { version: string | null }): string {
  return version ? `this session ran version ${revealInline(version)}` : 'this session’s host';
}

function HostRow({ reading, readings }: { reading: HostReading; readings: HostReadings }): ReactNode {
  const { name, bytes, tokens, fate, tone, basis } = reading;
  const { wireBytes, own } = readings;
  const why = revealInline(reading.why);
  const amount = `${formatExactBytes(bytes)} at the model, ${formatExactBytes(wireBytes)} on the wire`;
  const grounds = `${basis.kind}${basis.version ? ` on ${basis.version}` : ''}`;
  return (
    <>
      <span className="truncate host-name">
        {name}
        {basis.kind === 'documented' && <span title="Documented, not measured"> †</span>}
      </span>
      <span className="number host-tokens" title={`${formatTokens(tokens)} (${tokenBasis(tokens)})`}>
        {bytes === 0 ? 0 : formatTokens(tokens).replace(/ tokens?$/, '')} <small>tokens</small>
      </span>
      <span className="host-share" title={amount}>
        <span className="number muted">{formatBytes(bytes)}</span>
        <span className="wire-bar" aria-hidden>
          {bytes > 0 && <span style={{ width: `${Math.min(100, (100 * bytes) / wireBytes)}%` }} />}
        </span>
      </span>
      <span
        className={`host-fate ${tone}`}
        title=""
        aria-description={isTerm(fate) ? meaningOf(fate) : undefined}
      >
        {fate}
      </span>
      <span className="truncate muted host-why">{why}</span>
      <span className="muted host-basis" title={`${basis.source}, ${basis.date}`}>
        <span className="host-why-in-full">{why && `${why} · `}</span>
        {grounds}
        {name === own?.name && `, ${seen(own)}`}
      </span>
    </>
  );
}
