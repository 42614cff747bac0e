import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { SessionSummary } from '../../shared/measure/report';
import { GENERATED_BY } from '../../shared/version';
import { homeFolder } from '../paths';
import { writeAtomically } from './write-atomically';

/** A summary holds for as long as its file keeps this size and time. */
export interface CachedSummary {
  mtimeMs: number;
  summary: SessionSummary;
}

const number = z.number();
const text = z.string();

const SummarySchema = z.object({
  id: text,
  path: text,
  label: text,
  package: text.nullable(),
  startedAt: text,
  state: z.enum(['ended', 'interrupted']),
  origin: text,
  clientName: text.nullable(),
  declaredBytes: number.nullable(),
  toolCount: number,
  delivered: z.object({ n: number, min: number, p50: number, p95: number, max: number }),
  frames: number,
  fileBytes: number,
  failure: text.nullable(),
  discoveryOnly: z.boolean(),
  external: z.boolean(),
}) satisfies z.ZodType<SessionSummary>;

/** Another release may measure differently, so its cache is rebuilt and never migrated. */
const CacheSchema = z.object({
  generatedBy: z.literal(GENERATED_BY),
  entries: z.array(z.object({ mtimeMs: number, summary: SummarySchema })),
});

export function summaryCachePath(): string {
  return join(homeFolder(), 'cache', 'summaries.json');
}

/** Empty if the cache is missing, corrupt or from another release. */
export async function loadSummaryCache(): Promise<CachedSummary[]> {
  try {
    return CacheSchema.parse(JSON.parse(await readFile(summaryCachePath(), 'utf8'))).entries;
  } catch {
    return [];
  }
}

export async function saveSummaryCache(entries: CachedSummary[]): Promise<void> {
  const path = summaryCachePath();
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeAtomically(path, JSON.stringify({ generatedBy: GENERATED_BY, entries }), { mode: 0o600 });
  } catch {
    // A read-only or full disk only makes the next listing slower.
  }
}
