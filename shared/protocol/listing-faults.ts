// What the TypeScript SDK's client demands of a `tools/list` result. One fault costs a host the whole list.
import { z } from 'zod';
import { clip } from '../text/format';
import { isObject } from './tool';

export interface FieldFault {
  /** Such as `inputSchema.properties`. Empty for the entry itself. */
  field: string;
  /** Such as `[]`, `null` or `missing`. */
  found: string;
  wanted: string;
  isOptional: boolean;
}

const MAX_FAULTS = 5;
const MAX_STEP_LENGTH = 60;

const text = z.string('a string');
const flag = z.boolean('true or false').optional();
const texts = z.array(text, 'a list of strings').optional();
const object = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> =>
  z.object(shape, 'an object');
const choice = (...words: string[]): z.ZodType =>
  z.enum(words, words.map((word) => `"${word}"`).join(' or '));

const objectSchema = object({
  type: choice('object'),
  properties: z
    .record(text, z.union([object({}), z.array(z.unknown())], 'an object'), 'an object')
    .optional(),
  required: texts,
});

const legacyTool = object({
  name: text,
  title: text.optional(),
  description: text.optional(),
  inputSchema: objectSchema,
  outputSchema: objectSchema.optional(),
  annotations: object({
    title: text.optional(),
    readOnlyHint: flag,
    destructiveHint: flag,
    idempotentHint: flag,
    openWorldHint: flag,
  }).optional(),
  execution: object({ taskSupport: choice('required', 'optional', 'forbidden').optional() }).optional(),
  icons: z
    .array(
      object({
        src: text,
        mimeType: text.optional(),
        sizes: texts,
        theme: choice('light', 'dark').optional(),
      }),
      'a list',
    )
    .optional(),
  _meta: object({}).optional(),
});

/** The modern era lets a result be any JSON value. */
const modernTool = legacyTool.extend({ outputSchema: object({}).optional() });

const page = object({
  tools: z.array(z.unknown(), 'a list'),
  nextCursor: text.optional(),
  _meta: object({}).optional(),
});

const REQUIRED = /^(?:|tools|name|inputSchema|\w+Schema\.type|icons\.\d+\.src)$/;

export const faultsOfPage = (result: unknown): FieldFault[] => faultsBy(page, result);

export const faultsOfTool = (tool: unknown, isModern: boolean): FieldFault[] =>
  faultsBy(isModern ? modernTool : legacyTool, tool);

function faultsBy(schema: z.ZodType, value: unknown): FieldFault[] {
  const issues = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  return issues.slice(0, MAX_FAULTS).map(({ path, message, input }) => {
    const field = path.map((step) => clip(String(step), MAX_STEP_LENGTH)).join('.');
    return { field, found: describe(input), wanted: message, isOptional: !REQUIRED.test(field) };
  });
}

function describe(value: unknown): string {
  if (value === undefined) return 'missing';
  if (Array.isArray(value)) return value.length === 0 ? '[]' : 'a list';
  return isObject(value) ? 'an object' : clip(JSON.stringify(value), MAX_STEP_LENGTH);
}
