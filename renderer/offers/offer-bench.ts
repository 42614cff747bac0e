import { create } from 'zustand';
import type { OfferEntry, OfferGroup } from '../../shared/offers/offers';

/** Kept by the server's label until the app quits. */
interface OfferBench {
  selected?: string;
  /** What is typed in each entry's fields. */
  values: Record<string, Record<string, string>>;
}

const EMPTY: OfferBench = { values: {} };

const useBenches = create<Record<string, OfferBench>>(() => ({}));

export const idOf = ({ kind, key }: OfferEntry): string => `${kind} ${key}`;

export function useOfferBench(
  label: string,
  group: OfferGroup,
): [OfferBench, (change: Partial<OfferBench>) => void] {
  const key = `${group} ${label}`;
  const bench = useBenches((benches) => benches[key] ?? EMPTY);
  return [
    bench,
    (change) => useBenches.setState((benches) => ({ [key]: { ...(benches[key] ?? EMPTY), ...change } })),
  ];
}
