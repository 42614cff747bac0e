import { describeTerm, parseFilter } from './parse-filter';
import { FILTER_KEYS, IS_VALUES, type FilterKey } from './terms';

export interface Suggestion {
  term: string;
  meaning: string;
  /** The whole filter once it is accepted, and where the caret then stands. */
  filter: string;
  caret: number;
}

/** What occurs in the session's traffic. */
export interface Vocabulary {
  tools: string[];
  methods: string[];
}

const MAX_SUGGESTIONS = 30;

function valuesOf(key: FilterKey, { tools, methods }: Vocabulary): readonly string[] {
  return {
    tool: tools,
    method: methods,
    is: IS_VALUES,
    from: ['client', 'server'],
    bytes: ['>1k', '>10k', '>100k', '>1m'],
    ms: ['>10', '>100', '>1s'],
    id: [],
  }[key];
}

function quoted(value: string): string {
  return /^"|\s/.test(value) ? `"${value.replace(/["\\]/g, '\\$&')}"` : value;
}

/** Ways to finish the word at the caret. */
export function suggestTerms(filter: string, caret: number, vocabulary: Vocabulary): Suggestion[] {
  const { terms, errors } = parseFilter(filter);
  const { start, end } = [...terms, ...errors].find((term) => term.start < caret && caret <= term.end) ?? {
    start: caret,
    end: caret,
  };
  const [, sign = '', typedKey, typed = ''] = /^(-?)(?:([a-z]+):)?(.*)$/s.exec(
    filter.slice(start, end).toLowerCase(),
  )!;
  const offer = (term: string, meaning: string, complete: boolean): Suggestion => {
    const head = filter.slice(0, start) + sign + term + (complete ? ' ' : '');
    const tail = complete ? filter.slice(end).trimStart() : filter.slice(end);
    return { term: sign + term, meaning, filter: head + tail, caret: head.length };
  };
  const values = (key: FilterKey): Suggestion[] =>
    valuesOf(key, vocabulary)
      .filter((value) => value.toLowerCase().includes(typed))
      .slice(0, MAX_SUGGESTIONS)
      .flatMap((value) => {
        const term = `${key}:${quoted(value)}`;
        return parseFilter(sign + term).terms.map((parsed) => offer(term, describeTerm(parsed), true));
      });

  if (typedKey !== undefined) return FILTER_KEYS.flatMap(({ key }) => (key === typedKey ? values(key) : []));
  const keys = FILTER_KEYS.filter(({ key }) => key.startsWith(typed)).map(({ key, meaning }) =>
    offer(`${key}:`, meaning, false),
  );
  return typed.length < 2 ? keys : [...keys, ...values('tool'), ...values('method'), ...values('is')];
}
