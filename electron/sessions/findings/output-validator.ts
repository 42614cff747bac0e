import { createRequire } from 'node:module';
import type { JsonObject } from '../../../shared/protocol/tool';
import { builtFile } from '../../files/paths';
import type * as Compiler from '../../schemas/compile-schema';

/** `unchecked` when nothing can be said. */
export type OutputVerdict = 'fits' | 'unchecked' | { breach: string };

const BREACH_LENGTH = 200;
/** Under these, taking a pattern as matched can turn a good value into a bad one. */
const INVERTING = /"(?:not|oneOf|if|maxContains|patternProperties)":/;

/** Ajv would slow the start of every command that reads a session, so it is loaded when a schema needs it. */
let compiler: typeof Compiler | undefined;

/** Checks values against one outputSchema. Its patterns are never run, nor its remote references fetched. */
export function outputValidator(schema: JsonObject): (value: unknown) => OutputVerdict {
  compiler ??= createRequire(import.meta.url)(builtFile('compile-schema.js')) as typeof Compiler;
  let metPattern = false;
  let validate: Compiler.Validate | undefined;
  try {
    validate = compiler.compileSchema(schema, {
      multipleOfPrecision: 6,
      matcher: () => () => (metPattern = true),
    });
  } catch {
    // Every value is then unchecked.
  }
  const inverts = validate !== undefined && INVERTING.test(JSON.stringify(schema));

  return (value) => {
    if (!validate) return 'unchecked';
    metPattern = false;
    try {
      const error = validate(value).at(-1);
      if (!error) return 'fits';
      if (metPattern && inverts) return 'unchecked';
      return { breach: `structuredContent${error.instancePath} ${error.message}`.slice(0, BREACH_LENGTH) };
    } catch {
      validate = undefined;
      return 'unchecked';
    }
  };
}
