import { InputError } from '../errors';

const HEADER = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)$/s;
/** What HTTP can carry in a header's value. */
const VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;

/** One `Name: value`. Errors name it as `what`, and never quote it, since it may hold a secret. */
export function parseHeader(text: string, what: string): [string, string] {
  const [, name, value] = HEADER.exec(text.trim()) ?? [];
  if (name === undefined || value === undefined) {
    throw new InputError(
      `${what} is not a header. Write it as Name: value, such as Authorization: Bearer TOKEN.`,
    );
  }
  if (!VALUE.test(value)) {
    throw new InputError(`${what} has a character that a header cannot carry. Check the value of ${name}.`);
  }
  return [name, value.trim()];
}

/** Reads one `Name: value` to a line. Blank lines and `#` comments are skipped. */
export function parseHeaderLines(text: string): Record<string, string> {
  const headers = text
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      /^\s*(#|$)/.test(line) ? [] : [parseHeader(line, `Line ${index + 1} of the headers`)],
    );
  return Object.fromEntries(headers);
}

/** Header names have no case. */
export function headerValue(headers: Record<string, string>, name: string): string | undefined {
  return Object.entries(headers).findLast(([other]) => other.toLowerCase() === name.toLowerCase())?.[1];
}

/** The inverse of `parseHeaderLines`. */
export function formatHeaderLines(headers: Record<string, string>): string {
  return Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}`)
    .join('\n');
}
