import { withoutHomeFolders } from '../../shared/baseline/shareable';
import { InputError } from '../../shared/errors';
import type { CallNote, Gate, GateCall, GateNotes } from '../../shared/gate/gate-file';
import { withFigures } from '../../shared/gate/merge-gates';
import type { RootFolder } from '../../shared/gate/root-folder';
import { minifyJson } from '../../shared/json/reformat';
import { isTool, type ToolDefinition } from '../../shared/protocol/tool';
import { planReplay } from '../../shared/replay/plan-replay';
import type { PlannedCall } from '../../shared/safety/probe-plan';
import { judgeTool } from '../../shared/safety/safe-call';
import { holdsSecret } from '../../shared/secrets';
import type { OpenSession } from '../sessions/open-session';
import { argumentsToSend } from '../sessions/recorded-calls';
import { CallScale, measureListing } from './measure-gate';

/**
 * A session as a gate file. `written` are its calls as the user wrote them, if that is known. With `listed`, the
 * file holds those calls instead of the session's, in that order.
 */
export async function gateOfSession(
  session: OpenSession,
  root: RootFolder,
  { written, listed }: { written?: GateCall[]; listed?: PlannedCall[] } = {},
): Promise<{ gate: Gate; notes: GateNotes }> {
  const report = session.report();
  if (!report.declared || report.declared.partial) {
    throw new InputError(
      'A gate file needs a whole tool listing, and this session has none. Launch the server again.',
    );
  }
  const scale = await CallScale.of(session, root);
  const made: GateCall[] = [];
  const unusable: CallNote[] = [];
  session.calls().forEach((call, index) => {
    const { tool, outcome } = call;
    const sent = argumentsToSend(session, call);
    if (typeof sent !== 'string') unusable.push({ tool, reason: sent.reason });
    // The session may have been recorded without masking.
    else if (holdsSecret(sent)) unusable.push({ tool, reason: 'its arguments hold a secret' });
    else if (outcome === 'unanswered' || outcome === 'cancelled')
      unusable.push({ tool, reason: `it was ${outcome}` });
    else {
      const argumentsJson = written?.[index]?.argumentsJson ?? root.collapse(minifyJson(sent));
      made.push({ tool, argumentsJson, figures: scale.figuresOf(call) });
    }
  });

  const definitions = new Map(report.tools.map(({ name, definition }) => [name, definition]));
  const { calls, leftOut } = listed
    ? listedCalls(listed, root, { calls: made, leftOut: unusable }, [...definitions.values()].filter(isTool))
    : { calls: made, leftOut: unusable };
  const mayChangeData = calls.flatMap(({ tool }) => {
    const { allowed, reason } = judgeTool(definitions.get(tool) ?? { name: tool });
    return allowed ? [] : { tool, reason };
  });
  return {
    gate: { ...measureListing(report, root), calls },
    notes: {
      leftOut: distinct(leftOut),
      mayChangeData: distinct(mayChangeData),
      doubtful: distinct(calls.flatMap(doubtsAbout)),
    },
  };
}

interface Held {
  calls: GateCall[];
  leftOut: CallNote[];
}

/** A listed call that the session did not make is held too, unless it may write: the user may have declined it. */
function listedCalls(listed: PlannedCall[], root: RootFolder, made: Held, tools: ToolDefinition[]): Held {
  const held: Held = { calls: [], leftOut: [] };
  const wanted = listed.map(({ tool, argumentsJson }) => ({
    tool,
    argumentsJson: root.collapse(argumentsJson),
  }));
  for (const call of withFigures(wanted, made.calls)) {
    const reason =
      !call.figures &&
      (made.leftOut.find(({ tool }) => tool === call.tool)?.reason ??
        (planReplay([call], tools).refused.length > 0 && 'it may write, and this session did not make it'));
    if (reason) held.leftOut.push({ tool: call.tool, reason });
    else held.calls.push(call);
  }
  return held;
}

function doubtsAbout({ tool, argumentsJson, figures }: GateCall): CallNote[] {
  return [
    !figures && 'it has no result in this session, so the gate fails until you run it with --update',
    figures?.outcome === 'errored' && 'it failed, so only the size of its error is guarded',
    withoutHomeFolders(argumentsJson) !== argumentsJson &&
      "it names a home folder, outside the gate file's own",
  ].flatMap((reason) => (reason ? { tool, reason } : []));
}

function distinct(notes: CallNote[]): CallNote[] {
  return [...new Map(notes.map((note) => [JSON.stringify(note), note])).values()];
}
