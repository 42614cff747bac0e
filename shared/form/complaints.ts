import type { ErrorObject } from 'ajv';
import { countOf } from '../text/format';
import { pointerSteps } from '../protocol/tool';

export interface Complaint {
  /** Keys and indexes, from the top of the arguments to the field. */
  path: string[];
  message: string;
}

export interface ArgumentsValidity {
  complaints: Complaint[];
  /** Why the schema could not be applied, if it could not. */
  unchecked?: string;
}

const MAX_COMPLAINTS = 200;
const MAX_LISTED = 8;
const COMPARISONS: Record<string, string> = { '>=': 'at least', '<=': 'at most', '>': 'above', '<': 'below' };
const TYPE_NAMES: Record<string, string> = {
  integer: 'a whole number',
  object: 'an object',
  array: 'an array',
  boolean: 'true or false',
  null: 'null',
};

function plainWords({ keyword, params, message = 'is not valid' }: ErrorObject): string {
  const { limit, comparison, type, allowedValues, allowedValue } = params as {
    limit: number;
    comparison?: string;
    type: string | string[];
    allowedValues: unknown[];
    allowedValue: unknown;
  };
  if (comparison) return `Must be ${COMPARISONS[comparison]} ${limit}.`;
  const bound = keyword.startsWith('min') ? 'Needs at least' : 'Takes at most';
  switch (keyword) {
    case 'required':
      return 'Required, but not given.';
    case 'additionalProperties':
    case 'unevaluatedProperties':
      return 'The schema does not allow this key.';
    case 'type':
      return `Must be ${[type]
        .flat()
        .map((name) => TYPE_NAMES[name] ?? `a ${name}`)
        .join(' or ')}.`;
    case 'const':
      return `Must be ${JSON.stringify(allowedValue)}.`;
    case 'enum': {
      const listed = allowedValues.slice(0, MAX_LISTED).map((value) => JSON.stringify(value));
      return `Must be one of ${listed.join(', ')}${allowedValues.length > MAX_LISTED ? ', …' : '.'}`;
    }
    case 'minLength':
    case 'maxLength':
      return `${bound} ${countOf(limit, 'character')}.`;
    case 'minItems':
    case 'maxItems':
    case 'items':
    case 'additionalItems':
      return `${bound} ${countOf(limit, 'item')}.`;
    case 'anyOf':
    case 'oneOf':
      return params.passingSchemas
        ? 'Fits several variants, and must fit only one.'
        : 'Fits none of its variants.';
    default:
      return `${message.charAt(0).toUpperCase()}${message.slice(1).replace('NOT', 'not')}.`;
  }
}

/**
 * ajv lists what each branch of a union disliked, and then the union. If only one branch is of the value's
 * type, as in a nullable field, its complaints are the useful ones; otherwise the union's is.
 */
function withoutOtherBranches(errors: ErrorObject[]): ErrorObject[] {
  const kept: ErrorObject[] = [];
  for (const error of errors) {
    if (error.keyword !== 'anyOf' && error.keyword !== 'oneOf') {
      if (error.keyword !== 'if') kept.push(error);
      continue;
    }
    const place = error.instancePath;
    const start = kept.findLastIndex(({ instancePath }) => !`${instancePath}/`.startsWith(`${place}/`)) + 1;
    const branches = kept.splice(start);
    const telling = branches.filter(
      ({ keyword, instancePath }) => keyword !== 'type' || instancePath !== place,
    );
    const candidates = (error.schema as unknown[]).length - (branches.length - telling.length);
    const isClear = candidates === 1 && telling.length > 0 && !error.params.passingSchemas;
    kept.push(...(isClear ? telling.slice(0, MAX_COMPLAINTS) : [error]));
  }
  return kept;
}

/** Takes ajv's `verbose` errors. */
export function complaintsFrom(errors: ErrorObject[]): Complaint[] {
  const complaints = withoutOtherBranches(errors)
    .slice(0, MAX_COMPLAINTS)
    .map((error) => {
      const { missingProperty, additionalProperty, unevaluatedProperty } = error.params as Record<
        string,
        string | undefined
      >;
      const key = missingProperty ?? additionalProperty ?? unevaluatedProperty;
      return {
        path: [...pointerSteps(error.instancePath), ...(key === undefined ? [] : [key])],
        message: plainWords(error),
      };
    });
  return [...new Map(complaints.map((complaint) => [JSON.stringify(complaint), complaint])).values()];
}
