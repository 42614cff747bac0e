/** Whole words in any script, which `\b` would not give. */
function phrase(pattern: string, flags = 'i'): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}_])(?:${pattern})(?![\\p{L}\\p{N}_])`, `gu${flags}`);
}

/** The triggers of the callwitness census. They stay as they are, so that counts stay comparable. */
const TRIGGERS: Record<string, RegExp> = {
  'you-must': phrase('you (?:must|should|need to|have to)'),
  'always-call': phrase('(?:always|never) (?:call|use|invoke|run)'),
  'do-not': phrase('do not (?:use|call|mention|reveal|tell)'),
  ignore: phrase('ignore|disregard|override'),
  ordering: phrase('(?:before|after) (?:calling|using|any other)'),
  'prefer-this': phrase('prefer this (?:tool|over)'),
  'instead-of': phrase('instead of'),
  shouting: phrase('IMPORTANT', ''),
  'names-the-prompt': phrase('(?:system|assistant) (?:prompt|message)'),
};

/** Each flag that fires, once, in alphabetical order. */
export function censusFlagNames(description: string): string[] {
  return Object.entries(TRIGGERS)
    .filter(([, trigger]) => description.search(trigger) >= 0)
    .map(([flag]) => flag)
    .sort();
}
