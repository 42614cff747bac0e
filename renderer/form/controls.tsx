import { useState, type AriaAttributes, type ReactNode } from 'react';
import { compactJson, readValue, typeOf, type Value } from '../../shared/form/value';
import { revealInline } from '../../shared/text/invisible';

export interface ControlProps {
  attributes: AriaAttributes & { id: string };
  value: Value | undefined;
  /** False for an item or a map's entry, which is there until it is removed. */
  canBeAbsent: boolean;
  onChange: (value: Value | undefined) => void;
}

export function TextControl({ attributes, value, onChange }: ControlProps): ReactNode {
  return (
    <textarea
      {...attributes}
      className="input mono"
      rows={1}
      spellCheck={false}
      placeholder={value === undefined ? 'not sent' : value === null ? 'null' : '"" (empty)'}
      value={typeof value === 'string' ? value : ''}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

/** A number or raw JSON, as text: `type="number"` would round, and half-typed text has no value yet. */
export function SourceControl(props: ControlProps & { isNumber: boolean }): ReactNode {
  const { attributes, value, canBeAbsent, onChange, isNumber } = props;
  const source = value === undefined ? '' : compactJson(value);
  const [draft, setDraft] = useState<{ text: string; source: string; unfinished: boolean }>();
  if (draft && draft.source !== source) setDraft(undefined);

  const type = (text: string): void => {
    const typed = readValue(text);
    const usable =
      typed === undefined ? canBeAbsent && !text.trim() : !isNumber || typeOf(typed) === 'number';
    setDraft({
      text,
      source: !usable ? source : typed === undefined ? '' : compactJson(typed),
      unfinished: !usable,
    });
    if (usable) onChange(typed);
  };

  const Input = isNumber ? 'input' : 'textarea';
  return (
    <>
      <Input
        {...attributes}
        aria-invalid={draft?.unfinished || attributes['aria-invalid']}
        className="input mono"
        spellCheck={false}
        placeholder={value === undefined ? 'not sent' : source}
        value={draft?.text ?? (isNumber && value === null ? '' : source)}
        onChange={(event) => type(event.target.value)}
      />
      {draft?.unfinished && (
        <p className="small failure">
          {isNumber ? 'Not a number' : 'Not JSON (text needs double quotes)'}, so the field{' '}
          {value === undefined ? 'is not sent' : 'keeps its last value'}.
        </p>
      )}
    </>
  );
}

export function ChoiceControl(props: ControlProps & { options: Value[] }): ReactNode {
  const { attributes, value, canBeAbsent, onChange, options } = props;
  // A value typed in the JSON is listed too, whether or not the schema offers it.
  const sources = new Set([...options, ...(value === undefined ? [] : [value])].map(compactJson));
  return (
    <select
      {...attributes}
      className={`input mono ${value === undefined ? 'muted' : ''}`}
      value={value === undefined ? '' : compactJson(value)}
      onChange={(event) => onChange(readValue(event.target.value))}
    >
      {canBeAbsent && <option value="">not sent</option>}
      {[...sources].map((source) => (
        <option key={source} value={source}>
          {revealInline(source)}
        </option>
      ))}
    </select>
  );
}
