/** The powers of ten that enclose the values, which are a log axis's ticks and ends. */
export function decadesAround(values: readonly number[]): { ticks: number[]; domain: [number, number] } {
  const positive = values.filter((value) => value > 0);
  const low = Math.floor(Math.log10(positive.reduce((a, b) => Math.min(a, b), positive[0] ?? 100) / 1.05));
  const high = Math.ceil(Math.log10(positive.reduce((a, b) => Math.max(a, b), 100) * 1.05));
  const ticks = Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step));
  return { ticks, domain: [10 ** low, 10 ** high] };
}

/** `10 kB` where `formatBytes` would give `10.0 kB`. */
export function formatAxisBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const step = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log10(bytes) / 3)));
  return `${Number((bytes / 1000 ** step).toPrecision(3))} ${units[step]}`;
}
