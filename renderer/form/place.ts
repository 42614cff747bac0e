import type { Flag } from '../../shared/flags/flag';
import type { Complaint } from '../../shared/form/complaints';
import type { Value } from '../../shared/form/value';

/** Where a field stands in the form. */
export interface Place {
  /** The whole schema, in which references are looked up. */
  root: Value;
  flags: ReadonlyMap<string, Flag[]>;
  /** Such as `filter.tags[0]`: the accessible name of the field's control. */
  name: string;
  depth: number;
  /** About this field and those in it, with paths that start here. */
  complaints: Complaint[];
}

export function placeWithin({ root, flags, name, depth, complaints }: Place, step: string | number): Place {
  return {
    root,
    flags,
    name: typeof step === 'number' ? `${name}[${step}]` : name ? `${name}.${step}` : step,
    depth: depth + 1,
    complaints: complaints
      .filter(({ path }) => path[0] === String(step))
      .map(({ path, message }) => ({ path: path.slice(1), message })),
  };
}
