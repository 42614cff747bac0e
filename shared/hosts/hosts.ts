export type HostId =
  | 'claude-desktop'
  | 'claude-code'
  | 'cursor'
  | 'vscode'
  | 'windsurf'
  | 'zed'
  | 'codex'
  | 'gemini-cli'
  | 'cline'
  | 'copilot-cli';

/** How much of one result a host gives its model. */
export interface ResultLimit {
  /** An estimate: hosts count characters or tokens, and we count bytes. */
  bytes: number;
  /** In the host's own unit. */
  stated: string;
}

/** A limit is null unless the host's own documentation or source states it. */
export interface Host {
  id: HostId;
  name: string;
  /** Matches the `clientInfo.name` that it sends. */
  client: RegExp;
  resultLimit: ResultLimit | null;
  toolLimit: number | null;
}

/** Exact for ASCII, and too low for other text. */
const BYTES_PER_CHARACTER = 1;
/** The usual rule of thumb for English. Dense JSON has fewer. */
const BYTES_PER_TOKEN = 4;

const host = (id: HostId, name: string, client: RegExp, limits: Partial<Host> = {}): Host => ({
  id,
  name,
  client,
  resultLimit: null,
  toolLimit: null,
  ...limits,
});

export const HOSTS: readonly Host[] = [
  host('claude-desktop', 'Claude Desktop', /^(claude-ai|claude-desktop|local-agent-mode)\b/i, {
    resultLimit: { bytes: 150_000 * BYTES_PER_CHARACTER, stated: 'about 150,000 characters' },
  }),
  host('claude-code', 'Claude Code', /^claude-code\b/i, {
    resultLimit: { bytes: 25_000 * BYTES_PER_TOKEN, stated: '25,000 tokens' },
  }),
  host('cursor', 'Cursor', /^cursor(-vscode\b|$| )/i),
  host('vscode', 'VS Code', /^(visual studio code|code - oss)\b/i),
  host('windsurf', 'Windsurf', /^windsurf\b/i, { toolLimit: 100 }),
  host('zed', 'Zed', /^zed($| )/i),
  host('codex', 'Codex', /^codex(-mcp-client\b|-cli\b|$)/i),
  host('gemini-cli', 'Gemini CLI', /^gemini-cli\b/i, {
    resultLimit: { bytes: 40_000 * BYTES_PER_CHARACTER, stated: '40,000 characters' },
  }),
  host('cline', 'Cline', /^@?cline\b/i),
  host('copilot-cli', 'Copilot CLI', /^(github-copilot-developer|(github-)?copilot-cli)\b/i),
];

export function hostOfClient(name: string): Host | undefined {
  return HOSTS.find(({ client }) => client.test(name));
}
