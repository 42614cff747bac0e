import { InputError } from '../errors';

export { formatEnvLines, parseEnvLines } from './env-lines';

/** A command, with the variables and the folder that it and the lines before it set. */
export interface ShellCommand {
  command: string[];
  env: Record<string, string>;
  cwd?: string;
}

/** The value of a variable that the text uses and does not set, or of a command in brackets. */
export type LookUp = (name: string) => string;

interface Word {
  text: string;
  /** It began with an unquoted `NAME=`. */
  assigns: boolean;
}

const PROMPT =
  /\s*(?:(?:\([\w.-]+\) )?(?:[\w.-]+@[\w.-]+:\S*)?[$%❯]|>>?|PS(?: [^>\n]*)?>) |\s*[A-Z]:\\[^\s>]*>/y;
/** A backslash, or cmd's caret, or PowerShell's backtick, at the end of a line. */
const CONTINUATION = /[\\^`][ \t]*(?:\r\n?|\n)/y;
const BETWEEN_WORDS = /[^\S\r\n]+|[\\^`][ \t]*(?:(?:\r\n?|\n)(?:>>? )?|$)|#.*|[\r\n]\s*(?=--?\w|-- )/y;
const BETWEEN_COMMANDS = /[\r\n]+|&&|;(?=\s|$)/y;
const COMMENT = /\s*(?:\/\/ |:: |rem ).*/iy;
const ASSIGNMENT = /[A-Za-z_]\w*=/y;
const POWERSHELL_ASSIGNMENT = /\s*\$env:(\w+)[ \t]*=[ \t]*/iy;
/** In cmd, the value is the rest of the line. */
const CMD_ASSIGNMENT = /\s*set[ \t]+(?:"(\w+)=([^"\r\n]*)"|(\w+)=([^&\r\n]*))/iy;
const WINDOWS_PATH = /(?:[\w-]+=)?"?(?:[A-Za-z]:\\|\\\\\w)/y;
/** As in `<your key>`, which is no redirection. */
const PLACEHOLDER = /<\p{L}[^<>\r\n"']*(?<! )>/uy;
const OPERATOR = /[|&;<>]+/y;
const VARIABLE = /\$(?:env:)?([A-Za-z_]\w*)|\$\{(?:env:)?(\w+)\}|\$(\([^()\r\n]*\))/y;
const EXPANSION = /\$(?:\{\w+|\()|`/y;

/** A first word that would be read as a variable, a prompt or a comment. */
const SHELL_START = /=|^(?:%|\/\/|::|rem|set)$/i;

/** Before any other character a backslash is itself, as in `dist\index.js`. */
const ESCAPABLE_BARE = ' \t\\\'"$`|&;<>()#*?![]{}';
const ESCAPABLE_QUOTED = '\\"$`';
/** A web page or a word processor may have curled them. */
const CLOSING_QUOTES: Record<string, string> = { "'": "'", '"': '"', '‘': '’', '“': '”' };

/**
 * Splits lines as a POSIX shell would, without their prompts and comments. It follows `cd` and what sets a variable
 * in sh, cmd or PowerShell, and refuses anything else that only a shell could carry out.
 */
export function parseCommands(text: string, lookUp: LookUp = refuseVariable): ShellCommand[] {
  return new ScriptReader(text, lookUp).readAll();
}

export function parseCommandLine(text: string): ShellCommand {
  return onlyCommand(parseCommands(text));
}

export function onlyCommand(commands: ShellCommand[]): ShellCommand {
  if (commands.length === 1) return commands[0]!;
  throw new InputError(
    commands.length === 0
      ? 'Enter the command that starts the server, such as: npx -y PACKAGE'
      : `These are ${commands.length} commands. Keep only the one that starts the server, and run any others in a ` +
          'terminal first. If they are one command, end each line but the last with \\.',
  );
}

/** The inverse of `parseCommandLine`. */
export function formatCommandLine(command: string[]): string {
  return command
    .map((word, index) => {
      const plain = /^[\w@%+=:,./~-]+$/.test(word) && !(index === 0 && SHELL_START.test(word));
      return plain ? word : `'${word.replaceAll("'", "'\\''")}'`;
    })
    .join(' ');
}

const SCRIPT_TOKEN = /(\d?[<>]+&?[ \t]*[^\s;&|]*|#.*)|([;&|\n()]+)|(?:"[^"]*"|'[^']*'|\\ |[^\s;&|<>()"'])+/g;

/** Each command of a shell's script, as words. It only names things, so it refuses nothing and expands nothing. */
export function commandsOfScript(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const [word, redirection, separator] of script.matchAll(SCRIPT_TOKEN)) {
    if (separator) commands.push([]);
    else if (!redirection) commands.at(-1)!.push(word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, '$1$2$3'));
  }
  return commands.filter((words) => words.length > 0);
}

class ScriptReader {
  private at = 0;
  private readonly env = new Map<string, string>();
  private cwd?: string;

  constructor(
    private readonly text: string,
    private readonly lookUp: LookUp,
  ) {}

  readAll(): ShellCommand[] {
    const commands: ShellCommand[] = [];
    while (this.at < this.text.length) {
      this.take(/\s+/y);
      this.take(PROMPT);
      const words = this.take(COMMENT) || this.readWindowsAssignment() ? [] : this.readWords();
      const command = this.follow(words);
      if (command) commands.push(command);
    }
    return commands;
  }

  /** Undefined if the words only prepare for a later command. */
  private follow(all: Word[]): ShellCommand | undefined {
    const isExport = all[0]?.text === 'export';
    const words = isExport ? all.filter((word) => word.assigns) : all;
    const first = words.findIndex((word) => !word.assigns);
    const texts = words.map((word) => word.text);
    const variables = (first < 0 ? texts : texts.slice(0, first)).map(splitAssignment);
    const command = first < 0 ? [] : texts.slice(first);
    if (command.length === 0) for (const [name, value] of variables) this.env.set(name, value);
    else if (/^cd$/i.test(command[0]!)) this.changeFolder(command.slice(1));
    else {
      const env = Object.fromEntries([...this.env, ...variables]);
      return { command, env, ...(this.cwd !== undefined && { cwd: this.cwd }) };
    }
    return undefined;
  }

  private changeFolder(words: string[]): void {
    const folder = words.filter((word) => !/^\/d$/i.test(word)).join(' ') || '~';
    this.cwd = this.cwd === undefined || isWholePath(folder) ? folder : `${this.cwd}/${folder}`;
  }

  private readWindowsAssignment(): boolean {
    const powerShell = this.take(POWERSHELL_ASSIGNMENT);
    if (powerShell) this.env.set(powerShell[1]!, this.readWord().text);
    const cmd = !powerShell && this.take(CMD_ASSIGNMENT);
    if (cmd) this.env.set((cmd[1] ?? cmd[3])!, cmd[2] ?? cmd[4]!.trim().replace(/^"(.*)"$/, '$1'));
    return Boolean(powerShell ?? cmd);
  }

  private readWords(): Word[] {
    const words: Word[] = [];
    while (this.at < this.text.length) {
      if (words.length > 0 ? this.take(BETWEEN_WORDS) : this.take(/#.*/y)) continue;
      if (this.take(BETWEEN_COMMANDS) ?? this.take(/\s+/y)) break;
      words.push(this.readWord());
    }
    return words;
  }

  private readWord(): Word {
    if (this.peek(/[–—]/y)) {
      throw new InputError(
        `The command has a long dash, "${this.text[this.at]}". Write - or -- in its place.`,
      );
    }
    const assigns = this.peek(ASSIGNMENT) !== null;
    const hasEscapes = !this.peek(WINDOWS_PATH);
    let text = '';
    while (this.at < this.text.length && !this.peek(/\s/y) && !this.peek(BETWEEN_COMMANDS)) {
      if (hasEscapes && this.take(CONTINUATION)) continue;
      const quote = this.text[this.at]!;
      if (quote === "'" || quote === '‘') text += this.readSingleQuoted(quote);
      else if (quote === '"' || quote === '“') text += this.readDoubleQuoted(quote, hasEscapes);
      else text += this.take(PLACEHOLDER)?.[0] ?? this.readBare(text, hasEscapes);
    }
    return { text, assigns };
  }

  private readBare(before: string, hasEscapes: boolean): string {
    const operator = this.peek(OPERATOR)?.[0];
    // READMEs often leave a URL's query unquoted.
    const isInQuery = operator === '&' && before.includes('?') && this.peek(/&[\w-]+=/y);
    if (operator && !isInQuery) {
      throw new InputError(
        `The server is started without a shell, so "${operator}" cannot work. ` +
          "Quote it if it belongs to an argument, or write: sh -c '…'",
      );
    }
    return this.readCharacter(hasEscapes ? ESCAPABLE_BARE : null);
  }

  private readSingleQuoted(quote: string): string {
    const end = this.text.indexOf(CLOSING_QUOTES[quote]!, this.at + 1);
    if (end < 0) throw unclosed(quote);
    const text = this.text.slice(this.at + 1, end);
    this.at = end + 1;
    return text;
  }

  private readDoubleQuoted(quote: string, hasEscapes: boolean): string {
    let text = '';
    for (this.at++; this.text[this.at] !== CLOSING_QUOTES[quote];) {
      if (this.at >= this.text.length) throw unclosed(quote);
      if (!this.take(/\\\r?\n/y)) text += this.readCharacter(hasEscapes ? ESCAPABLE_QUOTED : null);
    }
    this.at++;
    return text;
  }

  /** `escapable` is null inside a Windows path, where nothing is special. */
  private readCharacter(escapable: string | null): string {
    const variable = escapable !== null && this.take(VARIABLE);
    if (variable) {
      const name = (variable[1] ?? variable[2] ?? variable[3]!).replace(/^\(pwd\)$/, 'PWD');
      return (name === 'PWD' ? this.cwd : this.env.get(name)) ?? this.lookUp(name);
    }
    const expansion = escapable !== null && this.peek(EXPANSION);
    if (expansion) throw notFilledIn(expansion[0]);
    const next = this.text[this.at + 1];
    if (this.text[this.at] === '\\' && next !== undefined && escapable?.includes(next)) this.at++;
    return this.text[this.at++]!;
  }

  private peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    this.at += match?.[0].length ?? 0;
    return match;
  }
}

export function splitAssignment(word: string): [string, string] {
  const equals = word.indexOf('=');
  return [word.slice(0, equals), word.slice(equals + 1)];
}

/** Whether it means the same from any folder. */
export function isWholePath(path: string): boolean {
  return /^(?:[/\\~]|[A-Za-z]:)/.test(path);
}

function refuseVariable(name: string): never {
  throw notFilledIn(`$${name}`);
}

function notFilledIn(expansion: string): InputError {
  return new InputError(
    `The server is started without a shell, so "${expansion}" is not filled in. ` +
      'Write the value itself, or use single quotes to pass it as it is.',
  );
}

function unclosed(quote: string): InputError {
  return new InputError(
    `The command has a ${quote} that is never closed. Add the closing ${CLOSING_QUOTES[quote]}.`,
  );
}
