import { InputError } from '../errors';

const NAME = /[ \t]*(?:export[ \t]+)?([^\s=#'"]+)[ \t]*=/y;
const QUOTED = /[ \t]*(?:'([^']*)'|"((?:[^"\\]|\\[^])*)")[ \t]*(?:#[^\n]*)?(?=\n|$)/y;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', '"': '"', '\\': '\\' };

/** Reads `NAME=value` lines as in a .env file. Errors never quote a line, since it may hold a secret. */
export function parseEnvLines(source: string): Record<string, string> {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const variables: [string, string][] = [];
  const problem = (at: number, what: string): InputError =>
    new InputError(`Line ${text.slice(0, at).split('\n').length} of the environment ${what}`);

  for (let at = 0; at < text.length; at++) {
    const lineEnd = text.includes('\n', at) ? text.indexOf('\n', at) : text.length;
    if (/^\s*(#|$)/.test(text.slice(at, lineEnd))) {
      at = lineEnd;
      continue;
    }
    NAME.lastIndex = at;
    const name = NAME.exec(text)?.[1];
    if (name === undefined) throw problem(at, 'is not a variable. Write it as NAME=value.');
    const rest = text.slice(NAME.lastIndex, lineEnd);
    if (/^[ \t]*['"]/.test(rest)) {
      QUOTED.lastIndex = NAME.lastIndex;
      const quoted = QUOTED.exec(text);
      if (!quoted) throw problem(at, 'opens a quote. End the value with the same quote.');
      variables.push([name, quoted[1] ?? unescape(quoted[2]!)]);
      at = QUOTED.lastIndex;
    } else {
      variables.push([name, rest.replace(/[ \t]#.*/, '').trim()]);
      at = lineEnd;
    }
  }
  return Object.fromEntries(variables);
}

function unescape(value: string): string {
  // In "C:\new" the backslash is part of the path.
  if (/^[A-Za-z]:\\(?!\\)/.test(value)) return value;
  return value.replace(/\\([nr"\\])/g, (_, letter: string) => ESCAPES[letter]!);
}

/** The inverse of `parseEnvLines`. */
export function formatEnvLines(env: Record<string, string>): string {
  return Object.entries(env)
    .map(([name, value]) => `${name}=${quote(value)}`)
    .join('\n');
}

function quote(value: string): string {
  if (!/[\s#'"]/.test(value)) return value;
  if (!/['\r]/.test(value)) return `'${value}'`;
  return `"${value.replace(/["\\]/g, '\\$&').replaceAll('\r', '\\r').replaceAll('\n', '\\n')}"`;
}
