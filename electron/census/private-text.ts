import { homedir } from 'node:os';
import { CENSUS_ROOT, type CensusEntry } from '../../shared/census/catalogue-entry';
import { secretValuesOf } from '../../shared/secrets';
import { maskedCommand } from './plan-servers';

/** Each text that a row must not hold, with what stands in its place. Of two equal texts, the first applies. */
export type StandIns = [text: string, standIn: string][];

/** Shorter values, such as `true` or `debug`, are ordinary words in a description or a command. */
export const DISTINCTIVE_LENGTH = 8;

export function standInsOf(
  entry: CensusEntry,
  baseEnv: NodeJS.ProcessEnv,
  folders: { root: string; work: string },
): StandIns {
  const { spec } = entry;
  const own = spec.kind === 'stdio' ? spec.env : spec.kind === 'http' ? spec.headers : {};
  const launched = spec.kind === 'stdio' ? spec.command : spec.kind === 'http' ? [spec.url] : [];
  const written = maskedCommand(entry);
  const secrets = [
    ...(spec.kind === 'demo' ? [] : secretValuesOf(spec)),
    ...secretValuesOf({ env: baseEnv }),
  ];
  const inherited = Object.entries(baseEnv).filter(([, value = '']) => value.length >= DISTINCTIVE_LENGTH);
  const pairs: StandIns = [
    [folders.root, CENSUS_ROOT],
    [folders.work, '.'],
    ...[homedir(), baseEnv.HOME, baseEnv.USERPROFILE].map((home = ''): StandIns[0] => [home, '~']),
    ...[...Object.entries(own), ...inherited].map(([name, value = '']): StandIns[0] => [value, `$${name}`]),
    ...secrets.map((secret): StandIns[0] => [secret, '***']),
    // A host's variables, which were filled into the command.
    ...launched.flatMap((word, index): StandIns =>
      word === written[index] ? [] : [[word, written[index]!]],
    ),
  ];
  return pairs
    .map(([text, standIn]): StandIns[0] => [text.endsWith('/') ? text.slice(0, -1) : text, standIn])
    .filter(([text]) => text.length >= 3);
}

/** In one pass, longest first. A short text is replaced only where it stands alone. */
export function replacer(standIns: StandIns): (text: string) => string {
  // A server may print a value as JSON, or line by line.
  const spelled = standIns.flatMap(([text, standIn]) =>
    [
      text,
      JSON.stringify(text).slice(1, -1),
      ...text.split(/\r?\n/).filter((line) => line.length >= DISTINCTIVE_LENGTH),
    ].map((spelling): StandIns[0] => [spelling, standIn]),
  );
  const table = new Map(spelled.toReversed());
  if (table.size === 0) return (text) => text;
  const choices = [...table.keys()]
    .sort((a, b) => b.length - a.length)
    .map((text) => {
      const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      return text.length < DISTINCTIVE_LENGTH ? `(?<!\\w)${literal}(?!\\w)` : literal;
    });
  const pattern = new RegExp(choices.join('|'), 'g');
  return (text) => text.replace(pattern, (found) => table.get(found)!);
}
