import { HOSTS, type Host } from '../../shared/hosts/hosts';
import type { ModelListing } from '../../shared/hosts/predict-listing';
import type { Handlers } from '../../shared/ipc/procedure';
import { utf8 } from '../../shared/json/outline';
import { contentParts } from '../../shared/measure/content-parts';
import { excerpt } from '../../shared/measure/location';
import type { HostReading, HostReadings, ModelText, Subject } from '../../shared/views/host-reading';
import { ruleSettingsOf } from '../hosts/rule-settings';
import { AtModel, ownHost } from '../sessions/at-model';
import { wholeFrame, type OpenSession } from '../sessions/open-session';
import { createCache, tokenizer } from './anatomy-handlers';
import {
  instructionsReading,
  listingReading,
  resultReading,
  toolReading,
  type Reading,
} from './host-readings';
import type { LibraryProcedures } from './library-procedures';
import type { SessionLibrary } from './session-library';

const SHOWN_BYTES = 256_000;

interface Answer {
  readings: HostReadings;
  texts: Map<string, ModelText>;
}

/** The readings are in the order of `HOSTS`. */
type Prediction = { wireBytes: number; readings: (Reading | null)[] } | null;

/** Queries about what each host's model gets. */
export function atModelHandlers(
  library: SessionLibrary,
): Handlers<Pick<LibraryProcedures, 'getHostReadings' | 'getModelText'>> {
  const cached = createCache<Answer | null>();
  const answerTo = (id: string, subject: Subject): Promise<Answer | null> =>
    library.useWhole(id, ({ session }) => {
      const { header, declared } = session.report();
      const settings = HOSTS.map((host) => ruleSettingsOf(host, header.label, header.cwd));
      return cached(JSON.stringify([id, subject, declared?.row, declared?.bytes, settings]), async () => {
        const model = new AtModel(session, { settingsOf: (host) => settings[HOSTS.indexOf(host)] });
        const prediction = predict(model, subject);
        return prediction && weigh(session, prediction);
      });
    });
  return {
    getHostReadings: async ({ session, subject }) => (await answerTo(session, subject))?.readings ?? null,
    getModelText: async ({ session, subject, host }) =>
      (await answerTo(session, subject))?.texts.get(host) ?? null,
  };
}

function predict(model: AtModel, subject: Subject): Prediction {
  if (subject.kind === 'result') return predictReply(model, subject.row);
  const { declared, tools, instructions, instructionsBytes } = model.session.report();
  const each = (wireBytes: number, read: (listing: ModelListing) => Reading | null): Prediction => ({
    wireBytes,
    readings: HOSTS.map((host) => model.listing(host)).map((listing) => listing && read(listing)),
  });
  if (!declared) return null;
  if (subject.kind === 'listing') return each(declared.bytes + instructionsBytes, listingReading);
  if (subject.kind === 'instructions')
    return each(instructionsBytes, (listing) => instructionsReading(listing, instructions ?? ''));
  const { bytes = 0, definitionJson } = tools.find(({ name }) => name === subject.tool) ?? {};
  return definitionJson ? each(bytes, (listing) => toolReading(listing, subject.tool, definitionJson)) : null;
}

function predictReply(model: AtModel, row: number): Prediction {
  const { session } = model;
  const { callTable } = session.fold;
  const index = callTable.atRow(row);
  const call = index === undefined ? undefined : callTable.get(index);
  if (call?.resultRow !== row || call.outcome === 'cancelled') return null;
  const frame = call.outcome === 'errored' ? wholeFrame(session, row) : null;
  const first = frame && contentParts(frame, Infinity)?.[0];
  const errorJson = first?.type === 'error' ? first.text : undefined;
  return {
    wireBytes: call.returnedBytes,
    readings: model.results(call, HOSTS).map((result) => result && resultReading(result, errorJson)),
  };
}

async function weigh(
  session: OpenSession,
  { wireBytes, readings }: NonNullable<Prediction>,
): Promise<Answer> {
  const own = ownHost(session);
  const version = session.report().client?.version ?? null;
  const rank = (host: Host): number => (host === own ? 0 : host.rule?.basis === 'measured' ? 1 : 2);
  const texts = new Map<string, ModelText>();
  const known: HostReading[] = [];
  const unknown: string[] = [];
  for (const host of HOSTS.toSorted((a, b) => rank(a) - rank(b))) {
    const reading = readings[HOSTS.indexOf(host)];
    if (!reading || !host.rule) {
      unknown.push(host.name);
      continue;
    }
    const { text, fate, why, tone, ...marks } = reading;
    const bytes = Buffer.byteLength(text);
    texts.set(host.id, { ...marks, excerpt: excerpt(utf8(text.slice(0, SHOWN_BYTES)), SHOWN_BYTES, bytes) });
    const { rule } = host;
    const basis = { kind: rule.basis, version: rule.version, date: rule.date, source: rule.source };
    const tokens = await tokenizer().textTokens(text);
    known.push({ host: host.id, name: host.name, bytes, tokens, fate, why, tone, basis });
  }
  return { texts, readings: { wireBytes, known, unknown, own: own ? { name: own.name, version } : null } };
}
