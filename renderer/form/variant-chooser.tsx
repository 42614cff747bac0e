import type { ReactNode } from 'react';
import type { Shape } from '../../shared/form/shape';
import { variantName } from '../../shared/form/variants';
import { revealInline } from '../../shared/text/invisible';
import type { Place } from './place';

interface VariantChooserProps {
  place: Place;
  variants: Shape[];
  index: number;
  onChoose: (index: number) => void;
}

export function VariantChooser({ place, variants, index, onChoose }: VariantChooserProps): ReactNode {
  if (variants.length < 2) return null;
  return (
    <select
      className="input form-variant small"
      aria-label={place.name ? `Variant of ${place.name}` : 'Variant'}
      value={index}
      onChange={(event) => onChoose(Number(event.target.value))}
    >
      {variants.map((shape, at) => (
        <option key={at} value={at}>
          {at + 1} of {variants.length}: {revealInline(variantName(shape, place.root))}
        </option>
      ))}
    </select>
  );
}
