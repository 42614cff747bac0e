import { stripComments } from 'jsonc-parser';
import { z } from 'zod';
import { InputError } from '../errors';
import { member, sourceOf, tryOutline, utf8 } from '../json/outline';
import { parseLenientJson } from '../json/parse-lenient';
import { minifyJson } from '../json/reformat';
import { isObject } from '../protocol/tool';
import { BASELINE_FORMAT, BASELINE_SCHEMA, type Baseline } from './baseline';

const count = z.int().nonnegative();
const measure = z.number().nonnegative();
const spread = z.object({ n: count, min: measure, p50: measure, p95: measure, max: measure });

export const ToolSchema = z.object({
  name: z.string(),
  bytes: count,
  definition: z.custom(isObject),
  flags: z.array(z.object({ flag: z.string(), where: z.string(), text: z.string() })),
  census_flags: z.array(z.string()),
  auto_call: z.looseObject({ allowed: z.boolean() }),
});

const ServerSchema = z.looseObject({
  server: z.string(),
  package: z.string(),
  script: z.string().optional(),
  project: z.string().optional(),
  declared_bytes: count,
  tool_count: count,
  returned_bytes: spread,
  argument_bytes: spread,
  partial: z.array(z.string()).optional(),
  cut_short: z.string().optional(),
  era: z.enum(['legacy', 'modern']).optional(),
  instructions_bytes: count.optional(),
  stray: z.object({ frames: count, bytes: count }).optional(),
  calls: z.array(
    z.object({
      tool: z.string(),
      arguments_bytes: count,
      returned_bytes: count,
      ms: measure.nullable(),
      payload_bytes: count.optional(),
      arguments_sha256: z.string().optional(),
      result_bytes: count.optional(),
      breaks_schema: z.boolean().optional(),
    }),
  ),
  failed_calls: z
    .array(
      z.object({
        tool: z.string(),
        arguments_sha256: z.string(),
        outcome: z.enum(['errored', 'unanswered', 'cancelled']),
        index: count.optional(),
        returned_bytes: count.optional(),
        payload_bytes: count.optional(),
        result_bytes: count.optional(),
      }),
    )
    .optional(),
  tools: z.array(ToolSchema).optional(),
  flag_rules: count.optional(),
  instruction_flags: z.array(z.object({ flag: z.string(), where: z.string(), text: z.string() })).optional(),
});

const BaselineSchema = z.looseObject({
  weighbridge_format: z.int().positive().optional(),
  origin: z.string(),
  generated_at: z.string(),
  sample: z.looseObject({
    servers_started: count,
    servers_called: count,
    tools_declared: count,
    calls: count,
  }),
  failures: z.array(z.object({ server: z.string(), reason: z.string() })).optional(),
  returned_bytes_all: z.array(count),
  overall: z.object({ returned_bytes: spread, argument_bytes: spread, declared_bytes: spread.optional() }),
  servers: z.array(ServerSchema),
});

function notABaseline(fileName: string): InputError {
  return new InputError(
    `${fileName} is not a baseline or a recording, nor a gate file. "weighbridge baseline" writes one.`,
  );
}

function assertFormat(document: unknown, fileName: string): void {
  const { schema, weighbridge_format: format } = isObject(document) ? document : {};
  if (typeof schema !== 'string' || !/^callwitness\.baseline\.v\d+$/.test(schema))
    throw notABaseline(fileName);
  const newer = (found: string, known: string): InputError =>
    new InputError(
      `${fileName} is in a newer format, ${found}, and this release reads ${known}. Update Weighbridge.`,
    );
  if (schema !== BASELINE_SCHEMA) throw newer(schema, BASELINE_SCHEMA);
  if (typeof format === 'number' && format > BASELINE_FORMAT)
    throw newer(`weighbridge_format ${format}`, `format ${BASELINE_FORMAT}`);
}

/** Parsing rounds long integers and respells `1.0`, so each definition's own text is kept too. */
function keepDigits({ servers }: Baseline, text: string): void {
  if (!servers.some(({ tools }) => tools?.length)) return;
  let bytes = utf8(text);
  let root = tryOutline(bytes, 5, undefined, Infinity);
  if (!root) {
    const withoutCommas = minifyJson(stripComments(text, ' ')).replace(
      /("[^"\\]*(?:\\.[^"\\]*)*")|,(?=[\]}])/g,
      '$1',
    );
    root = tryOutline((bytes = utf8(withoutCommas)), 5, undefined, Infinity);
  }
  member(root, 'servers')?.elements?.forEach((server, serverIndex) => {
    member(server, 'tools')?.elements?.forEach((tool, toolIndex) => {
      servers[serverIndex]!.tools![toolIndex]!.definitionJson = minifyJson(
        sourceOf(bytes, member(tool, 'definition')),
      );
    });
  });
}

/**
 * Reads a baseline of ours or of callwitness.
 * @throws InputError
 */
export function parseBaseline(source: string, fileName: string): Baseline {
  const text = source.trim();
  if (text && !/^(?:\{|\/[/*])/.test(text)) throw notABaseline(fileName);
  const document = parseLenientJson(source, fileName);
  assertFormat(document, fileName);
  const parsed = BaselineSchema.safeParse(document);
  if (!parsed.success) {
    const where = z.core.toDotPath(parsed.error.issues[0]!.path);
    throw new InputError(`${fileName} is a damaged baseline: ${where} is missing or wrong. Export it again.`);
  }
  const baseline = parsed.data as unknown as Baseline;
  keepDigits(baseline, text);
  return baseline;
}
