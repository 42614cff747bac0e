const PIN = ['--with', 'mcp<2'];
const UV_RUNNERS = [['uvx'], ['uv', 'tool', 'run'], ['uv', 'run']];

/** The command with version 1 of the Python MCP SDK pinned. Undefined if uv does not run it, or it has the pin. */
export function withSdkPin([path = '', ...args]: string[]): string[] | undefined {
  const words = [path.replace(/^.*[\\/]|\.exe$/gi, ''), ...args];
  const runner = UV_RUNNERS.find((start) => start.every((word, index) => words[index] === word));
  if (!runner || args.includes(PIN[1]!)) return undefined;
  return [path, ...args].toSpliced(runner.length, 0, ...PIN);
}
