import type { CensusEntry } from '../../shared/census/catalogue-entry';
import { InputError } from '../../shared/errors';
import type { CensusSetup, PlannedServer } from '../../shared/ipc/census-calls';
import { loadCatalogue } from '../census/load-catalogue';
import { planServers } from '../census/plan-servers';
import type { SavedSetup } from '../library/census-folders';
import { expandTilde } from '../paths';
import { currentHostConfigs } from './host-handlers';
import { environmentWithLoginVariables } from './login-path';

export interface CensusPlan {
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
  return { entries, servers: planServers(entries, baseEnv), root, baseEnv };
}

/** The census's servers that have no row, as its catalogue has them now. A finished one needs no catalogue. */
export async function planRest(setup: SavedSetup, done: Set<string>): Promise<CensusPlan> {
  const rest = setup.servers.filter((name) => !done.has(name));
  if (rest.length === 0) return { entries: [], servers: [], root: undefined, baseEnv: {} };
  const plan = await planCensus(setup, (name) => rest.includes(name));
  if (plan.entries.length > 0) return plan;
  throw new InputError(`Its catalogue no longer has ${rest.join(', ')}.`);
}

export function checkAgreed(plan: CensusPlan, shown: string[]): CensusPlan {
  if (JSON.stringify(plan.servers.map(({ commandLine }) => commandLine)) === JSON.stringify(shown))
    return plan;
  throw new InputError(
    'The catalogue has changed since its commands were shown. Read them again, then run it.',
  );
}
