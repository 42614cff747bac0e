import type { ServerSpec } from '../server-spec';

/** What READMEs write where the reader's own value goes. Each matches the stand-in alone, never a real secret. */
const PLACEHOLDER = new RegExp(
  [
    /<\p{L}[\p{L}\d _./-]{0,60}>/u,
    /(?:[/\\](?:absolute|full))?(?:[/\\]|\b)path[/\\_-]to(?:[/\\_-][\w.-]+)+/u,
    /(?<![a-z\d])your(?:[_ -][a-z]+){1,5}(?![a-z\d])/u,
    /\byour(?:user)?(?:name|key|token|apikey|password|domain)\b/u,
    /(?<=[/\\](?:Users|home)[/\\])username\b/u,
    /(?<![a-z\d])(?:[a-z]+[_-]){0,3}(?:key|token|secret|password)[_-](?:goes[_-])?here\b/u,
    /(?<![a-z\d])(?:x{3,}|change[_-]?me|replace[_-]?me)$/u,
    /(?<![./])(?:\.{3}|…)$/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'giu',
);

/** The stand-ins that a launch still holds, such as `<YOUR_KEY>` and `/path/to/notes`. */
export function placeholdersIn(spec: ServerSpec): string[] {
  if (spec.kind === 'demo') return [];
  const values =
    spec.kind === 'http'
      ? [spec.url, ...Object.values(spec.headers)]
      : [...spec.command, ...Object.values(spec.env), spec.cwd ?? ''];
  return [...new Set(values.flatMap((value) => value.match(PLACEHOLDER) ?? []))];
}
