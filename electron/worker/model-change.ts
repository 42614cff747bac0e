import { changedPairs } from '../../shared/compare/pair-calls';
import { HOSTS, type Host } from '../../shared/hosts/hosts';
import type { Call } from '../../shared/measure/report';
import type { HostChange, Weight } from '../../shared/replay/model-change';
import type { TokenEstimate } from '../../shared/tokens/estimate';
import { ruleSettingsOf } from '../hosts/rule-settings';
import { AtModel } from '../sessions/at-model';
import { tokenizer } from './anatomy-handlers';
import { sideOf } from './compare-handlers';
import type { SessionLibrary } from './session-library';

const MEASURED = HOSTS.filter(({ rule }) => rule?.basis === 'measured');
/** Nobody asked for this prediction, so it gives up before it would hold up other answers. */
const MAX_CHANGED_CALLS = 200;
const MAX_CHANGED_BYTES = 32_000_000;

interface RunAtHost {
  results: Weight[];
  definitions: TokenEstimate;
}

/** For each measured host. Null where any part is unknown. */
function weighRun(library: SessionLibrary, id: string, calls: Call[]): Promise<(RunAtHost | null)[]> {
  return library.useWhole(id, ({ session }) => {
    const { label, cwd } = session.report().header;
    const model = new AtModel(session, { settingsOf: (host) => ruleSettingsOf(host, label, cwd) });
    const predicted = calls.map((call) => model.results(call, MEASURED));
    const weigh = async (host: Host, index: number): Promise<RunAtHost | null> => {
      const listing = model.listing(host);
      const known = predicted.flatMap((results) => results[index] ?? []);
      if (!listing || known.length < calls.length) return null;
      const results = known.map(async ({ text, fate }) => ({
        ...(await tokenizer().textTokens(text)),
        fate,
      }));
      return {
        results: await Promise.all(results),
        definitions: await tokenizer().textTokens(listing.loaded.text),
      };
    };
    return Promise.all(MEASURED.map(weigh));
  });
}

/** Predicts both runs at each measured host's model. A host is left out if that cannot be done. */
export async function modelChange(
  library: SessionLibrary,
  before: string,
  now: string,
): Promise<HostChange[]> {
  const [a, b] = [await sideOf(library, before), await sideOf(library, now)];
  const pairs = changedPairs(a.servers[0]!, b.servers[0]!);
  const bytes = pairs.reduce((sum, pair) => sum + pair.a.returnedBytes + pair.b.returnedBytes, 0);
  if (pairs.length > MAX_CHANGED_CALLS || bytes > MAX_CHANGED_BYTES) return [];
  const callsIn = (side: 'a' | 'b'): Call[] => pairs.map((pair) => pair[side] as Call);
  const earlier = await weighRun(library, before, callsIn('a'));
  const later = await weighRun(library, now, callsIn('b'));
  return MEASURED.flatMap(({ name }, index): HostChange[] => {
    const [was, is] = [earlier[index], later[index]];
    if (!was || !is) return [];
    const results = was.results.map((weight, nth): [Weight, Weight] => [weight, is.results[nth]!]);
    return [{ name, results, definitions: [was.definitions, is.definitions] }];
  });
}
