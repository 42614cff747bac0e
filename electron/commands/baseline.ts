import type { Command } from 'commander';
import { buildBaseline, serialiseBaseline } from '../../shared/baseline/build-baseline';
import { InputError } from '../../shared/errors';
import type { SessionSummary } from '../../shared/measure/report';
import { newestFirst } from '../../shared/measure/session-list';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { measuredSession } from '../sessions/findings/call-details';
import { isSameFile } from '../files/file-names';
import { summariseFile, listSessions } from '../sessions/sessions-folder';
import { withSession } from '../sessions/open-session';
import { NO_SESSIONS, resolveSession, SESSION_HELP } from '../sessions/resolve-session';
import { writeAtomically } from '../files/write-atomically';
import { RECORDING_EXTENSION } from '../files/paths';
import { print, printError, warn } from '../reports/terminal';
import { parseDuration } from './option-values';

interface Options {
  label?: string;
  since?: string;
  out?: string;
}

export function register(program: Command): void {
  program
    .command('baseline')
    .description('Export a baseline document, by default of every session')
    .argument('[SESSION...]', SESSION_HELP)
    .option('--label <L>', 'only sessions with this label')
    .option('--since <AGE>', 'only sessions that started within this time, such as 12h or 7d')
    .option('--out <FILE>', 'write to this file instead of stdout')
    .addHelpText('after', '\nExample:\n  weighbridge baseline --label files --since 7d --out baseline.json')
    .action(exportBaseline);
}

async function exportBaseline(references: string[], options: Options): Promise<void> {
  const { out } = options;
  if (out?.endsWith(RECORDING_EXTENSION)) {
    throw new InputError(`--out ${out} is the name of a recording. Choose one such as baseline.json.`);
  }
  const sessions = [];
  for (const { path } of await choose(references, options)) {
    if (out !== undefined && out !== '-' && isSameFile(path, out))
      throw new InputError(
        `--out ${out} is a recording that the baseline is made from. Choose another file.`,
      );
    sessions.push(await withSession(path, measuredSession));
  }
  const { baseline, warnings } = buildBaseline(sessions, new Date());
  warn(warnings);
  if (out === undefined || out === '-') return void (await print(serialiseBaseline(baseline)));
  await writeAtomically(out, serialiseBaseline(baseline));
  printError(`Wrote ${revealInline(out)} from ${countOf(sessions.length, 'session')}.`);
}

/** Oldest first. */
async function choose(references: string[], { label, since }: Options): Promise<SessionSummary[]> {
  const earliest = since === undefined ? -Infinity : Date.now() - parseDuration('--since', since);
  const candidates = references.length > 0 ? await named(references) : await everySession();
  if (candidates.length === 0) throw new InputError(NO_SESSIONS);
  const chosen = candidates.filter(
    (session) =>
      (label === undefined || session.label === label) && Date.parse(session.startedAt) >= earliest,
  );
  if (chosen.length > 0) return chosen.sort(newestFirst).reverse();
  const wanted = [label !== undefined && `has the label "${label}"`, since && `started in the last ${since}`];
  throw new InputError(
    `No session ${wanted.filter(Boolean).join(' and ')}. "weighbridge sessions" lists them.`,
  );
}

/** A session that is named twice, even as a copy of its file, counts once. */
async function named(references: string[]): Promise<SessionSummary[]> {
  const sessions = new Map<string, SessionSummary>();
  for (const reference of references) {
    const summary = await summariseFile(await resolveSession(reference));
    sessions.set(`${summary.id} ${summary.startedAt}`, summary);
  }
  return [...sessions.values()];
}

async function everySession(): Promise<SessionSummary[]> {
  const { sessions, warnings } = await listSessions();
  warn(warnings);
  return sessions.filter((session) => !session.discoveryOnly);
}
