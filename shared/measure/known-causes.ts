interface KnownCause {
  /** Says nothing of this machine, so a baseline may hold it. */
  summary: string;
  hint: string;
}

const NODE = 'Install Node.js from https://nodejs.org, which includes npx';
const UV = 'Install uv from https://docs.astral.sh/uv/, which includes uvx';
const PYTHON = 'Install Python from https://www.python.org, or try the other of python and python3';

const INSTALL = new Map([
  ['node', NODE],
  ['npm', NODE],
  ['npx', NODE],
  ['uv', UV],
  ['uvx', UV],
  ['python', PYTHON],
  ['python3', PYTHON],
  ['pipx', 'Install pipx with "python3 -m pip install --user pipx"'],
  ['pnpm', 'Install pnpm with "npm install -g pnpm"'],
  ['bun', 'Install Bun from https://bun.sh'],
  ['bunx', 'Install Bun from https://bun.sh, which includes bunx'],
  ['deno', 'Install Deno from https://deno.com'],
  ['docker', 'Install Docker from https://docs.docker.com/get-docker/'],
]);

export function installHint(command: string): string {
  const program = command
    .split(/[\\/]/)
    .at(-1)!
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$/, '');
  const install = INSTALL.get(program);
  if (install) return `${install}. If it is installed, give its full path.`;
  return 'Check the spelling, and that the program is installed and on PATH, or give its full path.';
}

const PROGRAM_NOT_FOUND = /ENOENT|" was not found/;

/** What to do about a server that could not be started at all. */
export function launchHint(error: string, command: string[]): string | null {
  const [program = ''] = command;
  if (!PROGRAM_NOT_FOUND.test(error)) return null;
  if (/^\w+=/.test(program))
    return 'No shell runs the command, so give a variable apart from it (--env NAME=VALUE on the command line).';
  if (/^[\w.-]+ /.test(program))
    return "The whole command line was taken for the program's name. Give each word apart, without quotes around them all.";
  return installHint(program);
}

const SECRET = /api[ _-]?key|token\b|secret|credential|password|_key\b/i;
const LACKING =
  /missing|required|not set|must be (?:set|provided)|not (?:found|provided|configured)|please (?:set|provide)|KeyError|invalid api/i;

export const UNPINNED_SDK = {
  patterns: [
    /mcp\.server\.fastmcp|'FastMCP'|cannot import name (?:'McpError'|'\w+' from 'mcp[.'])|'Server' object has no attribute '(?:list_(?:tools|prompts|resources|resource_templates)|call_tool|get_prompt|read_resource)'/,
    /ModuleNotFoundError|ImportError|cannot import name|has no attribute/,
  ],
  summary: 'It needs version 1 of the Python MCP SDK.',
  hint: 'The server was written for version 1 of the Python MCP SDK and does not pin it. Run it as: uvx --with "mcp<2" PACKAGE',
};

type Cause = KnownCause & { patterns: RegExp[] };

/** What a package runner prints when it gives up before the server's first line has run. */
const INSTALL_FAILURES: Cause[] = [
  {
    patterns: [
      /Python version \([\d.]+\) does not satisfy|^error: No interpreter found for Python|requires a different Python/,
    ],
    summary: 'It needs another version of Python.',
    hint: 'Install the version of Python that the package asks for, or name one: uvx --python VERSION PACKAGE',
  },
  {
    patterns: [/^npm (?:error|ERR!) code EBAD(?:ENGINE|PLATFORM)/],
    summary: 'It needs another version of Node.js, or another platform.',
    hint: 'Compare "node --version" and this platform with what the package asks for.',
  },
  {
    patterns: [
      /^npm (?:error|ERR!) (?:code ENOTCACHED|npx canceled due to missing packages)|was not found in the cache|because the network was disabled|Network connectivity is disabled/,
    ],
    summary: 'The runner is offline, and has no copy of its package.',
    hint: 'Let the runner reach its registry once, and try again.',
  },
  {
    patterns: [/^npm (?:error|ERR!) code (?:E40[137]|ENEEDAUTH)|ERR_PNPM_FETCH_40[13]/],
    summary: 'The registry refused to send its package.',
    hint: 'Check that the runner is logged in to the registry.',
  },
  {
    patterns: [
      /npm (?:error|ERR!) (?:code )?(?:E?404|ETARGET)|not found in the package registry|Because there is no version of|No matching distribution found|pull access denied|ERR_PNPM_FETCH_404/,
    ],
    summary: 'Its package was not found.',
    hint: 'The registry has no such package or version. Check its name, and that the runner fits it: npx for npm, uvx for PyPI.',
  },
  {
    patterns: [
      /^npm (?:error|ERR!) path .*[\\/]_npx[\\/]|^\s*(?:error:|×) Failed to (?:download and )?build/,
    ],
    summary: 'Its package could not be built or unpacked.',
    hint: "The runner's output names the step that failed. A compiler or a system library may be missing.",
  },
  {
    patterns: [
      /^npm (?:error|ERR!) (?:network|code (?:EAI_AGAIN|ENOTFOUND|ECONN\w+|ETIMEDOUT|ENETUNREACH|E5\d\d|\w*CERT\w*))|^\s*(?:error:|×) (?:Failed to (?:fetch: `?http|download `)|Request failed after)/,
    ],
    summary: 'Its package could not be fetched.',
    hint: "Check the network, and the runner's proxy, certificate and registry settings.",
  },
  {
    patterns: [/No solution found when resolving|^npm (?:error|ERR!) code ERESOLVE/],
    summary: 'No version of it and its dependencies fits this machine.',
    hint: "The runner's output names the requirement that cannot be met.",
  },
  {
    patterns: [
      /^npm (?:error|ERR!) could not determine executable|^An executable named .* is not provided by|does not provide any executables/,
    ],
    summary: 'Its package has no program of that name.',
    hint: 'Name the program apart from its package: npx --package PACKAGE PROGRAM, or uvx --from PACKAGE PROGRAM.',
  },
];

