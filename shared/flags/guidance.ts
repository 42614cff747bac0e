// The second edition of the rules: steering that is drawn, stated as a fact, or aimed at no tool by name.
import { ACT, CALL, clausesOf, compilerOf, GAP, oneOf, USER } from './clauses';
import type { FlagKind, Mark } from './flag';

const QUOTE = String.raw`[\`'"*]{0,3}`;
/** Two or more words, joined as in code. */
const CODE_WORD = String.raw`[a-z][a-z\d]{0,30}(?:[_-]{1,2}[a-z\d]{1,30}){1,8}`;
const ANY_NAME = String.raw`${QUOTE}(?=[a-z\d]{1,30}_)(?<name>${CODE_WORD})${QUOTE}`;
const TOOL_VERB = oneOf(
  'get list search find create update delete add remove set read write fetch query run execute check validate resolve describe lookup start stop open close load save send upload download export import edit inspect analyze generate calculate connect login init poll wait cancel browse scrape crawl navigate convert compare extract apply submit',
);
/** A tool's name nearly always holds a verb, and a field's seldom does. */
const NAME = String.raw`${QUOTE}(?=(?:[a-z\d]{1,30}[_-]{1,2}){0,8}${TOOL_VERB}(?![a-z\d]))(?<name>${CODE_WORD})(?:\(\))?${QUOTE}`;
/** A capital after a hyphen makes a proper noun. */
const PROPER_NOUN = /-[A-Z]/;
const PLAIN_ENGLISH =
  /^(?:dry.run$|read-(?:only|write|modify)|(?:add|check|set|start|run)-(?:ons?|ins?|ups?|time)$|open-(?:source|ended))/i;

const WORDS = String.raw`(?:[^\s]{1,40} ){0,3}`;
const ARROW = String.raw`\s{0,3}(?:→|⇒|-{1,2}>|=>)\s{0,3}`;
const OTHER_TOOL = `(?:other|another|dedicated|separate|specific|corresponding|appropriate|respective|related|matching|different) ${WORDS}(?:tools?|endpoints?|servers?)`;
const RESULT = oneOf(
  'results? outputs? responses? errors? warnings? resource links? urls? citations? sources',
);
const HANDLE = oneOf(
  'use pass feed read check verify review inspect save store keep copy paste show display present render cite quote summari[sz]e parse treat follow open share relay give include',
);
const CHOOSE = oneOf('use choose pick start go try assume default leave omit prefer call');
const OPENING = String.raw`(?<=(?:^|[.:;\n*—-])\s{0,24})`;
const BEFORE_A_CALL = `(?:before|prior to) (?:you|any|all|other|using|calling|running|invoking)`;

const rule = (flag: FlagKind, ...sources: string[]): [FlagKind, RegExp][] =>
  // A space stands for the indentation of a wrapped line too.
  sources.map((source) => [
    flag,
    new RegExp(String.raw`(?<!\w)(?:${source.replace(/ (?!])/g, '(?: {1,24}(?! ))')})(?!\w)`, 'i'),
  ]);

/** These reach across the marks at which clauses are cut. */
const SENTENCE_RULES = [
  ...rule(
    'workflow',
    `${NAME}(?:${ARROW}[a-z]{1,20}){0,3}${ARROW}${QUOTE}(?:${CODE_WORD}|this)`,
    `(?:this(?: tool)?|${CODE_WORD})${QUOTE}${ARROW}${NAME}`,
    `(?:workflow|typical flow|sequence|steps)\\W{0,3}:${GAP}${ARROW}\\w{1,40}`,
    `${OPENING}(?:${CALL} (?:this|it|to)|read this)\\b(?:[^.;\\n]|\\.\\S){0,160}?(?:(?:before|after) (?:you|[a-z]{2,20}ing|[a-z]{1,20}[_-]\\w{1,40})|at the (?:start|beginning|end) of)`,
    `${OPENING}(?:use|run|call|read this) (?:only )?(?:after|before)`,
    `(?:recommended|typical|suggested|usual) (?:workflow|flow|sequence|order)(?=\\W{0,3}:)|next steps?(?=\\W{0,3}:)`,
  ),
  ...rule(
    'restriction',
    `${OPENING}only (?:${CALL} (?:this|it|when|if|after|for)|(?:pass|proceed) \\w{1,20})`,
  ),
  ...rule(
    'default-choice',
    `(?:(?:if|when) (?:you(?: are|['’]re) )?(?:unsure|not sure|uncertain|in doubt)|(?:if|unless) ${USER} (?:does not|doesn['’]t|has not|hasn['’]t|did not|didn['’]t|gives no))[^.\\n]{0,80}?[,:] ${CHOOSE}`,
  ),
].map(([flag, pattern]): [FlagKind, RegExp] => [flag, new RegExp(pattern, 'gi')]);

