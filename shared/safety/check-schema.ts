import { Ajv, type Options } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { messageOf } from '../errors';
import type { JsonObject } from '../protocol/tool';

/** A server's pattern could take for ever to match, so none is run, and a value that meets one is not passed. */
const refusePatterns = Object.assign(
  (pattern: string) => ({
    test(): never {
      throw new Error('it has a pattern, which is not run');
    },
    toString: () => pattern,
  }),
  { code: 'refusePatterns' },
);

const OPTIONS: Options = {
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  logger: false,
  code: { regExp: refusePatterns, optimize: false },
};

/**
 * Why `value` cannot be shown to fit a tool's schema, or undefined if it fits. Servers misname their
 * drafts, so whichever one compiles is used. Remote references are never fetched.
 */
export function schemaComplaint(schema: JsonObject, value: unknown): string | undefined {
  const { $schema, $async, id, ...rules } = schema;
  let failure: unknown;
  for (const Draft of [Ajv2020, Ajv]) {
    try {
      const ajv = new Draft(OPTIONS);
      const validate = ajv.compile(rules);
      if (validate(value)) return undefined;
      return `its schema rejects them: ${ajv.errorsText(validate.errors, { dataVar: 'arguments' })}`;
    } catch (error) {
      failure = error;
    }
  }
  return `its schema cannot be checked: ${messageOf(failure)}`;
}
