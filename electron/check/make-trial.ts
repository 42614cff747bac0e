import type { Cut, Question, Trial, TrialCall } from '../../shared/check/check';
import { judgeTrial } from '../../shared/check/states';
import { CUTS } from '../../shared/check/wording';
import { tryOutline, utf8 } from '../../shared/json/outline';
import type { ToolDefinition } from '../../shared/protocol/tool';
import { argumentsRefusal } from '../../shared/safety/judge-arguments';
import { maskText } from '../../shared/secrets';
import type { CheckSession } from './check-session';
import { ModelRequestError, type Model } from './model';
import { isCallable, MAX_TURNS } from './prepare-check';
import { replyForModel } from './reply-text';
import { shareableAnswer, shareableArguments, shareableText, type Withheld } from './shareable-text';

export interface Harness {
  session: CheckSession;
  model: Model;
  /** As the model sees them. */
  tools: ToolDefinition[];
  readOnlyTools: string[];
  maxReplyChars: number;
  signal: AbortSignal;
}

type NotRun = NonNullable<TrialCall['not_run']>;
type Choice = { tool: string; argumentsJson: string; problem?: string };

const MAX_NAME_CHARS = 200;
const TOLD: Record<NotRun, string> = {
  refused: 'This call was not run: the tool may change data, and only tools that read are run here.',
  'unknown-tool': 'This call was not run: there is no tool of that name.',
  'malformed-arguments': 'This call was not run: its arguments are not a valid JSON object.',
};

/** One fresh conversation. Rejects if it is cut short by anything but a failed model request. */
export async function makeTrial(harness: Harness, question: Question): Promise<Trial> {
  const { session, model, tools, signal } = harness;
  const withheld: Withheld = { replies: [], secrets: session.secrets };
  const calls: TrialCall[] = [];
  const links: (() => Promise<unknown>)[] = [];

  async function perform(choice: Choice, seen: Withheld): Promise<string> {
    const unfit = whyNotRun(harness, choice);
    const objection = unfit ? undefined : objectionTo(harness, choice);
    const notRun = objection ? 'refused' : unfit;
    const call: TrialCall = {
      tool:
        notRun === 'unknown-tool'
          ? maskText(choice.tool, seen.secrets).slice(0, MAX_NAME_CHARS)
          : choice.tool,
      arguments: shareableArguments(choice.argumentsJson, seen),
      executed: !notRun,
      returned_bytes: null,
      ...(notRun && { not_run: notRun }),
    };
    calls.push(call);
    if (objection) return `This call was not run, since it may change data: ${objection}.`;
    if (notRun) return TOLD[notRun];
    const { result, link } = await session.call(choice.tool, choice.argumentsJson);
    signal.throwIfAborted();
    if (session.client.phase !== 'ready' || session.client.denial) throw await session.failure();
    call.returned_bytes = result.frame?.length ?? null;
    links.push(async () => Object.assign(call, await link()));
    const { told, content } = replyForModel(result, harness.maxReplyChars);
    // Masked too, as a quotation of it will be.
    withheld.replies.push(content, maskText(content, withheld.secrets));
    return told;
  }

  const started = performance.now();
  const conversation = model.converse(tools, question.text);
  let answer = '';
  let error: string | undefined;
  let cut: Cut | undefined;
  let ended: number | undefined;
  try {
    for (let turn = 0, told: string[] = []; turn < MAX_TURNS; turn++) {
      const said = await conversation.next(told, signal);
      answer = said.text;
      cut = said.cut;
      if (said.calls.length === 0) break;
      const seen = { ...withheld, replies: [...withheld.replies] };
      told = [];
      for (const choice of said.calls) told.push(await perform(choice, seen));
    }
    ended = performance.now();
    // Once a right tool is reached, a cut answer changes nothing. Before that, it is no fault of the server's.
    if (judgeTrial(calls, question.right_tools) !== 'never-right') cut = undefined;
    else if (!cut && calls.length > 0 && (await conversation.lostQuestion(signal))) cut = 'context';
    if (cut) error = `No right tool was reached, but ${CUTS[cut]}.`;
  } catch (thrown) {
    if (signal.aborted || !(thrown instanceof ModelRequestError)) throw thrown;
    cut = undefined;
    // An API's complaint may quote the request.
    error = shareableText(thrown.message, withheld);
  }
  const seconds = Math.round((ended ?? performance.now()) - started) / 1000;
  for (const link of links) await link();
  return error === undefined
    ? {
        result: judgeTrial(calls, question.right_tools),
        seconds,
        answer: shareableAnswer(answer, withheld),
        calls,
      }
    : { result: 'failed', seconds, answer: '', calls, error, ...(cut && { cut }) };
}

function whyNotRun({ session, tools, readOnlyTools }: Harness, choice: Choice): NotRun | undefined {
  const named = ({ name }: ToolDefinition): boolean => name === choice.tool;
  if (!tools.some(named)) return 'unknown-tool';
  if (session.client.barOn(choice.tool)) return 'unknown-tool';
  // The server may have changed the tool's annotations since the check began.
  const definitions = [...tools, ...session.client.tools].filter(named);
  if (!definitions.every((tool) => isCallable(tool, readOnlyTools))) return 'refused';
  if (choice.problem === 'unknown-tool') return 'unknown-tool';
  return choice.problem || !isJsonObject(choice.argumentsJson) ? 'malformed-arguments' : undefined;
}

/** A mark as read-only vouches for the tool, and not for whatever a model may put in it. */
function objectionTo({ session, tools }: Harness, { tool, argumentsJson }: Choice): string | undefined {
  const definitions = [tools, session.client.tools].flatMap(
    (list) => list.find(({ name }) => name === tool) ?? [],
  );
  return definitions.map((definition) => argumentsRefusal(definition, argumentsJson)).find(Boolean);
}

function isJsonObject(json: string): boolean {
  return tryOutline(utf8(json.trim()), 0)?.type === 'object';
}
