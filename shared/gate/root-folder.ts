import { utf8 } from '../json/outline';
import { mapJsonStrings } from '../json/reformat';

const PLACEHOLDER = '${ROOT}';
const DOLLARS_AND_NAME = /(?<!\$)(\$+)\{ROOT\}/g;
const LAST_DOLLARS = /(?<!\$)\$+$/;

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const asAscii = (text: string): string =>
  text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** As JSON writers spell a text: plainly, in ASCII as Python does, or with PHP's escaped slashes. */
function jsonSpellings(text: string): string[] {
  const plain = inJson(text);
  return [plain, asAscii(plain), asAscii(plain).replaceAll('/', '\\/')];
}

/** Whole paths only: `/app` is in `/app/a.txt`, but not in `/apple`, `/app.bak` or `/usr/app`. */
function pathPattern(spellings: string[]): RegExp {
  const choices = [...new Set(spellings)]
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const path = choices.join('|') || '(?!)';
  // Looking ahead first is far quicker than looking behind at every letter.
  return new RegExp(
    String.raw`(?=${path})(?<=^|[^\p{L}\p{N}_.-]|\\[nrt])(?:${path})(?!\.?[\p{L}\p{N}_-])`,
    'gu',
  );
}

/** A gate file's folder, which the file calls `${ROOT}`. Before `{ROOT}`, `$$` is a literal dollar sign. */
export class RootFolder {
  private readonly inText: RegExp;
  private readonly onWire: RegExp;

  /** `aliases` are other paths to the same folder. */
  constructor(
    private readonly path: string,
    aliases: string[] = [],
  ) {
    // The top of a file system begins every path, and says nothing about this one.
    const paths = [path, ...aliases].filter((folder) => !/[\\/]$/.test(folder));
    const slashed = paths.map((folder) => folder.replaceAll('\\', '/'));
    const shown = [...paths, ...slashed, ...slashed.map((folder) => encodeURI(folder))];
    this.inText = pathPattern(paths);
    // Twice, for JSON inside a text result.
    this.onWire = pathPattern([...shown, ...shown.flatMap(jsonSpellings)].flatMap(jsonSpellings));
  }

  /** From the file's arguments to those that are sent. */
  expand(json: string): string {
    return mapJsonStrings(json, (text) =>
      text.replace(
        DOLLARS_AND_NAME,
        (_match, { length }: string) => '$'.repeat(length >> 1) + (length % 2 ? this.path : '{ROOT}'),
      ),
    );
  }

  /** The inverse of `expand`. */
  collapse(json: string): string {
    return this.nameFolder(mapJsonStrings(json, (text) => text.replace(DOLLARS_AND_NAME, '$1$1{ROOT}')));
  }

  /** For arguments as a user types them, in which `${ROOT}` already means the folder. */
  nameFolder(json: string): string {
    return mapJsonStrings(json, (text) =>
      text
        .split(this.inText)
        .map((piece, index, { length }) => (index < length - 1 ? piece.replace(LAST_DOLLARS, '$&$&') : piece))
        .join(PLACEHOLDER),
    );
  }

  /** A server's JSON as it would be in any checkout. */
  neutralise(wireJson: string): string {
    return wireJson.replace(this.onWire, () => PLACEHOLDER);
  }

  /** How many bytes of a server's JSON are owed to where this checkout lies. Negative for a very short path. */
  surplus(wireJson: string): number {
    let bytes = 0;
    for (const [path] of wireJson.matchAll(this.onWire)) bytes += utf8(path).length - PLACEHOLDER.length;
    return bytes;
  }
}
