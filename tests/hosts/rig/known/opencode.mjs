import { byName, MADE_UP_KEY, PROMPT } from './host.mjs';

export const opencode = {
  id: 'opencode',
  package: 'opencode-ai',
  version: '1.19.5',
  program: 'opencode-linux-x64/bin/opencode',
  api: 'chatCompletions',
  args: (_servers, more) => ['run', '--pure', ...more, PROMPT],
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_DISABLE_CLAUDE_CODE: '1',
  }),
  files: (servers, modelUrl, { settings }) => ({
    '.config/opencode/opencode.json': {
      // It writes this line into a config that lacks it.
      $schema: 'https://opencode.ai/config.json',
      autoupdate: false,
      share: 'disabled',
      model: 'stand-in/model',
      provider: {
        'stand-in': {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${modelUrl}/v1`, apiKey: MADE_UP_KEY },
          models: { model: { tool_call: true, limit: { context: 1_000_000, output: 8000 } } },
        },
      },
      mcp: byName(servers, ({ command, args }) => ({ type: 'local', command: [command, ...args] })),
      ...settings,
    },
  }),
  // It files whatever it shortens. When no line fits, the note is all that is left.
  signs: { spilled: /^\s*\.\.\.\d+ \w+ truncated/, cut: /\d+ \w+ truncated/ },
};
