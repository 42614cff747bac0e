import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { resultAnatomy } from '../../shared/anatomy/result-anatomy';
import { InputError } from '../../shared/errors';
import { resultFindings } from '../../shared/findings/result-findings';
import type { anatomyProcedures, BodyWindow } from '../../shared/ipc/anatomy-procedures';
import type { Handlers } from '../../shared/ipc/procedure';
import { sourceOf, type Span } from '../../shared/json/outline';
import type { ToolTokens } from '../../shared/tokens/estimate';
import { builtFile } from '../files/paths';
import { channelTo, onStopped } from '../recording/threads';
import { wholeFrame } from '../sessions/open-session';
import type { TokenFunctions } from '../sessions/tokens/token-worker';
import type { LibraryProcedures } from './library-procedures';
import type { ReaderNames } from './reader-handlers';
import type { SessionLibrary } from './session-library';

const CONTEXT_BYTES = 2000;
const MAX_MARKED_BYTES = 16_000;
const CACHED_ANSWERS = 64;
/** Taking a larger frame apart on this thread would hold up rows and bodies. */
const MAX_QUICK_BYTES = 256_000;

type Names = Exclude<keyof typeof anatomyProcedures, ReaderNames> | 'frameBytes';
type FrameName = { session: string; row: number };

/**
 * The window asks again whenever a live session grows, but a frame never changes. Failures are not kept, and
 * neither is null: the window may know of a reply before the recording has it.
 */
export function createCache<Answer>(): (key: string, compute: () => Promise<Answer>) => Promise<Answer> {
  const answers = new Map<string, Promise<Answer>>();
  return (key, compute) => {
    const answer = answers.get(key) ?? compute();
    answers.delete(key);
    answers.set(key, answer);
    if (answers.size > CACHED_ANSWERS) answers.delete(answers.keys().next().value!);
    answer.then(
      (value) => value === null && answers.delete(key),
      () => answers.delete(key),
    );
    return answer;
  };
}

const HERE = { resultAnatomy, resultFindings };

function analystOf(frame: Uint8Array): typeof HERE | ReturnType<typeof tokenizer> {
  return frame.length <= MAX_QUICK_BYTES ? HERE : tokenizer();
}

/** Queries about what a frame or a listing is made of. */
export function anatomyHandlers(library: SessionLibrary): Handlers<Pick<LibraryProcedures, Names>> {
  const read = ({ session: id, row }: FrameName): Promise<Uint8Array | null> =>
    library.use(id, ({ session }) => wholeFrame(session, row));

  function aboutFrame<Answer, Input extends FrameName = FrameName>(
    compute: (frame: Uint8Array, input: Input) => Answer | Promise<Answer>,
  ): (input: Input) => Promise<Answer | null> {
    const cached = createCache<Answer | null>();
    return (input) =>
      cached(JSON.stringify(input), async () => {
        const frame = await read(input);
        return frame && compute(frame, input);
      });
  }

  const cachedListing = createCache<ToolTokens>();
  return {
    getAnatomy: aboutFrame((frame) => analystOf(frame).resultAnatomy(frame)),
    getFrameFindings: aboutFrame((frame) => analystOf(frame).resultFindings(frame)),
    getBodyWindow: aboutFrame<BodyWindow, FrameName & Span>(windowAround),
    getFrameTokens: aboutFrame((frame) => tokenizer().frameTokens(frame)),
    async getToolTokens({ session: id }) {
      const { declared, tools } = await library.use(id, ({ session }) => session.report());
      if (!declared) return null;
      return cachedListing(`${id} ${declared.row} ${declared.bytes}`, () =>
        tokenizer().toolTokens(tools.map(({ name, definitionJson }) => ({ name, definitionJson }))),
      );
    },
    async frameBytes(name) {
      const frame = await read(name);
      if (frame) return frame;
      throw new InputError(
        'The recording does not hold all of this frame. Export the session to keep what it has.',
      );
    },
  };
}

function windowAround(frame: Uint8Array, place: Span): BodyWindow {
  const boundary = (offset: number): number => {
    let at = Math.max(0, Math.min(frame.length, offset));
    for (let steps = 0; steps < 3 && at > 0 && (frame[at]! & 0xc0) === 0x80; steps++) at--;
    return at;
  };
  const markStart = boundary(place.start);
  const markEnd = boundary(Math.min(place.end, place.start + MAX_MARKED_BYTES));
  const start = boundary(markStart - CONTEXT_BYTES);
  const end = markEnd < place.end ? markEnd : boundary(markEnd + CONTEXT_BYTES);
  return {
    start,
    end,
    before: sourceOf(frame, { start, end: markStart }),
    marked: sourceOf(frame, { start: markStart, end: markEnd }),
    after: sourceOf(frame, { start: markEnd, end }),
  };
}

let running: BirpcReturn<TokenFunctions> | undefined;

/** The tokenizer's thread, started when it is first wanted and again after a crash. */
export function tokenizer(): BirpcReturn<TokenFunctions> {
  if (running) return running;
  const worker = new Worker(builtFile('token-worker.js'));
  const rpc = createBirpc<TokenFunctions>({}, channelTo(worker));
  onStopped(worker, (cause) => {
    running = undefined;
    rpc.$close(new Error(`The tokenizer stopped (${cause}). Byte counts are not affected.`));
  });
  return (running = rpc);
}
