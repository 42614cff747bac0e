// A process's first Intl object takes some 20 ms to make, so the usual cases do without one.
let integers: Intl.NumberFormat | undefined;

export function formatCount(count: number): string {
  if ((count > 0 && count < 1e15) || Object.is(count, 0))
    return String(Math.round(count)).replace(/\B(?=(?:\d{3})+$)/g, ',');
  integers ??= new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
  return integers.format(count);
}

/** `3 tools`, `1 tool`. */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** `a, b and c`. */
export function formatList(items: Iterable<string>): string {
  const all = [...items];
  return all.length > 1 ? `${all.slice(0, -1).join(', ')} and ${all.at(-1)}` : all.join('');
}

/** Cuts a text that is longer than `length` to `kept` characters and an ellipsis, never through a surrogate pair. */
export function clip(text: string, length: number, kept = length - 1): string {
  return text.length > length ? `${text.slice(0, kept).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** Three significant digits, with 1 kB as 1,000 bytes: `553 B`, `13.0 kB`, `2.02 MB`. */
export function formatBytes(bytes: number): string {
  if (Math.abs(bytes) < 1000) return `${Math.round(bytes)} B`;
  const rounded = Number(bytes.toPrecision(3));
  const [scale, unit] =
    Math.abs(rounded) < 1e6 ? [1e3, 'kB'] : Math.abs(rounded) < 1e9 ? [1e6, 'MB'] : [1e9, 'GB'];
  const value = rounded / scale;
  return `${Math.abs(value) < 1000 ? value.toPrecision(3) : formatCount(value)} ${unit}`;
}

export function formatExactBytes(bytes: number): string {
  return `${formatCount(bytes)} B`;
}

/** `0.04×`, `3.2×`, `155×`. */
export function formatRatio(ratio: number): string {
  if (ratio < 0.005) return '<0.01×';
  return `${ratio < 1 ? ratio.toFixed(2) : ratio < 10 ? ratio.toFixed(1) : formatCount(ratio)}×`;
}

export function formatMs(ms: number): string {
  if (ms < 9.95) return `${ms.toFixed(1)} ms`;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

/** A distribution never appears without its n. */
export function formatSpread({ n, p50, max }: { n: number; p50: number; max: number }): string {
  return n === 0 ? 'n=0' : `p50 ${formatBytes(p50)}, max ${formatBytes(max)}, n=${formatCount(n)}`;
}

/** `formatSpread` in plain words, for the window and the reports. */
export function describeSpread({ n, p50, max }: { n: number; p50: number; max: number }): string {
  if (n === 0) return 'no results';
  return `${n > 1 ? `median ${formatBytes(p50)}, max ` : ''}${formatBytes(max)}, ${countOf(n, 'result')}`;
}

export function describePoints({
  min,
  p50,
  p95,
  max,
}: Record<'min' | 'p50' | 'p95' | 'max', number>): string {
  return `min ${formatBytes(min)} · median ${formatBytes(p50)} · 95% up to ${formatBytes(p95)} · max ${formatBytes(max)}`;
}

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
