// Takes a paste apart: which of it is code, and what kind.
import { parseCommands } from '../command-line';
import { withScheme } from '../server-url';
import { installLinksIn } from './install-links';
import { isInstaller } from './installers';

export interface Piece {
  kind: 'link' | 'url' | 'json' | 'toml' | 'yaml' | 'script';
  text: string;
}

const FENCE = /^[ \t]*(?:`{3,}|~{3,})[^`\n]*$/m;
const PROSE = /^\s*(?:[-*|] |\d+\. |`|\*\*|\p{Lu}\p{Ll}+[ :,])/u;
const HASH_COMMENT = /^[ \t]*#.*/gm;

export function piecesOf(pasted: string): Piece[] {
  const lines = pasted.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const isQuoted = lines.split('\n').every((line) => /^(?:>|\s*$)/.test(line));
  const text = isQuoted ? lines.replace(/^> ?/gm, '') : lines;
  const links = installLinksIn(text).map((link): Piece => ({ kind: 'link', text: link }));
  const code = codeIn(text) ?? (links.length > 0 ? [] : [text]);
  return [...code.filter((part) => installLinksIn(part).length === 0).map(pieceOf), ...links];
}

/** Undefined if the text is no Markdown. */
function codeIn(text: string): string[] | undefined {
  const parts = text.split(FENCE);
  if (parts.length > 1) {
    // A selection may have missed the fence that opens, or the one that closes.
    const isInside = (at: number): boolean => at % 2 === (parts.length === 2 && !parts[1]!.trim() ? 0 : 1);
    // Blank lines stand for what is above the first, so that an error's line is right.
    const above = parts[0]!.replace(/[^\n]/g, '');
    return parts.flatMap((part, at) => (isInside(at) ? [at === 1 ? above + part : part] : []));
  }
  const spans = PROSE.test(text) ? [...text.matchAll(/`([^`\n]+)`/g)].map((match) => match[1]!) : [];
  if (spans.length === 0) return undefined;
  // Of several, single words are the names of files and menus.
  return spans.filter((span) => spans.length === 1 || span.includes(' ') || pieceOf(span).kind !== 'script');
}

function pieceOf(text: string): Piece {
  const uncommented = text.replace(HASH_COMMENT, '');
  const code = uncommented.replace(/^[ \t]*\/\/.*/gm, '').trim();
  const url = withScheme(code.replace(/^[<"'](\S+)[>"']$/, '$1'));
  if (/^https?:\/\/.*$/i.test(url)) return { kind: 'url', text: url };
  if (/^(?:\[+[\w"']|[\w.-]+[ \t]+=|(?:command|url|mcp_servers[\w.-]*)=["'[{])/.test(code))
    return { kind: 'toml', text };
  if (/^(?:[{[]|\/\*|["“][^"”\n]*["”]\s*:)/.test(code)) return { kind: 'json', text: uncommented };
  return { kind: /^[ \t-]*(?:command|cmd|url|uri): /m.test(code) ? 'yaml' : 'script', text };
}

/** The address, if the text is one and nothing else. */
export function plainUrl(text: string): string | undefined {
  const [first, second] = piecesOf(text);
  return first?.kind === 'url' && !second ? first.text : undefined;
}

/** Whether the text is one command that starts just as it reads, or one that is still being typed. */
export function isPlainCommand(text: string): boolean {
  const [first, second] = piecesOf(text);
  if (first?.kind !== 'script' || second || first.text !== text) return false;
  let usesVariable = false;
  try {
    const commands = parseCommands(text, () => String((usesVariable = true)));
    if (commands.length === 0) return !text.trim().includes('\n');
    const { command, env, cwd } = commands[0]!;
    const isPrepared = cwd !== undefined || (Object.keys(env).length > 0 && !/^\w+=.*\s*$/.test(text));
    return commands.length === 1 && !usesVariable && !isPrepared && !isInstaller(command);
  } catch {
    return !text.trim().includes('\n');
  }
}
