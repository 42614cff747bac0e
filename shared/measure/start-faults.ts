import type { ExitRecord } from '../recording/records';
import { fileName } from '../servers/launched';
import { launchersNamed } from '../servers/launchers';
import { findKnownCause } from './known-causes';

/** What a server that has answered nothing was started with, and what it wrote. */
export interface Start {
  command: string[];
  /** Null while it runs. */
  exit: ExitRecord | null;
  stderr: string;
  /** Its last lines that were not JSON-RPC. */
  stdout: string;
}

/** Each is a line that a dying process prints, and what to do about it. */
const FATAL_LINES: [RegExp, string][] = [
  [
    /the input device is not a TTY|cannot attach stdin to a TTY-enabled container/,
    'Docker was asked for a terminal, and a host gives a server pipes. Use -i without -t (with docker compose, -T).',
  ],
  [
    /container name .{1,200} is already in use/,
    'A container of that name exists already, and hosts often start a server twice. Leave out --name, and add --rm.',
  ],
  [
    /EADDRINUSE|address already in use|only one usage of each socket address/i,
    'A port that it opens is taken, often by another copy of it that a host started. Stop that copy, or give it another port.',
  ],
  [
    /^(?:\/usr\/bin\/)?env: .{1,40}(?:\\r|\r)['’]?: No such file|\^M: bad interpreter/,
    'Its script has Windows line endings, which spoil the #! line. Save it with LF, or put its interpreter first in the command.',
  ],
  [
    /: (?:line )?\d+: (?:import|from|const|var|use strict): (?:command )?not found|(?:\.[cm]?js|\.py|\.bin\/[\w.-]+): (?:line )?\d+: syntax error/i,
    'Its script has no #! line, so a shell tried to run it. Begin it with one, such as #!/usr/bin/env node, or put its interpreter first in the command.',
  ],
  [
    /^(?:\/\w+\/)?(?:ba|da|z)?sh: (?!.*cannot (?:create|open)).{1,300}: Permission denied|Error: spawn(?:Sync)? .{1,300} EACCES/,
    'A file that it runs is not executable. Run chmod +x on the file that stderr names, and again after each build.',
  ],
  [
    /EROFS|Read-only file system/i,
    'It writes to a folder that is read-only. Some hosts start servers in /, so give it a working folder, or an absolute path for its files.',
  ],
  [
    /Already running asyncio in this thread|asyncio\.run\(\) cannot be called from a running event loop/,
    'It starts an event loop inside another. Call mcp.run() from plain code, or inside async code await run_stdio_async().',
  ],
  [
    /Cannot use import statement outside a module/,
    'Node.js read an ES module as CommonJS. Put "type": "module" in its package.json, or name the file .mjs.',
  ],
  [
    /Unknown file extension "\.[cm]?tsx?"/,
    'This Node.js cannot run that TypeScript file. Build it and start the .js file, or run it with: npx tsx FILE',
  ],
  [
    /(?:Cannot find module|can't open file) '[^']{0,300}[\\/]~[\\/]/,
    'No shell runs the command, so ~ is not your home folder. Write the path in full.',
  ],
];

const ANOTHER_ERROR = /^[\w.]{0,60}(?:Error|Exception)\b/m;
const LISTENS = /\b(?:running|listening|started|serving)\b.{0,40}(?:https?:\/\/|\bport:? \d)/i;
const USAGE =
  /^usage: |^error: (?:unknown (?:option|command)|unrecognized arguments|missing required argument)/im;

/** A server may warn of one thing and die of another, so a line counts only if no other error follows it. */
function fatalLineHint(stderr: string): string | undefined {
  const lines = stderr.split('\n');
  return FATAL_LINES.find(([pattern]) => {
    const at = lines.findLastIndex((line) => pattern.test(line));
    const rest = lines.slice(at + 1).join('\n');
    return at >= 0 && !ANOTHER_ERROR.test(rest) && !findKnownCause(rest);
  })?.[1];
}

/** The flags of `docker run` or `docker exec` that take no value. Undefined for any other command. */
function containerSwitches([program = '', ...args]: string[]): string[] | undefined {
  const name = fileName(program).replace(/\.exe$/i, '');
  const docker = launchersNamed(name).find(({ starts }) => starts === 'image');
  const words = args[0] === 'container' ? args.slice(1) : args;
  if (!docker || (words[0] !== 'run' && words[0] !== 'exec')) return undefined;
  const switches: string[] = [];
  for (let at = 1; words[at]?.startsWith('-'); at++) {
    const word = words[at]!;
    const letters = /^-([itdqP]+)/.exec(word)?.[1] ?? '';
    switches.push(word.replace(/=true$/, ''), ...Array.from(letters, (letter) => `-${letter}`));
    if (!word.includes('=') && docker.valued?.(word)) at++;
  }
  return switches;
}

function containerHint(command: string[]): string | undefined {
  const switches = containerSwitches(command);
  if (!switches) return undefined;
  if (switches.includes('-d') || switches.includes('--detach'))
    return 'With -d the container runs in the background, out of reach. Use -i in its place.';
  if (switches.includes('-i') || switches.includes('--interactive')) return undefined;
  return 'Without -i the container gets no stdin, so the server cannot be asked anything. Add -i before the image.';
}

/** What the command or the output shows for certain. It goes before the causes that stderr only suggests. */
export function findStartFault({ command, exit, stderr }: Start): string | undefined {
  if (!exit || exit.stopped) return undefined;
  return (
    fatalLineHint(stderr) ?? (exit.code === 0 && !findKnownCause(stderr) ? containerHint(command) : undefined)
  );
}

/** Why a server that runs may be giving no answer. */
export function explainSilence({ command, stderr, stdout }: Omit<Start, 'exit'>): string | undefined {
  if (/^Content-Length: \d+/im.test(stdout))
    return 'It frames its messages with Content-Length, as a language server does. MCP wants each on one line, ended by a line feed, with no header.';
  const output = `${stderr}\n${stdout}`;
  if (LISTENS.test(output) && !/\bstdio\b/i.test(output))
    return 'It says that it listens on a port, so it may speak HTTP and not stdio. Start it yourself and connect to its URL, or give it its option for stdio.';
  return containerHint(command);
}

/** For a start that nothing else explains. */
export function guessStartFault(start: Start): string | undefined {
  const { exit, stderr, stdout } = start;
  if (!exit || exit.stopped) return explainSilence(start);
  if (USAGE.test(`${stderr}\n${stdout}`))
    return 'It printed how to call it, and ended. An argument is wrong or missing, often a word such as stdio or serve.';
  if (exit.code !== 0 || stderr || stdout) return undefined;
  return 'It ended without a word, so it may never have started serving. Check that its script calls run() or connect(). A test of import.meta.url against argv[1] fails behind a link, such as npx makes.';
}

/** For the error with which a server refused to list its tools. */
export function explainListingError(reason: string): string | undefined {
  return /could not list its tools: .*(?:reading '_(?:zod|def)'|_parse is not a function)/.test(reason)
    ? "The SDK could not turn a tool's Zod schema into JSON Schema. Use one version of Zod that the SDK supports, and with Zod 4 give z.record() both a key and a value."
    : undefined;
}
