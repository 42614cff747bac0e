import { createContext, Script } from 'node:vm';
import {
  _,
  Ajv,
  MissingRefError,
  Name,
  type CodeKeywordDefinition,
  type ErrorObject,
  type Options,
} from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { messageOf } from '../../shared/errors';
import { complaintsFrom, type ArgumentsValidity } from '../../shared/form/complaints';
import { asMeant } from '../../shared/protocol/subschemas';
import { isObject, type JsonObject } from '../../shared/protocol/tool';
import { isOversized } from '../../shared/safety/schema-size';

const TIME_LIMIT_MS = 2000;
const MAX_ERRORS = 10_000;
const REFERENCES = { atLeast: 20_000, perCharacter: 20 };
const TOO_LONG = 'the schema takes too long to apply';

interface SchemaOptions extends Pick<Options, 'allErrors' | 'verbose' | 'multipleOfPrecision'> {
  /** Stands in for running the server's patterns. */
  matcher?: (pattern: string, flags: string) => (text: string) => boolean;
}

/** What is wrong with a value: nothing, if it fits. Throws if that cannot be found out within the bounds. */
export type Validate = (value: unknown) => ErrorObject[];

const RUN = new Script('work()');
const context = createContext();

/** Only a script's timeout can stop synchronous code. */
function withinTimeLimit<Result>(work: () => Result): Result {
  context.work = work;
  try {
    return RUN.runInContext(context, { timeout: TIME_LIMIT_MS }) as Result;
  } catch (error) {
    if (error instanceof MissingRefError)
      throw new Error(`the schema refers to ${error.missingRef}, which it does not hold`, { cause: error });
    const timedOut = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    throw new Error(timedOut ? TOO_LONG : messageOf(error), { cause: error });
  } finally {
    context.work = null;
  }
}

/** Many patterns in use, such as `[\w-.]`, are legal only without the Unicode flag. */
function runPattern(pattern: string, flags: string): (text: string) => boolean {
  let expression: RegExp;
  try {
    expression = new RegExp(pattern, flags);
  } catch {
    expression = new RegExp(pattern);
  }
  return (text) => expression.test(text);
}

/** References can double the work at each step, and the errors with it, so `onFollow` hears of each. */
function meterReferences(ajv: Ajv | Ajv2020, onFollow: (errors: number) => void): void {
  for (const keyword of ['$ref', '$dynamicRef', '$recursiveRef']) {
    const definition = ajv.getKeyword(keyword) as CodeKeywordDefinition | false;
    if (!definition) continue;
    ajv.removeKeyword(keyword).addKeyword({
      ...definition,
      before: 'type',
      code(place) {
        place.gen.code(_`${place.gen.scopeValue('func', { ref: onFollow })}(${new Name('errors')})`);
        definition.code(place);
      },
    });
  }
}

/**
 * The one way to apply a server's schema, in bounded time and memory. It may still hold its thread for seconds, so
 * it is not for Electron's main one. Remote references are never fetched.
 * @throws if the schema is past the bounds or cannot be compiled.
 */
export function compileSchema(
  schema: JsonObject,
  { matcher = runPattern, ...options }: SchemaOptions = {},
): Validate {
  const { $schema, $async, id, ...rules } = schema;
  if (isOversized(rules)) throw new Error('the schema is too large or too deeply nested');
  const regExp = Object.assign(
    (pattern: string, flags: string) => ({ test: matcher(pattern, flags), toString: () => pattern }),
    { code: 'matcher' },
  );
  let referencesLeft = 0;
  const compileAs = (Draft: typeof Ajv | typeof Ajv2020): ReturnType<Ajv['compile']> => {
    const ajv = new Draft({
      ...options,
      strict: false,
      meta: false,
      validateSchema: false,
      validateFormats: false,
      logger: false,
      ownProperties: true,
      inlineRefs: false,
      loopEnum: 8,
      loopRequired: 8,
      code: { regExp, optimize: false },
    });
    meterReferences(ajv, (errors) => {
      if (--referencesLeft < 0 || errors > MAX_ERRORS) throw new Error(TOO_LONG);
    });
    return ajv.compile(asMeant(rules));
  };
  // Servers misname their drafts, so the other one is tried too.
  const isOlder = typeof $schema === 'string' && $schema.includes('draft-0');
  const validate = withinTimeLimit(() => {
    try {
      return compileAs(isOlder ? Ajv : Ajv2020);
    } catch {
      return compileAs(isOlder ? Ajv2020 : Ajv);
    }
  });
  return (value) =>
    withinTimeLimit(() => {
      referencesLeft = REFERENCES.atLeast + REFERENCES.perCharacter * JSON.stringify(value).length;
      return validate(value) ? [] : validate.errors!;
    });
}

function compileForForm(schemaJson: string): Validate {
  const schema: unknown = JSON.parse(schemaJson);
  return compileSchema(isObject(schema) ? schema : {}, { allErrors: true, verbose: true });
}

/** The schema being typed against. A failure is kept too, so that a slow one costs its time only once. */
let latest: { schemaJson: string; validate?: Validate; unchecked?: string } | undefined;

export function validateArguments(input: { schemaJson: string; argumentsJson: string }): ArgumentsValidity {
  const { schemaJson } = input;
  const value: unknown = JSON.parse(input.argumentsJson);
  if (latest?.schemaJson !== schemaJson) latest = { schemaJson };
  if (latest.unchecked === undefined) {
    try {
      latest.validate ??= compileForForm(schemaJson);
      return { complaints: complaintsFrom(latest.validate(value)) };
    } catch (error) {
      latest.unchecked = messageOf(error);
    }
  }
  return { complaints: [], unchecked: latest.unchecked };
}
