// The hosts that are known from their documentation alone.
import type { HostProfile } from './host';
import { arrayWithoutItems } from './schema-refusals';
import type { Treatment } from './rule';

const documented = { basis: 'documented', version: null, date: '2026-12' } as const;
const dropped = { as: 'dropped' } as const;
const text = { as: 'text' } as const;
const textAlone = {
  structured: 'ignored',
  blocks: { text, audio: dropped, embedded: dropped, blob: dropped, link: dropped },
  limits: [],
} satisfies Treatment;

export const claudeDesktop = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  client: /^(claude-ai|claude-desktop|local-agent-mode)\b/i,
  rule: {
    ...documented,
    source: 'Anthropic’s guide to connectors; anthropics/claude-code#55677',
    result: {
      structured: 'unknown',
      blocks: { text },
      limits: [{ unit: 'characters', max: 150_000, over: null }],
    },
  },
} as const satisfies HostProfile;
export const cursor = {
  id: 'cursor',
  name: 'Cursor',
  client: /^cursor(-vscode\b|$| )/i,
} as const satisfies HostProfile;
export const vscode = {
  id: 'vscode',
  name: 'VS Code',
  client: /^(visual studio code|code - oss)\b/i,
  refusesSchemas: [arrayWithoutItems],
  rule: {
    ...documented,
    source: 'microsoft/vscode#290063 and #329276',
    result: {
      structured: 'replaces-text',
      blocks: { text },
      limits: [
        {
          unit: 'characters',
          max: 8192,
          movedTo: ({ settings }) => settings?.maxBytes,
          over: { fate: 'spilled', keep: 'nothing', noteBytes: 300 },
        },
      ],
    },
  },
} as const satisfies HostProfile;
export const windsurf = {
  id: 'windsurf',
  name: 'Windsurf',
  client: /^windsurf\b/i,
  toolLimit: 100,
} as const satisfies HostProfile;
export const zed = {
  id: 'zed',
  name: 'Zed',
  client: /^zed($| )/i,
  rule: {
    ...documented,
    source: 'Its source, context_server_registry.rs',
    result: textAlone,
    error: textAlone,
  },
} as const satisfies HostProfile;
export const cline = {
  id: 'cline',
  name: 'Cline',
  client: /^@?cline\b/i,
  rule: {
    ...documented,
    source: 'Its source, message-builder.ts; cline/cline#11474',
    result: {
      structured: 'unknown',
      blocks: { text },
      limits: [
        {
          unit: 'characters',
          max: 8000,
          over: { fate: 'cut', keep: 'ends', noteBytes: 40, noteCounts: true },
        },
      ],
    },
  },
} as const satisfies HostProfile;
export const kiro = {
  id: 'kiro',
  name: 'Kiro',
  // Its command line grew out of Amazon Q's, and kept that name.
  client: /^(kiro|q dev cli)\b/i,
} as const satisfies HostProfile;
export const lmStudio = {
  id: 'lm-studio',
  name: 'LM Studio',
  client: /^lmstudio-mcp-/i,
} as const satisfies HostProfile;
