// Tells an installer's line from a server's. It imports nothing, since `run` asks before it starts a server.

/** How the words after an installer's name describe the server. */
export type InstallerForm = 'json' | 'named' | 'unnamed' | 'source';

interface Installer {
  /** Matches the start of the line, up to the words that describe the server. */
  start: RegExp;
  /** How to read those words, or what to do instead if they do not say how the server starts. */
  read: { form: InstallerForm } | string;
}

export const FROM_README = 'Paste the command or the config that its README gives for a manual setup.';
/** A program or a package, after any runner and folder, and with any version. */
const named = (names: string, rest: string): RegExp =>
  new RegExp(`^(?:\\S+ ){0,4}?(?:\\S*[/\\\\])?(?:${names})(?:@\\S+|\\.cmd|\\.exe)? ${rest}`);
/** An npm package whose name alone gives it away counts only as what is run, since a server's folder may share it. */
const fromNpm = (names: string, rest: string): RegExp =>
  new RegExp(
    `^(?:(?:\\S+ ){0,2}?(?:\\S*[/\\\\])?(?:npx|bunx|pnpx|(?:pnpm|yarn) dlx|npm exec)(?:\\.cmd|\\.exe)? (?:-\\S+ )*)?(?:${names})(?:@\\S+)? ${rest}`,
  );

const INSTALLERS: Installer[] = [
  { start: /^(?:\S+ )+?mcp add-json /, read: { form: 'json' } },
  { start: /^(?:\S+ )+?mcp add /, read: { form: 'named' } },
  { start: /^(?:\S+ )+?--add-mcp /, read: { form: 'json' } },
  {
    start: fromNpm('@modelcontextprotocol/inspector', ''),
    read: { form: 'unnamed' },
  },
  { start: fromNpm('add-mcp|install-mcp', '(?:i |install )?(?=\\S)'), read: { form: 'source' } },
  {
    start: named('fastmcp|mcp', 'install '),
    read: 'If it names a script, write "run" and the script in place of "install".',
  },
  { start: named('@smithery/cli|smithery|mcp-get|mcpm', '(?:install|add) '), read: FROM_README },
  { start: named('claude|gemini|qwen|copilot|codex', '(?:plugins?|extensions) '), read: FROM_README },
  { start: /^\/plugin |^(?:\S+ )+?mcp add-from-claude-desktop /, read: FROM_README },
  {
    start:
      /^(?:sudo |python[\d.]* -m )?(?:(?:npm|pnpm|yarn|bun|pip[3x]?|uv(?: tool| pip)?|brew|cargo|go) (?:install|i|add)|git clone) /,
    read: 'Run it in a terminal, then give the command that starts the server.',
  },
];

/** No installer takes more words than this to name itself. */
const NAMING_WORDS = 10;

export function findInstaller(command: string[]): { read: Installer['read']; words: string[] } | undefined {
  // A space inside a word must not pass for one between words.
  const line = command.slice(0, NAMING_WORDS).map((word) => `${word.replace(/\s|^$/g, '_')} `);
  for (const { start, read } of INSTALLERS) {
    const match = start.exec(line.join(''));
    if (match) return { read, words: command.slice(match[0].split(' ').length - 1) };
  }
  return undefined;
}
