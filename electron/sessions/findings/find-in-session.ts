import { setImmediate } from 'node:timers/promises';
import { listingAnatomy } from '../../../shared/anatomy/listing-anatomy';
import { isTooRichToParse } from '../../../shared/json/outline';
import {
  repeatedCalls,
  savingsByTool,
  schemaBreaches,
  type Examined,
} from '../../../shared/findings/call-findings';
import { definitionHazards } from '../../../shared/findings/definition-hazards';
import { cutDescriptions, cutInstructions } from '../../../shared/findings/listing-findings';
import { heavyDefinitions, repeatedDefinitions } from '../../../shared/findings/listing-weight';
import { basisOf, modelFindings, type AtModels } from '../../../shared/findings/model-findings';
import {
  byUrgency,
  type SessionFinding,
  type SessionFindings,
} from '../../../shared/findings/session-findings';
import { hostsFor, trafficHazards } from '../../../shared/findings/traffic-hazards';
import type { Host } from '../../../shared/hosts/hosts';
import type { SessionReport } from '../../../shared/measure/report';
import { countOf, formatBytes, formatCount } from '../../../shared/text/format';
import { AtModel, type AtModelOptions } from '../at-model';
import type { OpenSession } from '../open-session';
import { stableOrder } from '../stable-order';
import { examineResult } from './examine-result';
import { OutputValidators } from './output-validators';

const BUDGET = { bytes: 64_000_000, results: 2000 };
const GREETINGS = new Set<string | null>(['initialize', 'server/discover']);

const finders = new WeakMap<OpenSession, { key: string; finder: Finder }>();

export interface FindOptions extends AtModelOptions {
  /** By default the session's own host, or every host if it has none. */
  hosts?: readonly Host[];
}

/** A session's findings and hazards. Asking again, for the same hosts and settings, reads only the bodies that are new. */
export function findInSession(session: OpenSession, options: FindOptions = {}): Promise<SessionFindings> {
  const hosts = options.hosts ?? hostsFor(session.report());
  const key = JSON.stringify(hosts.map((host) => [host.id, options.settingsOf?.(host)]));
  if (finders.get(session)?.key !== key) finders.set(session, { key, finder: new Finder(session, hosts) });
  return finders.get(session)!.finder.find(new AtModel(session, options));
}

class Finder {
  /** By the result's row. */
  private readonly examined = new Map<number, Examined & AtModels>();
  private readonly checks: OutputValidators;
  private listing?: { lastRow: number | undefined; hazards: SessionFinding[] };

  constructor(
    private readonly session: OpenSession,
    private readonly hosts: readonly Host[],
  ) {
    this.checks = new OutputValidators(session.fold, (row) =>
      this.isWhole(row) ? session.readMessage(row) : null,
    );
  }

  async find(atModel: AtModel): Promise<SessionFindings> {
    const { fold } = this.session;
    const report = this.session.report();
    const { callTable: calls } = fold;
    const isStored = (call: number): boolean => this.isWhole(calls.resultRow(call)!);
    const succeeded = calls.where((call) => calls.outcome(call) === 'succeeded');
    const stored = succeeded.filter(isStored);
    const examined = await this.examineLargest(stored, report, atModel);
    const errored = calls.where(
      (call) => calls.outcome(call) === 'errored' && calls.resultRow(call) !== null,
    );
    const errors = await this.examineLargest(errored.filter(isStored), report, atModel);
    const findings = [
      ...modelFindings([...examined, ...errors]),
      ...this.listingHazards(atModel),
      ...trafficHazards(report, fold.rows, this.hosts),
      ...schemaBreaches(examined),
      ...savingsByTool(examined),
      ...repeatedCalls(calls, succeeded, examined),
    ]
      .map((finding) => ({ ...finding, seq: fold.rows.seq(finding.row) }))
      .sort(byUrgency);
    const withoutBody = succeeded.length - stored.length;
    const unchecked = examined.filter(({ schemaUnchecked }) => schemaUnchecked).length;
    const notes = [
      succeeded.length + findings.length > 0 && basisOf(findings, this.hosts),
      findings.filter(({ savedBytes }) => savedBytes !== null).length > 1 &&
        'Each saving is measured alone. They can overlap, so they do not add up.',
      examined.length < stored.length &&
        `Only ${formatCount(examined.length)} of ${countOf(stored.length, 'result')} were examined: the largest that fit in ${formatBytes(BUDGET.bytes)}, and ${formatCount(BUDGET.results)} at most.`,
      withoutBody > 0 &&
        `The recording has no whole body for ${countOf(withoutBody, 'result')}, so only sizes were checked there, and not what a model gets.`,
      errors.length < errored.length &&
        `${countOf(errored.length - errors.length, 'error')} could not be examined.`,
      unchecked > 0 && `${countOf(unchecked, 'result')} could not be checked against an outputSchema.`,
    ].filter((note) => note !== false);
    return { findings, results: succeeded.length, examined: examined.length, withoutBody, notes };
  }

  private async examineLargest(
    calls: number[],
    report: SessionReport,
    atModel: AtModel,
  ): Promise<(Examined & AtModels)[]> {
    const hosts = new Set(this.hosts.map(({ id }) => id));
    const results: (Examined & AtModels)[] = [];
    let room = BUDGET.bytes;
    const { callTable } = this.session.fold;
    const sizes = calls.map((call) => callTable.returnedBytes(call));
    for (const place of stableOrder(sizes, true)) {
      if (results.length === BUDGET.results) break;
      if (sizes[place]! > room) continue;
      room -= sizes[place]!;
      const call = callTable.get(calls[place]!);
      const row = call.resultRow!;
      if (!this.examined.has(row)) {
        const bytes = this.session.readMessage(row)!;
        if (isTooRichToParse(bytes)) continue;
        const check = call.outcome === 'succeeded' ? this.checks.of(call, report) : undefined;
        this.examined.set(
          row,
          examineResult(call, bytes, { hosts, contextOf: atModel.contextOf(call) }, check),
        );
        await setImmediate();
      }
      results.push(this.examined.get(row)!);
    }
    return results;
  }

  private listingHazards(atModel: AtModel): SessionFinding[] {
    const history = this.session.fold.declaredHistory;
    const lastRow = history.at(-1)?.row;
    if (!this.listing || this.listing.lastRow !== lastRow) {
      const report = this.session.report();
      const firstRow = report.declared?.row ?? Infinity;
      const anatomy = listingAnatomy(report);
      const pages = history
        .filter(({ row }) => row >= firstRow && this.isWhole(row))
        .map(({ row }) => ({ row, bytes: this.session.readMessage(row)! }));
      const listings = this.hosts.flatMap((host) => {
        const listing = atModel.listing(host);
        return listing ? { host, listing } : [];
      });
      const hazards = [
        ...cutDescriptions(listings, firstRow),
        ...cutInstructions(listings, this.greetingRow() ?? firstRow),
        ...definitionHazards(pages, this.hosts),
        ...(anatomy
          ? [...heavyDefinitions(anatomy, firstRow), ...repeatedDefinitions(anatomy, firstRow)]
          : []),
      ];
      this.listing = { lastRow, hazards };
    }
    return this.listing.hazards;
  }

  /** The reply that carries the instructions. */
  private greetingRow(): number | undefined {
    const { rows } = this.session.fold;
    for (let row = 0; row < rows.length; row++)
      if (rows.kind(row) === 'result' && GREETINGS.has(rows.method(row))) return row;
    return undefined;
  }

  private isWhole(row: number): boolean {
    const { stored, cutAt } = this.session.fold.rows.location(row);
    return stored > 0 && cutAt === undefined;
  }
}
