import type { CensusEntry } from '../../shared/census/catalogue-entry';
import { neverRan, wantsSignIn } from '../../shared/census/fate';
import type { CensusSetup, PlannedServer } from '../../shared/census/setup';
import type { CensusServer } from '../../shared/census/summary';
import { InputError } from '../../shared/errors';
import type { SavedSetup } from '../census/census-folders';
import { loadCatalogue } from '../census/load-catalogue';
import { canStart, planServers } from '../census/plan-servers';
import { expandTilde } from '../files/paths';
import { currentHostConfigs } from './host-handlers';
import { environmentWithLoginVariables } from './login-path';

export interface CensusPlan {
  setup: CensusSetup;
  entries: CensusEntry[];
  /** The entries as the user sees them. */
  servers: PlannedServer[];
  root: string | undefined;
  baseEnv: NodeJS.ProcessEnv;
}

/** @throws InputError */
export async function planCensus(
  setup: CensusSetup,
  wanted: (name: string) => boolean = () => true,
): Promise<CensusPlan> {
  const baseEnv = await environmentWithLoginVariables();
  const root = setup.root && expandTilde(setup.root);
  const hostConfigs = setup.source.kind === 'hosts' ? await currentHostConfigs() : undefined;
  const entries = loadCatalogue(setup.source, { only: setup.only, root, hostConfigs }).filter(({ name }) =>
    wanted(name),
  );
  return { setup, entries, servers: planServers(entries, baseEnv), root, baseEnv };
}

/**
 * The servers that have no row, and those that never ran and now can, as the catalogue has them now.
 * A census with every row needs no catalogue.
 */
export async function planRest(setup: SavedSetup, rows: CensusServer[]): Promise<CensusPlan> {
  const visited = new Set(rows.map(({ server }) => server));
  const again = new Set(
    rows.filter((row) => neverRan(row.fate) || wantsSignIn(row)).map(({ server }) => server),
  );
  const rest = setup.servers.filter((name) => !visited.has(name));
  const wanted = setup.servers.filter((name) => !visited.has(name) || again.has(name));
  const nothing = { setup, entries: [], servers: [], root: undefined, baseEnv: {} };
  if (wanted.length === 0) return nothing;
  const plan = await planCensus(setup, (name) => wanted.includes(name)).catch((error: unknown) => {
    if (rest.length === 0 && error instanceof InputError) return nothing;
    throw error;
  });
  const servers = plan.servers.filter((server) => !visited.has(server.server) || canStart(server));
  if (servers.length === 0 && rest.length > 0)
    throw new InputError(`Its catalogue no longer has ${rest.join(', ')}.`);
  const entries = plan.entries.filter(({ name }) => servers.some(({ server }) => server === name));
  return { ...plan, entries, servers };
}

export function assertAgreed(plan: CensusPlan, shown: string[]): CensusPlan {
  if (JSON.stringify(plan.servers.map(({ commandLine }) => commandLine)) === JSON.stringify(shown))
    return plan;
  throw new InputError(
    'The catalogue has changed since its commands were shown. Read them again, then run it.',
  );
}
