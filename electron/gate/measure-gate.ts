import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { compareText } from '../../shared/baseline/assemble-baseline';
import { ownHomeRemover } from '../../shared/baseline/shareable';
import { foldPaths } from '../../shared/compare/fold-paths';
import { pathSizes, type TokenCounter } from '../../shared/compare/path-changes';
import type { Fates } from '../../shared/compare/side';
import { InputError } from '../../shared/errors';
import type { Gate, GateFigures } from '../../shared/gate/gate-file';
import { RootFolder } from '../../shared/gate/root-folder';
import { HOSTS } from '../../shared/hosts/hosts';
import { sourceOf, utf8, type Span } from '../../shared/json/outline';
import { canonicalJson } from '../../shared/json/reformat';
import type { Call, CallDetail, SessionReport } from '../../shared/measure/report';
import { readResult } from '../../shared/measure/result-outline';
import { AtModel } from '../sessions/at-model';
import { callDetails } from '../sessions/findings/call-details';
import { describeFileError } from '../files/file-error';
import type { OpenSession } from '../sessions/open-session';
import { readWholeRow } from '../sessions/stored-row';

export function rootOf(gatePath: string): RootFolder {
  const folder = dirname(resolve(gatePath));
  try {
    return new RootFolder(realpathSync(folder), [folder]);
  } catch (error) {
    throw new InputError(`Cannot write ${gatePath}: ${describeFileError(error)}.`);
  }
}

/** All but the calls, in an order and with paths that are the same on every run and in every checkout. */
export function measureListing(report: SessionReport, root: RootFolder): Omit<Gate, 'calls'> {
  const removeHome = ownHomeRemover(report.header);
  let declaredBytes = report.declared?.bytes ?? 0;
  const tools = report.tools.flatMap(({ name, bytes, definitionJson }) => {
    if (definitionJson === null) return [];
    const neutral = removeHome(root.neutralise(definitionJson));
    const surplus = utf8(definitionJson).length - utf8(neutral).length;
    declaredBytes -= surplus;
    return { name, bytes: bytes - surplus, definitionJson: canonicalJson(neutral) };
  });
  const instructions = report.instructions ? removeHome(root.neutralise(report.instructions)) : undefined;
  return {
    declaredBytes,
    strayLines: report.stray.frames,
    instructions,
    tools: tools.sort((a, b) => compareText(a.name, b.name)),
  };
}

/** Each mention of the gate file's folder counts as `${ROOT}` would. */
export function measureCall(
  session: OpenSession,
  { outcome, resultRow, returnedBytes, payloadBytes }: Call,
  root: RootFolder,
): Required<Pick<GateFigures, 'outcome' | 'returned_bytes' | 'payload_bytes'>> {
  const message = (resultRow !== null && session.readMessage(resultRow)) || new Uint8Array();
  const { content, structured } = readResult(message);
  const surplus = (span?: Span): number => (span ? root.surplus(sourceOf(message, span)) : 0);
  return {
    outcome,
    returned_bytes: returnedBytes - root.surplus(sourceOf(message)),
    payload_bytes: payloadBytes && payloadBytes - surplus(content) - surplus(structured),
  };
}

/** All that a gate file holds of each call in a session. */
export class CallScale {
  readonly detailOf: (call: Call) => CallDetail;
  /** With each host's defaults and nothing of this machine, so that every checkout gets one verdict. */
  readonly model: AtModel;

  private constructor(
    private readonly session: OpenSession,
    private readonly root: RootFolder,
    private readonly countTokens?: TokenCounter,
  ) {
    this.detailOf = callDetails(session, (json) => root.neutralise(json));
    const { header, server } = session.report();
    const removeHome = ownHomeRemover(header);
    this.model = new AtModel(session, {
      server: server?.name || 'server',
      neutralise: (json) => removeHome(root.neutralise(json)),
    });
  }

  /** Paths need the tokenizer, which is slow to load. A comparison reads those that it wants from the replies. */
  static async of(session: OpenSession, root: RootFolder, { withPaths = true } = {}): Promise<CallScale> {
    if (!withPaths) return new CallScale(session, root);
    const { estimateTokens } = await import('../sessions/tokens/count-tokens');
    return new CallScale(session, root, estimateTokens);
  }

  /** As it would be in any checkout. Null without a whole body. */
  replyOf({ resultRow }: Call): Uint8Array | null {
    const wire = resultRow === null ? null : readWholeRow(this.session, resultRow);
    return wire && utf8(this.root.neutralise(sourceOf(wire)));
  }

  private fatesOf(call: Call): Fates {
    return Object.fromEntries(
      this.model
        .results(call, HOSTS)
        .flatMap((result, index) =>
          result && result.fate !== 'whole' ? [[HOSTS[index]!.id, result.fate]] : [],
        ),
    );
  }

  figuresOf(call: Call): GateFigures {
    const sizes = measureCall(this.session, call, this.root);
    if (call.outcome === 'cancelled' || call.outcome === 'unanswered') return { outcome: call.outcome };
    const { resultBytes, schemaBreach } = this.detailOf(call);
    const reply = this.replyOf(call);
    return {
      ...sizes,
      result_bytes: resultBytes,
      breaks_schema: schemaBreach === undefined ? undefined : schemaBreach !== null,
      fates: reply ? this.fatesOf(call) : undefined,
      paths: reply && this.countTokens ? foldPaths(pathSizes(reply, this.countTokens)) : undefined,
    };
  }
}
