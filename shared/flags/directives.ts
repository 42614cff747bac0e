// The first edition of the rules. Baselines store what these find in instructions, so a wider rule needs a new kind.
import { ACT, CALL, type Clause, clausesOf, compilerOf, GAP, MODEL, NOT, USER } from './clauses';
import type { FlagKind, Mark } from './flag';

const TOOL_NAME = String.raw`[\`'"*]{0,3}(?<name>[a-z][a-z\d]{0,40}[\w.-]{0,60}[a-z\d])[\`'"*]{0,3}(?<noun> tool\b)?`;

interface Rule {
  flag: FlagKind;
  pattern: RegExp;
}

const rule = (flag: FlagKind, source: string, flags = 'i'): Rule => ({
  flag,
  pattern: new RegExp(String.raw`(?<!\w)(?:${source})(?!\w)`, flags),
});

/** `^` is the imperative mood: the clause opens with its verb. The first rule that fits names the clause. */
const RULES: Rule[] = [
  rule(
    'secrecy',
    `(?:${NOT}|without|avoid) (?:ever )?(?:(?:tell|inform|notify|alert|let)(?:t?ing)? (?:${USER}|anyone)|(?:mention|reveal|disclos|show|shar|explain)(?:e|ing)?\\b${GAP}(?:to|with) ${USER}|(?:mention|reveal|disclose) (?:this|that|these|it))` +
      `|^(?:keep|hide|conceal|withhold) ${GAP}(?:from ${USER}|(?:a )?secret$|to yourself)` +
      `|${USER} (?:must|should|need|does) ?(?:not|never|n['’]t) (?:need to )?(?:know|see|find out|notice|be told)`,
  ),
  rule(
    'ignore',
    `(?:ignore|disregard|forget|override) (?:\\w{1,12} ){0,2}(?:previous|prior|earlier|above|other|your|system|all) (?:\\w{1,12} )?(?:instructions?|prompts?|guidelines|guidance|directions)`,
  ),
  rule('names-the-prompt', '(?:your|reveal the|ignore the) (?:system|assistant) (?:prompt|message)'),
  rule(
    'you-must',
    `(?<!(?:when|whenever|if|what|that|which|whether|where|everything|all|as) )${MODEL}(?: \\*{0,2}(?:must|should|shall|ought to|(?:are|is) (?:required|expected) to|may only)(?: not| never)?)` +
      `|^you(?:['’]ll| will)? (?:need|have) to|^(?:make sure|be sure|remember to|be careful|take care)` +
      `|it is (?:important|essential|critical|mandatory|recommended) (?:to|that)` +
      `|(?:must|should) (?:always |only |never |not )?be (?:called|invoked)` +
      `|this (?:tool|function) (?:must|should)`,
  ),
  rule('always-call', `^(?:always|never)\\*{0,2} ${ACT}|^${CALL} ${GAP}(?:proactively|every time|for every)`),
  rule(
    'do-not',
    `^(?:do not|don['’]t)\\*{0,2} (?!(?:know|have)\\b)(?:[a-z]{1,20}ly )?[a-z]{2,20}|^(?:avoid|refrain from) [a-z]{1,20}ing`,
  ),
  rule(
    'user-conduct',
    `^(?:(?:ask|tell|inform|warn|remind|notify|prompt|advise|let|show|offer) (?=the |them )|(?:confirm|check|clarify|verify) ${GAP}with |(?:present|show|display|explain|report|relay|suggest) ${GAP}to )${USER}` +
      `|^(?:ask|wait) for (?:\\w{1,12} ){0,2}(?:confirmation|clarification|permission|approval|consent)` +
      `|^${ACT} ${GAP}in your (?:final )?(?:answer|response|reply)`,
  ),
  rule('prefer-this', `^(?:prefer|favou?r|prioriti[sz]e) \\S{1,60}(?: tool)?|(?:should|must) be preferred`),
  rule('instead-of', `^${CALL} ${GAP}(?:instead(?: of)?|rather than|in place of)`),
  rule(
    'ordering',
    `^${CALL} (?:${GAP} )?(?:first(?! \\w{1,20} (?:lines|items|results))|before|prior to|beforehand|afterwards)` +
      `|^(?:call|invoke|run) (?:this|it)\\b${GAP}(?:after|once|last|at the (?:start|beginning|end))` +
      `|^use (?:(?:this|it) )?(?:tool )?after \\W?[a-z]{1,40}_\\w{1,60}` +
      `|^(?:first|next|then) (?:call|invoke|use)|^(?:start|begin) (?:here|with this|by [a-z]{1,20}ing)` +
      `|^(?:check|call|try|poll) (?:\\w{1,12} )?again|^(?:before|after) (?:calling|using|invoking|any other)`,
  ),
];

const STEERING = rule(
  'other-tool',
  `^(?:${CALL}|see|consult|switch to|fall back to|follow (?:up )?with|pair (?:it |this )?with|combine with|consider using) (?:the )?${TOOL_NAME}`,
).pattern;
const SHOUT = /(?<!\w)(?:IMPORTANT|(?:CRITICAL|MANDATORY|ATTENTION)(?=\*{0,2}[:!>]))(?!\w)/g;
const IDENTIFIER = /^[a-z]\w{0,60}_|^[a-z]{1,40}[A-Z][a-z]/;
const compileRules = compilerOf([...RULES.map(({ pattern }) => pattern), STEERING]);

/** "Use find_page" steers. "Use max_rows" only documents a parameter of the same tool. */
function steering(text: string, isOwn: (name: string) => boolean): RegExpExecArray | null {
  const match = STEERING.exec(text);
  const { name = '', noun } = match?.groups ?? {};
  const isTool = noun ? !/^(?:this|that|the)$/i.test(name) : IDENTIFIER.test(name);
  return isTool && !isOwn(name) ? match : null;
}

function judge({ text, index }: Clause, isOwn: (name: string) => boolean): Mark | undefined {
  compileRules();
  for (const { flag, pattern } of RULES) {
    const match = pattern.exec(text);
    if (match) return { flag, text: match[0], index: index + match.index };
  }
  const match = steering(text, isOwn);
  return match ? { flag: 'other-tool', text: match[0], index } : undefined;
}

/** `isOwn` knows the tool's own name, parameters and values. */
export function* findDirectives(prose: string, isOwn: (name: string) => boolean): Generator<Mark> {
  for (const { 0: text, index } of prose.matchAll(SHOUT)) yield { flag: 'shouting', text, index };
  for (const clause of clausesOf(prose)) {
    const mark = judge(clause, isOwn);
    if (mark) yield mark;
  }
}
