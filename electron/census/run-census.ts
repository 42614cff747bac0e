import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { release, tmpdir } from 'node:os';
import { join } from 'node:path';
import { CENSUS_ROOT, usesRoot, withRoot, type CensusEntry } from '../../shared/census/catalogue-entry';
import { fateOf, neverRan, wantsSignIn } from '../../shared/census/fate';
import type { CensusRow } from '../../shared/census/row';
import { InputError } from '../../shared/errors';
import type { CatalogueSource } from '../../shared/census/setup';
import { canonicalJson } from '../../shared/json/reformat';
import { GENERATED_BY } from '../../shared/version';
import { removeAtExit } from '../files/temporary-path';
import { sessionsFolder } from '../files/paths';
import { appendRow, prepareCensusFile } from './census-file';
import { explainWithheld, runnerEnvironment } from './environment';
import { exerciseServer, type ExerciseOptions } from './exercise-server';
import { installedVersions } from './installed-versions';
import { existingRoot } from './load-catalogue';
import { measureRow, type RowSource } from './measure-row';
import { canStart, maskedCommand, planServers } from './plan-servers';
import { standInsOf } from './private-text';
import { writeSampleRoot } from './sample-root';

interface CensusOptions extends ExerciseOptions {
  entries: CensusEntry[];
  /** How they were chosen, which rows record. */
  choice: { source: CatalogueSource; only?: string };
  /** Where `census.jsonl` goes. */
  folder: string;
  /** What CENSUS_ROOT stands for. By default, a sample made for each server. */
  root?: string;
  resume?: boolean;
  /** Hears of the entries that will be visited, before the first is started. */
  onStart?: (remaining: CensusEntry[]) => void;
  onRow?: (row: CensusRow) => void;
  /** For running `measureRow` on another thread. */
  measure?: (source: RowSource) => Promise<CensusRow>;
}

/** Measures the servers one after another, and gives every row of the file. Aborting resolves too. */
export async function runCensus(options: CensusOptions): Promise<CensusRow[]> {
  const root = options.root === undefined ? undefined : existingRoot(options.root);
  const baseEnv = runnerEnvironment(options.baseEnv ?? process.env);
  const earlier = prepareCensusFile(options.folder, options.resume ?? false);
  const rows = new Map(earlier.map((row) => [row.server, row]));
  const remaining = options.entries.filter((entry) => {
    const row = rows.get(entry.name);
    return (
      !row || ((neverRan(fateOf(row)) || wantsSignIn(row)) && planServers([entry], baseEnv).every(canStart))
    );
  });
  options.onStart?.(remaining);
  for (const entry of remaining) {
    if (options.signal?.aborted) break;
    if (entry.problem === null) options.onProgress?.('Opening', entry.name);
    const source = await inScratchFolder((scratch) => visit(entry, scratch, { ...options, root, baseEnv }));
    if (!source) break;
    const measured = await (options.measure ?? measureRow)(source);
    const row = explainWithheld(measured, entry, options.baseEnv ?? process.env);
    appendRow(options.folder, row);
    rows.set(row.server, row);
    options.onRow?.(row);
  }
  return [...rows.values()];
}

/** Undefined if the census was cancelled meanwhile. */
async function visit(
  written: CensusEntry,
  scratch: string,
  options: CensusOptions & { baseEnv: NodeJS.ProcessEnv },
): Promise<RowSource | undefined> {
  const { baseEnv, signal } = options;
  const work = join(scratch, 'work');
  const root = options.root ?? join(scratch, 'sample');
  await mkdir(work);
  if (options.root === undefined && usesRoot(written)) await writeSampleRoot(root, baseEnv);
  const entry = withRoot(written, root);
  if (entry.spec.kind === 'stdio') entry.spec.cwd ??= work;

  if (signal?.aborted) return undefined;
  const outcome =
    entry.problem === null
      ? await exerciseServer(entry, options)
      : { path: null, started: false, error: entry.problem, warnings: [] };
  const { spec } = entry;
  const wasLaunched = spec.kind === 'stdio' && outcome.path !== null && !signal?.aborted;
  const installed = wasLaunched ? await installedVersions(spec, baseEnv, signal) : undefined;
  if (signal?.aborted) return undefined;
  if (outcome.path !== null && !existsSync(outcome.path))
    throw new InputError(
      `${entry.name} could not be recorded. Check that ${sessionsFolder()} can be written, and resume.`,
    );
  return {
    ...outcome,
    server: entry.name,
    package: entry.package,
    command: maskedCommand(written),
    // The sample's path differs each time, which would keep two censuses' calls from pairing.
    catalogueHashes: written.calls.map(({ argumentsJson }) =>
      options.root === undefined && argumentsJson.includes(CENSUS_ROOT)
        ? createHash('sha256').update(canonicalJson(argumentsJson)).digest('hex')
        : null,
    ),
    standIns: standInsOf(entry, baseEnv, { root, work }),
    installed,
    facts: {
      needs_credentials: entry.needsCredentials || undefined,
      env_names: spec.kind === 'stdio' ? Object.keys(spec.env) : undefined,
      run: runOf(options),
    },
  };
}

/** The options are those that would repeat it, with a word in place of each path. */
function runOf({
  choice: { source, only },
  root,
  timeoutMs,
  callTimeoutMs,
}: CensusOptions): CensusRow['run'] {
  const sources = {
    'built-in': [],
    quick: ['--quick'],
    hosts: ['--hosts'],
    file: ['--catalogue', 'CATALOGUE'],
  };
  return {
    by: GENERATED_BY,
    platform: `${process.platform} ${release().split('-')[0]} ${process.arch}`,
    node: process.versions.node,
    options: [
      ...sources[source.kind],
      ...(only ? ['--only', only] : []),
      ...(root ? ['--root', 'ROOT'] : []),
      ...(timeoutMs ? ['--timeout', String(timeoutMs / 1000)] : []),
      ...(callTimeoutMs ? ['--call-timeout', String(callTimeoutMs / 1000)] : []),
    ],
  };
}

async function inScratchFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'weighbridge-census-')));
  const cancelRemoval = removeAtExit(folder);
  try {
    return await use(folder);
  } finally {
    // What a server made undeletable is left to the system's cleaning of its temporary folder.
    await rm(folder, { recursive: true, force: true, maxRetries: 2 }).catch(() => undefined);
    cancelRemoval();
  }
}
