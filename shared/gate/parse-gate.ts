import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import { z } from 'zod';
import { InputError } from '../errors';
import { parseLenientJson } from '../json/parse-lenient';
import { isObject } from '../protocol/tool';
import { GATE_FORMAT, type Gate, type GateFigures } from './gate-file';

const size = z.int().nonnegative();

// Strict, since a misspelt "arguments" would otherwise make another call than was meant.
const CallSchema = z
  .strictObject({
    tool: z.string().min(1),
    arguments: z.looseObject({}).optional(),
    outcome: z.enum(['succeeded', 'errored']).optional(),
    returned_bytes: size.optional(),
    payload_bytes: size.optional(),
  })
  .refine(
    (call) =>
      call.outcome !== 'succeeded' || (call.returned_bytes !== undefined && call.payload_bytes !== undefined),
    'a call that succeeded needs returned_bytes and payload_bytes',
  );

const GateSchema = z.object({
  weighbridge_gate: z.literal(GATE_FORMAT),
  declared_bytes: size.default(0),
  instructions: z.string().optional(),
  calls: z.array(CallSchema),
  tools: z
    .array(z.object({ name: z.string(), bytes: size, definition: z.looseObject({ name: z.string() }) }))
    .default([]),
});

/** @throws InputError */
export function parseGate(source: string, fileName: string): Gate {
  const text = source.replace(/^\uFEFF/, '');
  const file = validate(parseLenientJson(text, fileName), fileName);
  try {
    const tree = parseTree(text, [], { allowTrailingComma: true })!;
    const exactAt = (...path: (string | number)[]): string => {
      const node = findNodeAtLocation(tree, path);
      return node ? exactJson(text, node) : '{}';
    };
    return {
      declaredBytes: file.declared_bytes,
      instructions: file.instructions,
      calls: file.calls.map((call, index) => ({
        tool: call.tool,
        argumentsJson: exactAt('calls', index, 'arguments'),
        figures: figuresOf(call),
      })),
      tools: file.tools.map(({ name, bytes }, index) => ({
        name,
        bytes,
        definitionJson: exactAt('tools', index, 'definition'),
      })),
    };
  } catch {
    throw new InputError(`${fileName} is nested too deeply to read. Check that it is the right file.`);
  }
}

function validate(value: unknown, fileName: string): z.infer<typeof GateSchema> {
  const version = isObject(value) ? value.weighbridge_gate : undefined;
  if (version === undefined) {
    throw new InputError(
      `${fileName} is not a gate file: it has no "weighbridge_gate". Name a gate file, or a new one with --update.`,
    );
  }
  if (typeof version === 'number' && version > GATE_FORMAT) {
    throw new InputError(
      `${fileName} is in gate format ${version}, and this Weighbridge reads format ${GATE_FORMAT}. Update Weighbridge.`,
    );
  }
  const parsed = GateSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new InputError(`${fileName}, at ${z.core.toDotPath(path)}: ${message}. Correct it and try again.`);
}

function figuresOf({
  outcome,
  returned_bytes = 0,
  payload_bytes = 0,
}: z.infer<typeof CallSchema>): GateFigures | undefined {
  return outcome === 'succeeded' ? { outcome, returned_bytes, payload_bytes } : outcome && { outcome };
}

/** Without comments and trailing commas, and with each number's own digits. */
function exactJson(text: string, node: Node): string {
  const parts = (node.children ?? []).map((child) => exactJson(text, child));
  if (node.type === 'object') return `{${parts.join()}}`;
  if (node.type === 'array') return `[${parts.join()}]`;
  if (node.type === 'property') return parts.join(':');
  return text.slice(node.offset, node.offset + node.length);
}
