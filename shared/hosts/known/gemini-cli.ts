import { type ListingRule } from './listing-rule';
import { parsedJson } from '../../json/outline';
import { isObject } from '../../protocol/tool';
import { rewrite, withNullable, withProperties } from '../predict-listing-schemas';
import type { HostProfile } from './host';
import {
  compactJson,
  noteOf,
  refusesBrokenStructured,
  refusesMissingStructured,
  refusesOddStructured,
  type BlockRule,
  type Refusal,
  type ResultContext,
  type ToolReply,
} from './rule';

const SDK_BUFFER_BYTES = 10 * 1024 * 1024;

const fenced: BlockRule = {
  as: 'text',
  before: () => '<text_from_servers>\n',
  after: '\n</text_from_servers>',
};
const json = { as: 'json' } as const;

function limitOfUser({ settings }: ResultContext): number | undefined {
  const characters = settings?.maxCharacters;
  return characters !== undefined && characters <= 0 ? Infinity : characters;
}

/** Where a result has no structured content, it makes some of a first text that is JSON, and checks that. */
function madeStructured({ blocks: [first], structured, rpcError }: ToolReply): unknown {
  return structured === null && !rpcError && first?.kind === 'text' ? parsedJson(first.text) : undefined;
}

function restOfError(reply: ToolReply): string {
  const made = madeStructured(reply) === undefined ? undefined : compactJson(reply.blocks[0]!.text);
  return (made ?? '') + (Object.keys(reply.rest).length > 0 ? JSON.stringify(reply.rest) : '');
}

const madeUpForByText = (refusal: Refusal): Refusal => ({
  ...refusal,
  when: (reply, context) => refusal.when(reply, context) && madeStructured(reply) === undefined,
});

const refusals: Refusal[] = [
  {
    when: ({ wireBytes = 0 }) => wireBytes > SDK_BUFFER_BYTES,
    why: 'over 10 MiB, which closes a stdio connection',
    noteBytes: 230,
  },
  {
    when(reply) {
      const made = madeStructured(reply);
      return made !== undefined && !isObject(made);
    },
    why: 'the first text is JSON, but not an object',
    noteBytes: 395,
  },
  madeUpForByText(refusesOddStructured(395)),
  madeUpForByText(refusesMissingStructured(290)),
  refusesBrokenStructured(287),
];

/** Our words, as long as the host's own. */
const GEMINI_PARAMETER = {
  wait_for_previous: {
    type: 'boolean',
    description:
      'Gemini CLI adds this parameter to every tool, and explains here that it makes the call wait until the earlier calls of the same turn are done, and that without it the calls of every turn run side by side.',
  },
};

const listing: ListingRule = {
  nameOf(server, tool) {
    const name = `${server}_${tool}`.replace(/^(mcp_)?/, 'mcp_').replace(/[^\w.:-]/g, '_');
    return name.length > 63 ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
  },
  define: ({ name, description, schema }) => ({
    name,
    description,
    parametersJsonSchema: withProperties(rewrite(schema, withNullable), GEMINI_PARAMETER),
  }),
  instructions: {
    frame: (server, text) =>
      `Gemini CLI says here that the instructions below come from server '${server}':\n` +
      `---[start of server instructions]---\n${text}\n---[end of server instructions]---\n\n`,
  },
};

export const geminiCli = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  client: /^gemini-cli\b/i,
  rule: {
    basis: 'measured',
    version: '0.72.0',
    date: '2026-12',
    source: 'Run on Linux, set to gemini-2.5-pro',
    refusals,
    result: {
      structured: 'ignored',
      blocks: {
        text: fenced,
        embedded: fenced,
        image: { as: 'attached', before: (_, { tool }) => noteOf('An image follows.', 69 + tool.length) },
        audio: { as: 'dropped', before: (_, { tool }) => noteOf('Audio was left out.', 158 + tool.length) },
        blob: { as: 'dropped', before: (_, { tool }) => noteOf('A binary resource.', 91 + tool.length) },
        link: {
          as: 'described',
          before: ({ uri, json }) => `Link to a file: ${String(json.title || json.name)} at ${uri}`,
        },
      },
      opensImageBlobs: true,
      separator: '\n',
      limits: [
        {
          unit: 'characters',
          max: 40_000,
          only: 'one-text',
          movedTo: limitOfUser,
          over: { fate: 'cut', keep: 'ends', startShare: 0.2, noteBytes: 270 },
        },
        {
          unit: 'bytes',
          max: 65_536,
          over: { fate: 'cut', keep: 'start', noteBytes: 210, noteCounts: true },
        },
      ],
    },
    error: {
      structured: 'appended',
      blocks: { text: json, image: json, audio: json, embedded: json, blob: json, link: json },
      separator: ',',
      structuredSeparator: ',"structuredContent":',
      header: ({ tool, arguments: given }) =>
        noteOf('The call below failed, and its whole reply follows.', 160 + 3 * tool.length) +
        JSON.stringify(given ?? {}),
      footer: restOfError,
      limits: [],
    },
    rpcError: { before: (code) => `MCP failure ${code}: ` },
  },
  listing,
} as const satisfies HostProfile;
