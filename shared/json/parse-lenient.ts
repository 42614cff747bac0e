import { getNodeValue, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { InputError } from '../errors';

const CAUSES: Record<string, string> = {
  PropertyNameExpected: 'a name in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end',
  UnexpectedEndOfString: 'a string is never closed',
  UnexpectedEndOfComment: 'a comment is never closed',
  InvalidEscapeCharacter: 'a backslash in a string must be doubled',
  InvalidUnicode: 'a backslash in a string must be doubled',
  InvalidCharacter: 'a string holds a control character',
  InvalidSymbol: 'this is not JSON (names and strings need double quotes)',
};

/** Parses JSON as people write it, with comments and trailing commas. */
export function parseLenientJson(source: string, fileName: string): unknown {
  const text = source.replace(/^\uFEFF/, '').trimEnd();
  if (!text) throw new InputError(`${fileName} is empty. It should hold JSON.`);
  try {
    return JSON.parse(text);
  } catch {
    return parseWithComments(text, fileName);
  }
}

function parseWithComments(text: string, fileName: string): unknown {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (tree && errors.length === 0) return getNodeValue(tree);
  } catch {
    throw new InputError(`${fileName} is nested too deeply to read. Check that it is the right file.`);
  }
  const { error, offset, length } = errors[0]!;
  const code = printParseErrorCode(error);
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  const staysOpen = errors.some(
    (other) => other.offset >= text.length && printParseErrorCode(other.error).startsWith('Close'),
  );
  if (staysOpen && offset + length >= text.length) {
    throw new InputError(`${fileName} is cut short at line ${line}. Complete it, or use a whole copy.`);
  }
  throw new InputError(
    `${fileName}, line ${line}: ${CAUSES[code] ?? 'a number is malformed'}. Correct it and try again.`,
  );
}
