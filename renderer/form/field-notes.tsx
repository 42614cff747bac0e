import { useState, type ReactNode } from 'react';
import type { Flag } from '../../shared/flags/flag';
import type { Complaint } from '../../shared/form/complaints';
import { keyword, type Shape } from '../../shared/form/shape';
import { compactJson } from '../../shared/form/value';
import { revealInline } from '../../shared/text/invisible';
import { FlaggedText, LinkButton } from '../../shared/views/parts';

const LONG_DESCRIPTION = 120;
const HINTS = {
  format: '',
  minimum: '≥ ',
  exclusiveMinimum: '> ',
  maximum: '≤ ',
  exclusiveMaximum: '< ',
  default: 'default ',
};

/** Such as `integer · ≥ 1 · default 10`. */
export function hintsOf(shape: Shape): string {
  const hints = Object.entries(HINTS).flatMap(([name, prefix]) => {
    const value = keyword(shape, name);
    if (value === undefined) return [];
    const text = name === 'format' && typeof value === 'string' ? value : compactJson(value);
    // Zod gives every integer these bounds.
    return name !== 'default' && text.endsWith(String(Number.MAX_SAFE_INTEGER)) ? [] : [prefix + text];
  });
  return revealInline([shape.kind === 'any' ? 'any JSON' : shape.kind, ...hints].join(' · '));
}

/** A long one is folded, unless that could hide a flag. */
export function Description({ text, flags = [] }: { text: string; flags?: Flag[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const folds = flags.length === 0 && text.length > LONG_DESCRIPTION;
  return (
    <div className="form-description small muted" data-folded={folds && !open}>
      <FlaggedText text={text} flags={flags} />
      {folds && <LinkButton onClick={() => setOpen(!open)}>{open ? 'Less' : 'More'}</LinkButton>}
    </div>
  );
}

export function Complaints({ id, complaints }: { id?: string; complaints: Complaint[] }): ReactNode {
  if (complaints.length === 0) return null;
  return (
    <ul id={id} className="small failure prose">
      {complaints.map(({ path, message }, index) => (
        <li key={index}>{revealInline(path.length > 0 ? `${path.join('.')}: ${message}` : message)}</li>
      ))}
    </ul>
  );
}