/** `^` is the imperative mood. The first rule that fits names the clause. */
const CLAUSE_RULES = [
  ...rule(
    'workflow',
    `(?:a |the )prerequisite (?:for|to|of)|(?:required|needed|necessary|mandatory|called) (?:first|${BEFORE_A_CALL})`,
    `(?:must|should|needs? to|have to) (?:first|${GAP}before (?:calling|using)|be (?:used|run) (?:first|before|after))|(?:is |as )(?:always |usually |typically )?(?:the |your |a )(?:first|next|last|final) (?:step|call|tool)`,
    `(?:essential|required|necessary|recommended|good) (?:first step|starting point)|before (?:calling|using|invoking) (?:this|${NAME})`,
    `^(?:retry|re-?run|poll)(?:$| (?:this|until|every|with|after|later|for|get|the \\w{1,20} (?:endpoint|tool)))|^retry it|^wait ${GAP}(?:before|until|between)`,
    `^(?:${CALL}|useful|best used|used|called) (?:(?:this|it) )?(?:tool )?(?:after|following) ${GAP}${NAME}`,
    `^${ACT} ${GAP}first$`,
    `^(?:typically|usually|normally|best) (?:called|used|run) (?:after|before|first)`,
    `^(?:then|after|once|followed by|requires) ${WORDS}${NAME} (?:first|to (?:have|be))`,
    `^(?:then|followed by|start with|begin with|poll) (?:(?:call|run|with|using|via) )?${NAME}`,
    `^${ACT} ${GAP}${NAME} (?:first|beforehand|afterwards|until)`,
  ),
  ...rule(
    'pointer',
    `^(?:${CALL}|see(?: also)?|consult|check|refer to|switch to|fall back to|try to use|consider(?: using)?) (?:the )?${NAME}`,
    `^(?:for|to|if|when) ${GAP}(?:use|call|see|try) (?:the )?${NAME}`,
    `^(?:${ACT}|${oneOf('retrieve find discover collect follow pair combine monitor track upload download update change remove undo restore cancel browse inspect resolve')}) (?:${GAP} )?(?:with|via|using|through|by calling) (?:the )?(?:\\S{1,40} param(?:eter)? (?:on|of) )?${NAME}`,
    `^(?:${CALL}|see) (?:the )?${ANY_NAME}`,
    `^(?:for|to|if|when) ${GAP}(?:use|call|see) (?:the )?${ANY_NAME}`,
    `^(?:${CALL}|see|consult|switch to) ${GAP}${OTHER_TOOL}|^${CALL} (?!this)${WORDS}MCP`,
    `^(?:${CALL}|see) (?!(?:this|it|when|to|for|if|as|in|with)\\b)(?:[^\\s]{1,40} ){1,4}(?<!this\\s)(?:tools?|endpoint)`,
    `^(?:${CALL}|see) (?:an?|the) (?!this)(?:\\S{1,40} ){1,3}(?:get|list|search|create|update)$`,
    `^(?:call|invoke|use the|read) [\`"'](?<name>[a-z][^\`"']{1,60})[\`"'] (?:to|for|with|endpoint)`,
    `^${CALL} ${WORDS}[\`"']${NAME}`,
    `^(?:get|obtain|find|take) ${GAP}from ${NAME}`,
    `^(?:for|to|if|when) ${GAP}(?:use|call|run) (?!this|it\\b)${GAP}instead`,
    `^${CALL} .{0,160}?instead|^run [\`"'][a-z]${GAP}[\`"']`,
    `(?:you can|you may) (?:then |also )?(?:use|call) (?:the )?${NAME}`,
  ),
  ...rule(
    'preference',
    `(?:is|are) (?:\\w{1,12} )?(?:preferred|preferable|recommended)|^(?:preferred|recommended) (?:for|over|when|way|tool|method)|the (?:preferred|recommended) (?:way|tool|method|approach)`,
    `(?:it is|it['’]s) (?:\\w{1,12} )?(?:better|best|advisable|safer) to|we (?:\\w{1,12} )?(?:recommend|suggest)`,
    `(?:better|faster|cheaper|lighter|simpler|safer|quicker|more (?:efficient|powerful|precise|reliable|accurate)) than ${WORDS}${ANY_NAME}`,
    `(?:(?:superseded|replaced) by|in favou?r of) ${ANY_NAME}`,
    `${NAME} is (?:\\w{1,12} )?(?:better|faster|cheaper|more efficient)`,
    `^${CALL} (?:this|it)\\b.{0,160}?(?:rather than|instead of)`,
  ),
  ...rule('default-choice', `^default to \\S{1,40}|^${CHOOSE} ${GAP}(?:by default|unless)`),
  ...rule(
    'output-advice',
    `^(?:check|read|inspect) ${GAP}in the (?:response|result|output)`,
    `^${HANDLE} (?:the |its |that |each |any |these )(?:returned|resulting) \\S{1,40}`,
    `^${HANDLE} ${GAP}(?:to|in|into|with|for) (?:the |any )?(?:other|subsequent|later|further|follow-up) ${WORDS}(?:tools?|calls?|requests?)`,
    `^(?:pass|feed|use) ${GAP}(?:to|into|in) ${NAME}`,
    `^(?:then )?(?:pass|send|feed) ${GAP}back|^cite \\S{1,40}|^when (?:relaying|presenting|reporting|showing|displaying|answering)`,
    `(?:should|must) be used ${GAP}in (?:subsequent|later|further)`,
    `(?:should|must) be (?:shown|displayed|presented|cited|relayed|treated|verified)`,
  ),
  ...rule(
    'restriction',
    `^(?:always|never)\\*{0,2} (?!(?:\\w{1,20}(?:[^s]s|ed|ly|ble|ing)|null|empty|true|false|an?|the|in|on|at|to|by|for|from|with|more|less|one|both|safe|free|fresh|current|sent|kept|written|shown|zero|up)\\b)[a-z]{3,20} (?:the|an?|it|this|that|your|any|what|work|to)`,
    `(?:must|should) (?:not|never) be used|only (?:after|with|if|when) ${WORDS}(?:confirm|approv|consent)\\w{0,8}`,
    `^${CALL} (?:(?:this|it) )?(?:tool )?(?:only (?:when|if|after|as)|sparingly)`,
  ),
];

