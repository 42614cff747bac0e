import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { TYPE_WORDS } from '../../shared/safety/given-values';
import type { GivenValues, Suggestion } from '../../shared/safety/probe-plan';
import { clip, countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { useQuery } from '../state/use-query';
import type { ValueField } from './value-fields';

const SOURCES: Record<Suggestion['from'], string> = {
  call: 'sent to',
  result: 'result of',
  completion: 'completion of',
};
const NAMED_TOOLS = 12;

interface ProbeValuesProps {
  connection: string;
  fields: ValueField[];
  /** The one that takes the focus. */
  first?: ValueField;
  values: GivenValues;
  onChange: (values: GivenValues) => void;
}

export function ProbeValues({ connection, fields, first, values, onChange }: ProbeValuesProps): ReactNode {
  const names = [...new Set(fields.map(({ name }) => name))];
  const offered = new Map(Object.entries(useQuery('suggestValues', { connection, names }).data ?? {}));
  const given = new Map(Object.entries(values));
  const [folded] = useState(() =>
    fields.filter(({ isGuessed, wants, keys }) => isGuessed && !wants && !given.get(keys[0]!)),
  );
  const input = (field: ValueField): ReactNode => (
    <ValueInput
      key={field.keys[0]}
      field={field}
      text={given.get(field.keys[0]!) ?? ''}
      fallback={field.isException ? given.get(field.name) : undefined}
      suggestions={offered.get(field.name) ?? []}
      autoFocus={field === first}
      onChange={(text) => onChange(Object.fromEntries(field.keys.map((key) => [key, text])))}
    />
  );
  return (
    <section className="probe-values" aria-label="Values">
      <h3 className="eyebrow">Values</h3>
      {fields.filter((field) => !folded.includes(field)).map(input)}
      {folded.length > 0 && (
        <details open={folded.length === fields.length}>
          <summary className="small muted">{countOf(folded.length, 'optional value')}</summary>
          {folded.map(input)}
        </details>
      )}
    </section>
  );
}

interface ValueInputProps {
  field: ValueField;
  text: string;
  /** What its tools get while it is empty. */
  fallback?: string;
  suggestions: Suggestion[];
  autoFocus: boolean;
  onChange: (text: string) => void;
}

function ValueInput({ field, text, fallback, suggestions, autoFocus, onChange }: ValueInputProps): ReactNode {
  const { name, type, description, tools, wants, isGuessed, kind } = field;
  const id = useId();
  // They stay once shown, since a list that closed on blur would move whatever is being clicked.
  const [wasFocused, setWasFocused] = useState(false);
  const offers = wants || wasFocused ? suggestions.filter(({ value }) => value !== fallback) : [];
  const chosen = offers.findIndex(({ value }) => value === text);
  const named =
    revealInline(tools.slice(0, NAMED_TOOLS).join(', ')) + (tools.length > NAMED_TOOLS ? ', …' : '');

  const step = (event: KeyboardEvent): void => {
    if (offers.length === 0 || (event.key !== 'ArrowDown' && event.key !== 'ArrowUp')) return;
    event.preventDefault();
    const next =
      (event.key === 'ArrowDown' ? chosen + 1 : Math.max(chosen, 0) + offers.length - 1) % offers.length;
    onChange(offers[next]!.value);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
  };

  return (
    <div className="probe-value">
      <label className="row" htmlFor={id}>
        <strong className="mono grow truncate">{revealInline(name)}</strong>{' '}
        {tools.length > 0 && (
          <span className={`small ${wants === 'failed' ? 'failure' : 'muted'}`}>
            {wants === 'failed'
              ? `for ${countOf(tools.length, 'tool')} that failed`
              : `${kind ? `a ${kind}, for` : 'fills'} ${countOf(tools.length, 'tool')}`}
          </span>
        )}
      </label>
      <input
        id={id}
        className="input mono"
        role="combobox"
        aria-expanded={offers.length > 0}
        aria-controls={offers.length > 0 ? `${id}-offers` : undefined}
        aria-activedescendant={chosen < 0 ? undefined : `${id}-${chosen}`}
        aria-describedby={`${id}-tools`}
        autoFocus={autoFocus}
        spellCheck={false}
        placeholder={
          fallback ? 'another value for these' : isGuessed ? 'left to the schema' : TYPE_WORDS[type]
        }
        value={text}
        onChange={(event) => onChange(event.target.value)}
        onFocus={(event) => {
          setWasFocused(true);
          event.target.select();
        }}
        onKeyDown={step}
      />
      {offers.length > 0 && (
        <ul
          id={`${id}-offers`}
          role="listbox"
          tabIndex={-1}
          aria-label={`Suggestions for ${revealInline(name)}`}
        >
          {offers.map(({ value, from, where }, index) => (
            <li
              key={value}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === chosen}
              title={revealInline(`${value} (${SOURCES[from]} ${where})`)}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => {
                document.getElementById(id)?.focus();
                onChange(value);
              }}
            >
              <span className="mono truncate">{revealInline(value)}</span>{' '}
              <span className="muted truncate">
                {SOURCES[from]} {revealInline(where)}
              </span>
            </li>
          ))}
        </ul>
      )}
      {description && (
        <p className="small muted" title={revealInline(clip(description, 1000))}>
          {revealInline(clip(description, 300).replace(/\s+/g, ' '))}
        </p>
      )}
      <p id={`${id}-tools`} className="small muted" title={named}>
        {named && `For ${named}`}
      </p>
    </div>
  );
}
