import { Plus, Trash2, X } from 'lucide-react';
import { useId, useMemo, useState, type ReactNode } from 'react';
import { blankOf } from '../../shared/form/blank';
import { fieldSchema, holds, keyword, type Shape } from '../../shared/form/shape';
import type { Value } from '../../shared/form/value';
import { variantFor } from '../../shared/form/variants';
import { revealInline } from '../../shared/text/invisible';
import { IconButton } from '../ui/button';
import { ChoiceControl, SourceControl, TextControl, type ControlProps } from './controls';
import { Complaints, Description, hintsOf } from './field-notes';
import { ElementFields, MemberFields } from './groups';
import type { Place } from './place';
import { VariantChooser } from './variant-chooser';

const MAX_DEPTH = 10;

interface FormFieldProps {
  place: Place;
  title: string;
  schemas: Value[];
  /** An `entry` is an item or a key of the user's own: making it absent removes its field. */
  presence: 'required' | 'optional' | 'entry';
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

/** Raw JSON stands in wherever the shape's own control would hide or alter the value. */
function controlFor(shape: Shape, value: Value | undefined, nullable: boolean, depth: number): Shape['kind'] {
  if (depth > MAX_DEPTH) return 'any';
  if (value === undefined || shape.kind === 'choice' || (value === null && nullable)) return shape.kind;
  // A text area turns every CR into LF.
  return holds(shape, value) && !(typeof value === 'string' && value.includes('\r')) ? shape.kind : 'any';
}

export function FormField({ place, title, schemas, presence, value, onChange }: FormFieldProps): ReactNode {
  const { root, name } = place;
  const id = useId();
  const [chosen, setChosen] = useState<number>();
  const { variants, nullable } = useMemo(() => fieldSchema(schemas, root), [schemas, root]);
  const index = variantFor(variants, value, root, chosen);
  const shape = variants[index]!;
  const kind = controlFor(shape, value, nullable, place.depth);
  const isGroup = kind === 'object' || kind === 'array';
  const isChoice = kind === 'choice' || kind === 'boolean' || kind === 'null';
  const complaints = place.complaints.filter(({ path }) => !isGroup || path.length === 0);
  const description = keyword(shape, 'description');
  const hints = (kind === shape.kind ? '' : 'raw JSON · ') + hintsOf(shape);

  const change = (next: Value | undefined): void => {
    setChosen(index);
    onChange(next);
  };
  const choose = (variant: number): void => {
    setChosen(variant);
    onChange(blankOf(variants[variant]!, root));
  };
  const togglePresence = (): void => {
    change(value === undefined ? blankOf(shape, root) : undefined);
    document.getElementById(id)?.focus();
  };
  const control: ControlProps = {
    attributes: {
      id,
      'aria-label': name,
      'aria-invalid': complaints.length > 0,
      'aria-describedby': complaints.length > 0 ? `${id}-complaints` : undefined,
    },
    value,
    canBeAbsent: presence !== 'entry',
    onChange: change,
  };

  return (
    <div className="form-field" data-absent={value === undefined}>
      <div className="form-heading">
        <label className="mono prose" htmlFor={id}>
          {revealInline(title)}
        </label>
        {presence === 'required' && <span className="badge">required</span>}
        <span className="grow truncate small muted" title={hints}>
          {hints}
        </span>
        {nullable && !isChoice && (
          <button
            type="button"
            className="badge form-null"
            aria-label={`${name} is null`}
            aria-pressed={value === null}
            onClick={() => change(value === null ? blankOf(shape, root) : null)}
          >
            null
          </button>
        )}
        {isGroup && value === undefined && <code className="muted">not sent</code>}
        {/* One button for both directions, so that the keyboard's focus stays on it. */}
        {(isGroup || value !== undefined) && (
          <IconButton
            {...(value === undefined
              ? { icon: Plus, label: `Add ${name}`, className: 'button icon-only' }
              : presence === 'entry'
                ? { icon: Trash2, label: `Remove ${name}` }
                : { icon: X, label: `Leave out ${name}` })}
            onClick={togglePresence}
          />
        )}
      </div>
      {typeof description === 'string' && description && (
        <Description text={description} flags={place.flags.get(description)} />
      )}
      <VariantChooser place={place} variants={variants} index={index} onChoose={choose} />
      {kind === 'string' ? (
        <TextControl {...control} />
      ) : isChoice ? (
        <ChoiceControl {...control} options={nullable ? [...shape.options, null] : shape.options} />
      ) : !isGroup ? (
        <SourceControl {...control} isNumber={kind !== 'any'} />
      ) : value instanceof Map ? (
        <MemberFields place={place} shape={shape} members={value} onChange={change} />
      ) : (
        Array.isArray(value) && (
          <ElementFields place={place} shape={shape} elements={value} onChange={change} />
        )
      )}
      <Complaints id={`${id}-complaints`} complaints={complaints} />
    </div>
  );
}