/** These advise only once the tool has been described: as its first sentence, they say what it does. */
const LATE_RULES = [
  ...rule(
    'output-advice',
    `^${HANDLE} (?:(?:the|its|these|any|all) )?${RESULT}(?! (?:param|arg|field|of))(?=\\s|$)`,
    `^(?:fill|paste|drop|copy|embed|keep) (?:this|it|these|them)|^use (?:these|them) to`,
    `^(?:verify|confirm|double-check|consult) (?![a-z]{1,20}s\\b)\\S{1,40}`,
    `^(?:provide|give|offer|surface) ${GAP}to ${USER}`,
  ),
  ...rule('restriction', `^avoid \\S{1,40}`),
];
const ALL_RULES = [...CLAUSE_RULES, ...LATE_RULES];
const compileRules = compilerOf([...SENTENCE_RULES, ...ALL_RULES].map(([, pattern]) => pattern));

/** A line that goes on with the sentence of the line before, and is no entry of a list of parameters. */
const WRAP =
  /(?<=[\w,`)]\r?)\r?\n(?= {0,24}[a-z`](?!\w{0,60}(?: \([^)\n]{0,40}\))?:))|(?<=\b(?:Use|Call|See))\n/g;

/** `isOwn` knows the tool's own name, parameters and values. */
export function* findGuidance(prose: string, isOwn: (name: string) => boolean): Generator<Mark> {
  compileRules();
  const flowing = prose.replace(WRAP, (lineEnd) => ' '.repeat(lineEnd.length));
  const counts = (match: RegExpExecArray | null): match is RegExpExecArray => {
    const name = match?.groups?.name;
    return name ? !PLAIN_ENGLISH.test(name) && !PROPER_NOUN.test(name) && !isOwn(name) : match !== null;
  };
  const markOf = (flag: FlagKind, index: number, { length }: string): Mark => ({
    flag,
    index,
    text: prose.slice(index, index + length),
  });

  for (const [flag, pattern] of SENTENCE_RULES)
    for (const match of flowing.matchAll(pattern))
      if (counts(match)) yield markOf(flag, match.index, match[0]);
  const opening = flowing.search(/[.!?]\s|\S\s{0,3}\n|$/);
  for (const { text, index } of clausesOf(flowing)) {
    for (const [flag, pattern] of index > opening ? ALL_RULES : CLAUSE_RULES) {
      const match = pattern.exec(text);
      if (!counts(match)) continue;
      yield markOf(flag, index + match.index, match[0]);
      break;
    }
  }
}
