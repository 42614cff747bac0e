import { createContext, Script } from 'node:vm';
import { Ajv, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type { JsonObject } from '../../shared/protocol/tool';

/** `unchecked` when nothing can be said. */
export type OutputVerdict = 'fits' | 'unchecked' | { breach: string };

const TIME_LIMIT_MS = 2000;
const BREACH_LENGTH = 200;
/** Under these, taking a pattern as matched can turn a good value into a bad one. */
const INVERTING = /"(?:not|oneOf|if|maxContains|patternProperties)":/;

const context = createContext({});
const runTask = new Script('task()');

/** A schema's references can make the work exponential, and only `vm` can stop synchronous code. */
function withinTimeLimit<Result>(task: () => Result): Result {
  context.task = task;
  try {
    return runTask.runInContext(context, { timeout: TIME_LIMIT_MS }) as Result;
  } finally {
    context.task = null;
  }
}

/** Checks values against one outputSchema. Its patterns are never run, nor its remote references fetched. */
export function outputCheck(schema: JsonObject): (value: unknown) => OutputVerdict {
  let metPattern = false;
  const regExp = Object.assign(
    (pattern: string) => ({ test: () => (metPattern = true), toString: () => pattern }),
    { code: 'assumeMatch' },
  );
  const { $schema, $async, id, ...rules } = schema;
  const isOlderDraft = typeof $schema === 'string' && $schema.includes('draft-0');
  let validate: ValidateFunction | undefined;
  for (const Draft of isOlderDraft ? [Ajv] : [Ajv2020, Ajv]) {
    try {
      validate ??= withinTimeLimit(() =>
        new Draft({
          strict: false,
          meta: false,
          validateSchema: false,
          validateFormats: false,
          multipleOfPrecision: 6,
          logger: false,
          code: { regExp, optimize: false },
        }).compile(rules),
      );
    } catch {
      // The other draft may read it.
    }
  }
  const inverts = validate !== undefined && INVERTING.test(JSON.stringify(rules));

  return (value) => {
    if (!validate) return 'unchecked';
    metPattern = false;
    try {
      if (withinTimeLimit(() => validate!(value))) return 'fits';
    } catch {
      validate = undefined;
      return 'unchecked';
    }
    if (metPattern && inverts) return 'unchecked';
    const { instancePath, message } = validate.errors!.at(-1)!;
    return { breach: `structuredContent${instancePath} ${message}`.slice(0, BREACH_LENGTH) };
  };
}
