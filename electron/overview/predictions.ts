import { setImmediate } from 'node:timers/promises';
import type { Host } from '../../shared/hosts/hosts';
import { utf8 } from '../../shared/json/outline';
import type { SentListing } from '../../shared/overview/definitions';
import type { SessionDigest } from '../../shared/overview/digest';
import type { Given } from '../../shared/overview/model-calls';
import { loadCache, saveCache } from '../files/cache-file';
import type { ruleSettingsOf } from '../hosts/rule-settings';
import type { AtModel } from '../sessions/at-model';
import type { ReadSession } from '../sessions/session-digests';
import { TokenSampler } from '../sessions/tokens/token-sampler';

/** One session, under a host's rule and the user's settings. */
export interface Wanted {
  digest: SessionDigest;
  host: Host;
  server: string;
  settings: ReturnType<typeof ruleSettingsOf>;
  replies: boolean;
  listing: boolean;
}

/** About this much text is counted in full in one go, shared among the sessions that have new replies. */
const COUNTED_BYTES = 2_000_000;

/** It holds for as long as `key` does. A recording only grows, so a row's prediction outlasts later rows. */
interface Prediction {
  id: string;
  key: string;
  given: [row: number, Given][];
  listing: { at: number; sent: SentListing | null } | null;
}

const lacksReplies = ({ replies, digest }: Wanted, known: Prediction): boolean =>
  replies && known.given.length !== digest.replies.length;

const lacksListing = ({ listing, digest }: Wanted, known: Prediction): boolean =>
  listing && known.listing?.at !== digest.listing?.at;

/** What models got of recorded sessions. Only what is new, or falls under other settings, is read. */
export class Predictions {
  /** One stays a line of the cache until it is wanted. */
  private known?: Map<string, Prediction | string>;

  constructor(private readonly read: ReadSession) {}

  /** The wanted ones, by session. Those that are not in `existing` are forgotten, and one that cannot be read stays unknown. */
  async of(
    wanted: Wanted[],
    existing: Set<string>,
    onError: (id: string, error: unknown) => void,
  ): Promise<ReadonlyMap<string, Prediction>> {
    const known = (this.known ??= await loadPredictions());
    let changed = false;
    for (const id of known.keys()) if (!existing.has(id)) changed = known.delete(id);
    const jobs = wanted.map((want) => {
      const { id, startedAt } = want.digest;
      const key = JSON.stringify([startedAt, want.host.id, want.server, want.settings]);
      const kept = known.get(id);
      const earlier = typeof kept === 'string' ? (JSON.parse(kept) as Prediction) : kept;
      const prediction = earlier?.key === key ? earlier : { id, key, given: [], listing: null };
      known.set(id, prediction);
      return { want, prediction };
    });
    const allowance =
      COUNTED_BYTES / jobs.filter(({ want, prediction }) => lacksReplies(want, prediction)).length;
    for (const { want, prediction } of jobs) {
      if (!lacksReplies(want, prediction) && !lacksListing(want, prediction)) continue;
      await this.complete(want, prediction, allowance).catch((error: unknown) =>
        onError(prediction.id, error),
      );
      changed ||= !want.digest.live;
    }
    if (changed) await savePredictions(known);
    return new Map(jobs.map(({ prediction }) => [prediction.id, prediction]));
  }

  private async complete(want: Wanted, prediction: Prediction, allowance: number): Promise<void> {
    const { digest, host, server, settings } = want;
    // With it comes the schema compiler, which a start with nothing to predict can do without.
    const { AtModel } = await import('../sessions/at-model');
    await this.read(digest.id, async (session) => {
      const atModel = new AtModel(session, { server, settingsOf: () => settings });
      if (lacksListing(want, prediction))
        prediction.listing = { at: digest.listing!.at, sent: await sentListing(atModel, host) };
      if (lacksReplies(want, prediction))
        prediction.given = await givenOf(atModel, want, new Map(prediction.given), allowance);
    });
  }
}

async function loadPredictions(): Promise<Map<string, string>> {
  const [ids = '[]', ...lines] = await loadCache('predictions');
  return new Map((JSON.parse(ids) as string[]).map((id, index) => [id, lines[index]!]));
}

function savePredictions(known: Map<string, Prediction | string>): Promise<void> {
  const lines = [...known.values()].map((each) => (typeof each === 'string' ? each : JSON.stringify(each)));
  return saveCache('predictions', [JSON.stringify([...known.keys()]), ...lines]);
}

async function givenOf(
  atModel: AtModel,
  { digest, host }: Wanted,
  earlier: Map<number, Given>,
  allowance: number,
): Promise<Prediction['given']> {
  const { estimateTokens } = await import('../sessions/tokens/count-tokens');
  const sampler = new TokenSampler(estimateTokens, allowance);
  const calls = new Map(atModel.session.calls().map((call) => [call.resultRow, call]));
  const predict = async (row: number): Promise<Given> => {
    await setImmediate();
    const call = calls.get(row);
    const result = call && atModel.result(call, host);
    if (!result) return null;
    const { text, bytes, fate } = result;
    return { bytes, fate, ...sampler.count(`${fate} ${call.outcome} ${call.tool}`, utf8(text)) };
  };
  const given: Prediction['given'] = [];
  for (const { row } of digest.replies) given.push([row, earlier.get(row) ?? (await predict(row))]);
  return given;
}

async function sentListing(atModel: AtModel, host: Host): Promise<SentListing | null> {
  const listing = await atModel.weighListing(host);
  if (!listing) return null;
  const { estimateTokens } = await import('../sessions/tokens/count-tokens');
  const sampler = new TokenSampler(estimateTokens, COUNTED_BYTES);
  const { upFront, loaded } = listing.tokens;
  const tools = listing.tools.map(
    ({ name, nameAtModel, sent, json, upFrontBytes }): SentListing['tools'][number] => {
      const { tokens } = sampler.count('definition', utf8(json));
      const named = upFrontBytes > 0 ? `${nameAtModel}\n` : '';
      return [
        name,
        {
          bytes: upFrontBytes,
          tokens: sent === 'deferred' ? sampler.count('name', utf8(named)).tokens : tokens,
          loaded_tokens: tokens,
          deferred_tools: Number(sent === 'deferred'),
          switched_off_tools: Number(sent === 'off'),
        },
      ];
    },
  );
  const total = {
    bytes: listing.upFront.bytes,
    tokens: upFront.tokens,
    loaded_tokens: loaded.tokens,
    deferred_tools: listing.tools.filter(({ sent }) => sent === 'deferred').length,
    switched_off_tools: listing.tools.filter(({ sent }) => sent === 'off').length,
  };
  return { total, tools, sampled: upFront.sampled || loaded.sampled };
}
