import type { Comparison, FilterTerm, IsValue } from './terms';

const COMPARISONS: Record<Comparison, string> = {
  '<': 'less than',
  '<=': 'at most',
  '=': 'exactly',
  '>=': 'at least',
  '>': 'more than',
};

const IS_PHRASES: Partial<Record<IsValue, string>> = {
  request: 'a request',
  notification: 'a notification',
  result: 'a result',
  error: 'an error',
  stray: 'stray output',
  delivered: 'a delivered result',
  declared: 'a tool listing',
  late: 'a late reply',
  orphan: 'a reply without a request',
  'input-required': 'asking for input',
  task: 'part of a task',
  batch: 'part of a batch',
  'broken-json': 'broken JSON',
  'id-type-changed': 'a reply whose id changed type',
  inferred: 'a round linked to its call by tool and arguments alone',
  'not-utf8': 'invalid UTF-8',
  cut: 'too large to store whole',
};

/** The term in words: `size is more than 10,000 B`. */
export function describeTerm(term: FilterTerm): string {
  const is = term.negated ? 'is not' : 'is';
  switch (term.key) {
    case 'text':
      return `${term.negated ? 'does not contain' : 'contains'} "${term.value}"`;
    case 'from':
      return `${is} from the ${term.value}`;
    case 'is':
      return `${is} ${IS_PHRASES[term.value] ?? term.value}`;
    case 'bytes':
      return `size ${is} ${COMPARISONS[term.comparison]} ${term.value.toLocaleString('en-US')} B`;
    case 'ms':
      return `reply time ${is} ${COMPARISONS[term.comparison]} ${term.value.toLocaleString('en-US')} ms`;
    default: {
      const matches = term.negated ? 'does not match' : 'matches';
      return `${term.key} ${term.value.includes('*') ? matches : is} "${term.value}"`;
    }
  }
}
