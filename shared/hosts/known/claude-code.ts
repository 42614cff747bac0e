import { underscored, type ListingRule } from './listing-rule';
import { isObject } from '../../protocol/tool';
import type { HostProfile } from './host';
import {
  noteOf,
  refusesOddStructured,
  type BlockRule,
  type Limit,
  type ResultContext,
  type Treatment,
} from './rule';
import { choiceAtTop, oddParameterName } from './schema-refusals';

/** Its limit is named in tokens, but it counted characters. */
const CHARACTERS_PER_TOKEN = 4;
const MAX_RAISED_CHARACTERS = 500_000;

function limitOfTool({ definition }: ResultContext): number | undefined {
  const raised = isObject(definition?._meta) && definition._meta['anthropic/maxResultSizeChars'];
  return typeof raised === 'number' && raised > 0 ? Math.min(raised, MAX_RAISED_CHARACTERS) : undefined;
}

const limitOfUser = ({ settings }: ResultContext): number | undefined =>
  settings?.maxTokens && settings.maxTokens * CHARACTERS_PER_TOKEN;

const tokenLimit = { unit: 'characters', max: 25_000 * CHARACTERS_PER_TOKEN } satisfies Partial<Limit>;
const image = { as: 'attached', before: () => noteOf('An image, also saved to a file.', 185) } as const;

const link: BlockRule = {
  as: 'described',
  before: ({ uri, json }) => `[Link to resource] ${[json.name, uri, json.description].join(' ')}`,
};

const result: Treatment = {
  structured: 'replaces-text',
  blocks: {
    text: { as: 'text' },
    image,
    audio: { as: 'filed', before: () => noteOf('Audio, saved to a file.', 230) },
    embedded: { as: 'text', before: ({ uri }, { server }) => `[A resource of ${server} at ${uri}] ` },
    blob: { as: 'filed', before: ({ uri }) => noteOf(`${uri}, saved to a file.`, 250 + uri.length) },
    link,
  },
  opensImageBlobs: true,
  ifEmpty: ({ server, tool }) => `(${server} ${tool} finished and gave no output)`,
  limits: [
    {
      ...tokenLimit,
      only: 'without-image',
      movedTo: (context) => (limitOfTool(context) ? Infinity : limitOfUser(context)),
      over: { fate: 'spilled', keep: 'nothing', noteBytes: 1360, noteBytesForJson: 1720 },
    },
    {
      ...tokenLimit,
      only: 'with-image',
      movedTo: limitOfUser,
      perImage: 1600 * CHARACTERS_PER_TOKEN,
      over: { fate: 'cut', keep: 'start', noteBytes: 314 },
    },
    {
      unit: 'characters',
      max: 50_000,
      only: 'without-image',
      movedTo: limitOfTool,
      over: { fate: 'spilled', keep: 'preview', amount: 2000, noteBytes: 280 },
    },
  ],
};

const dropped = { as: 'dropped' } as const;

const CLAUDE_MARK = '… [truncated]';

const listing: ListingRule = {
  nameOf: (server, tool) => underscored(`mcp__${server}__${tool}`),
  define: ({ name, description, schema, deferred }) => ({
    name,
    description,
    input_schema: schema,
    ...(deferred && { defer_loading: true }),
  }),
  deferral: {
    listsNames: true,
    isExempt: ({ _meta }) => isObject(_meta) && _meta['anthropic/alwaysLoad'] === true,
  },
  descriptionClip: (deferred) => ({ chars: deferred ? 16_384 : 4096, mark: CLAUDE_MARK }),
  instructions: {
    clip: () => ({ chars: 4096, mark: CLAUDE_MARK }),
    frame: (server, text) => `## ${server}\n${text}\n\n`,
  },
};

export const claudeCode = {
  id: 'claude-code',
  name: 'Claude Code',
  client: /^claude-code\b/i,
  callIdKey: 'claudecode/toolUseId',
  refusesSchemas: [choiceAtTop, oddParameterName],
  rule: {
    basis: 'measured',
    version: '2.1.358',
    date: '2026-12',
    source: 'Run on Linux, set to claude-sonnet-4-5',
    refusals: [refusesOddStructured(280)],
    result,
    error: {
      structured: 'ignored',
      blocks: {
        text: { as: 'text' },
        image,
        audio: dropped,
        embedded: dropped,
        blob: dropped,
        link,
      },
      separator: '\n',
      ifEmpty: () => 'Unnamed error',
      limits: [
        {
          unit: 'characters',
          max: 11_024,
          over: { fate: 'cut', keep: 'ends', amount: 10_000, noteBytes: 40 },
        },
      ],
    },
    rpcError: { before: () => '' },
  },
  listing,
} as const satisfies HostProfile;
