import { censusFlagNames, findFlags } from '../flags/find-flags';
import { descriptionOf } from '../protocol/tool';
import { judgeTool } from '../safety/safe-call';
import { countOf } from '../text/format';
import type { ListedTool } from './listed-tools';
import type { SessionReport, ToolReport } from './report';
import { Tally, type Figures } from './tally';

const UNCALLED = new Tally();

const KEPT_JUDGEMENTS = 2000;
const MAX_KEPT_JSON = 20_000;

type Judgement = Pick<ToolReport, 'flags' | 'censusFlags' | 'autoCall'>;

/** By the definition's text, since a server lists the same tools in each of its sessions. */
const judgements = new Map<string, Judgement>();

function judge({ definition, json }: ListedTool): Judgement {
  const judgement = judgements.get(json) ?? {
    flags: findFlags(definition),
    censusFlags: censusFlagNames(descriptionOf(definition)),
    autoCall: judgeTool(definition),
  };
  if (judgements.size === KEPT_JUDGEMENTS) judgements.clear();
  if (json.length <= MAX_KEPT_JSON) judgements.set(json, judgement);
  return judgement;
}

function describe(name: string, listed: ListedTool | undefined, figures: Figures): ToolReport {
  return {
    name,
    definition: listed?.definition ?? null,
    definitionJson: listed?.json ?? null,
    bytes: listed?.bytes ?? 0,
    ...(listed
      ? judge(listed)
      : { flags: [], censusFlags: [], autoCall: { allowed: false, reason: 'it is not in the listing' } }),
    ...figures,
  };
}

/** A tool's report stays the same object until its definition or its figures change. */
export class ToolReports {
  private previous = new Map<string, ToolReport>();

  build(listing: ReadonlyMap<string, ListedTool>, tallies: ReadonlyMap<string, Tally>): ToolReport[] {
    const reports = new Map<string, ToolReport>();
    for (const name of new Set([...listing.keys(), ...tallies.keys()])) {
      const listed = listing.get(name);
      const figures = (tallies.get(name) ?? UNCALLED).figures();
      const known = this.previous.get(name);
      if (known?.definitionJson !== (listed?.json ?? null))
        reports.set(name, describe(name, listed, figures));
      else reports.set(name, known.outcomes === figures.outcomes ? known : { ...known, ...figures });
    }
    this.previous = reports;
    return [...reports.values()];
  }
}

/** `2 tools`, `instructions` or `2 tools and instructions`. Null when nothing is flagged. */
export function whatIsFlagged({ tools, instructionFlags }: SessionReport): string | null {
  const count = tools.filter(({ flags }) => flags.length > 0).length;
  const parts = [count > 0 && countOf(count, 'tool'), instructionFlags.length > 0 && 'instructions'];
  return parts.filter(Boolean).join(' and ') || null;
}
