import { createContext, Script } from 'node:vm';
import { Ajv, MissingRefError, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { messageOf } from '../../shared/errors';
import { complaintsFrom, type ArgumentsCheck } from '../../shared/form/complaints';
import { isObject } from '../../shared/protocol/tool';

const COMPILE_MS = 3000;
const VALIDATE_MS = 1000;

/** Many patterns in use, such as `[\w-.]`, are legal only without the Unicode flag. */
const regExp = Object.assign(
  (pattern: string, flags: string): RegExp => {
    try {
      return new RegExp(pattern, flags);
    } catch {
      return new RegExp(pattern);
    }
  },
  { code: 'regExp' },
);

const OPTIONS: Options = {
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  logger: false,
  allErrors: true,
  verbose: true,
  ownProperties: true,
  code: { regExp, optimize: false },
};

const RUN = new Script('work()');
const context = createContext();

/** Only a script's timeout can interrupt a pattern that backtracks. */
function within<Result>(timeout: number, work: () => Result): Result {
  context.work = work;
  return RUN.runInContext(context, { timeout }) as Result;
}

function reasonFor(error: unknown): string {
  if (error instanceof MissingRefError)
    return `the schema refers to ${error.missingRef}, which it does not hold`;
  const timedOut = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
  return timedOut ? 'the schema takes too long to apply' : messageOf(error);
}

/** Servers misname their drafts, so whichever one compiles is used. */
function compile(schemaJson: string): ValidateFunction {
  const schema: unknown = JSON.parse(schemaJson);
  const { $schema, $async, id, ...rules } = isObject(schema) ? schema : {};
  try {
    return new Ajv2020(OPTIONS).compile(rules);
  } catch {
    return new Ajv(OPTIONS).compile(rules);
  }
}

/** The schema being typed against. A failure is kept too, so that a slow one costs its time only once. */
let latest: { schemaJson: string; validate?: ValidateFunction; unchecked?: string } | undefined;

export function checkArguments(input: { schemaJson: string; argumentsJson: string }): ArgumentsCheck {
  const { schemaJson } = input;
  const value: unknown = JSON.parse(input.argumentsJson);
  if (latest?.schemaJson !== schemaJson) latest = { schemaJson };
  if (latest.unchecked === undefined) {
    try {
      const validate = (latest.validate ??= within(COMPILE_MS, () => compile(schemaJson)));
      within(VALIDATE_MS, () => validate(value));
      return { complaints: complaintsFrom(validate.errors ?? []) };
    } catch (error) {
      latest.unchecked = reasonFor(error);
    }
  }
  return { complaints: [], unchecked: latest.unchecked };
}