export const NEEDS_CREDENTIALS: Cause = {
  patterns: [SECRET, LACKING],
  summary: 'It needs credentials.',
  hint: 'The server seems to need credentials. Set the environment variable that it asks for (--env NAME=VALUE on the command line).',
};

/** The first cause of which one line matches every pattern applies, so the specific come first. */
const CAUSES: Cause[] = [
  ...INSTALL_FAILURES,
  UNPINNED_SDK,
  {
    patterns: [/Cannot find module '(?:\/|[A-Za-z]:\\)|can't open file/],
    summary: 'Its script was not found.',
    hint: 'A script was not found. Check its path and the working folder, and build the server if it needs building.',
  },
  {
    patterns: [/Missing script:/i],
    summary: 'Its script was not found.',
    hint: 'The package.json in the working folder has no such script. Check the name and the folder.',
  },
  {
    patterns: [/Cannot find (?:module|package) '|ModuleNotFoundError|No module named/],
    summary: 'A module that it needs is not installed.',
    hint: "A module that the server needs is not installed. Install the server's dependencies and try again.",
  },
  {
    patterns: [/Cannot connect to the Docker daemon|failed to connect to the docker API/i],
    summary: 'Docker is not running.',
    hint: 'Start Docker and try again.',
  },
  NEEDS_CREDENTIALS,
  {
    patterns: [
      /EBADENGINE|Unsupported engine|requires Node|Node(?:\.js)? (?:version )?(?:v|>= ?)?\d[\d.]{0,10}\+? (?:or \w{1,10} )?is required|does not support Node|NODE_MODULE_VERSION|ERR_UNKNOWN_BUILTIN_MODULE|ERR_REQUIRE_ESM/i,
    ],
    summary: 'It needs another version of Node.js.',
    hint: 'The server seems to need another version of Node.js. Compare "node --version" with what it asks for.',
  },
];

/** By our client's own words for a connection that failed, which are all that a recording keeps of it. */
const CONNECTION_FAULTS: [RegExp, string][] = [
  [/^The server answered 40[13]: the token lacks/, 'The token lacks a scope.'],
  [/^The server answered 40[13]: it rejected/, 'The server rejected the credentials.'],
  [/^The server answered 40[13]: it wants/, 'The server wants credentials, and got none.'],
  [/^The server answered 40[13] /, 'The server does not allow this client.'],
  [
    /^The server answered 40[45] .*no MCP server at this path|^The URL leads to a web page/,
    'There is no MCP server at that path.',
  ],
  [/^The server answered (?:429|5\d\d) /, 'The server is busy or out of order.'],
  [/^The certificate of \S+ has expired/, "The server's certificate has expired."],
  [/^The certificate of \S+ is not valid yet/, "The server's certificate is not valid yet."],
  [/^The certificate of \S+ is for another name/, "The server's certificate is for another name."],
  [/^The certificate of \S+ is self-signed/, "The server's certificate is self-signed."],
  [/^The certificate of \S+ (?:comes from|has an issuer)/, "The server's certificate has an unknown issuer."],
  [/^The certificate of \S+ (?:is not valid|has been revoked)/, "The server's certificate is not valid."],
  [/^The (?:proxy (?:at|for)|certificate of the proxy) /, 'The proxy did not connect to the server.'],
  [/^Nothing is listening at |^The name \S+ could not be looked up/, 'The server could not be reached.'],
];

/** Says nothing of this machine or of the URL, so a baseline may hold it. */
export function findConnectionFault(reason: string): string | undefined {
  return CONNECTION_FAULTS.find(([pattern]) => pattern.test(reason))?.[1];
}

function firstCause(causes: Cause[], stderr: string): KnownCause | undefined {
  const lines = stderr.split('\n');
  return causes.find(({ patterns }) => lines.some((line) => patterns.every((pattern) => pattern.test(line))));
}

export const findKnownCause = (stderr: string): KnownCause | undefined => firstCause(CAUSES, stderr);

export const findInstallFailure = (stderr: string): KnownCause | undefined =>
  firstCause(INSTALL_FAILURES, stderr);
