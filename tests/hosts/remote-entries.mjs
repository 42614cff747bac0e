// Two remote servers, as each host writes them: one that wants a sign-in, and one that wants a key.
export const SERVERS = ['tracker', 'keyed'];
export const KEY_VARIABLE = 'KEYED_TOKEN';
export const TOKEN = 'a-made-up-key';
export const CLIENT = 'the-hosts-client';

/** No name server knows it, so it is reached through the proxy or not at all. */
export const KEYED_URL = 'https://keyed.invalid/mcp';
export const PROXY_PORT = 18_080;
export const PROXY_ENV = { HTTPS_PROXY: `http://127.0.0.1:${PROXY_PORT}`, NO_PROXY: '127.0.0.1,localhost' };

const bearer = (reference) => ({ Authorization: `Bearer ${reference}` });
const headers = bearer(`\${${KEY_VARIABLE}}`);
const oauth = { clientId: CLIENT };

/** By host: its config, the key of its servers, and the entries for a signed-in server at `url`. */
export const REMOTE_ENTRIES = {
  'claude-code': (url) => [
    '.claude.json',
    'mcpServers',
    { type: 'http', url, oauth },
    { type: 'http', url: KEYED_URL, headers },
  ],
  codex: (url) => [
    '.codex/config.toml',
    'mcp_servers',
    {
      url,
      required: true,
      startup_timeout_sec: 60,
      scopes: ['read'],
      oauth_resource: url,
      oauth: { client_id: CLIENT },
    },
    {
      url: KEYED_URL,
      required: true,
      startup_timeout_sec: 60,
      bearer_token_env_var: KEY_VARIABLE,
      http_headers: { 'X-Team': 'a' },
    },
  ],
  'gemini-cli': (url) => [
    '.gemini/settings.json',
    'mcpServers',
    { httpUrl: url, oauth: { enabled: true, ...oauth } },
    { type: 'http', url: KEYED_URL, headers },
  ],
  'copilot-cli': (url) => [
    '.copilot/mcp-config.json',
    'mcpServers',
    { type: 'http', url, oauthClientId: CLIENT, tools: ['*'] },
    { type: 'http', url: KEYED_URL, headers, tools: ['*'] },
  ],
  opencode: (url) => [
    '.config/opencode/opencode.json',
    'mcp',
    { type: 'remote', url, oauth },
    { type: 'remote', url: KEYED_URL, oauth: false, headers: bearer(`{env:${KEY_VARIABLE}}`) },
  ],
};
