// Reads the examples that a plan states in words: a command and its result, a request and its status, a call
// and its value.
import { callCheck, isCall } from '../checks/examples/call.js';
import { isKnownCommand } from '../checks/examples/command.js';
import { httpCheck } from '../checks/examples/http.js';
import { exampleToCheck, splitExample } from '../checks/examples/index.js';
import { outline, unwrap } from '../checks/examples/outline.js';
import { anyOf, caseless, pattern, withFlags } from '../patterns.js';
import type { CheckDraft } from '../shapes/check.js';

type CommandCheck = Extract<CheckDraft, { kind: 'command' }>;

const MAX_SENTENCE = 1000;
const SENTENCE_END = /[.;!?](?=\s|$)|\n/g;
/**
 * The line break between a command and an "Expected: …" line below it. It is removed, so that the two are
 * read as one sentence.
 */
const RESULT_LINE = /`\.?[ \t]*\n\s{0,20}(?:[-*] )?\**(?=expect(?:ed|s)?\b|should\b)/gi;

/** The sentences of a text. Quotations and code spans are kept whole, and blocks of code are left out. */
function sentencesOf(text: string): string[] {
  const prose = text.replace(/^ *```[^]*?^ *```/gm, '').replace(RESULT_LINE, '` ');
  return prose.split('\n').flatMap((line) => {
    if (line.length > MAX_SENTENCE) return [];
    const ends = [...outline(line).matchAll(SENTENCE_END)].map(({ index }) => index);
    const starts = [0, ...ends.map((end) => end + 1)];
    return starts.map((start, at) => line.slice(start, ends[at]).replaceAll('**', '').trim());
  });
}

/** What a task says: its description, which starts with its title, and its criteria. */
export interface Statement {
  description: string;
  done_when: readonly string[];
}

const FAULT_WORDS = anyOf(
  /fix(?:es)?|bugs?|crash\w*|wrong(?:ly)?|incorrect(?:ly)?|broken|regression/,
  /currently|right now|today,|at the moment|actual|instead|should not|shouldn't/,
  /reproduce/,
);
const TELLS_OF_FAULT = caseless`\b${FAULT_WORDS}\b`;
const WANTED = /\b(?:should|must|shall|will|expected)\b|\bnow (?:returns|prints|gives)\b/i;

/**
 * Each sentence, and whether it can be taken to describe the wanted behaviour. A bug report also describes
 * the wrong behaviour, so in its description only sentences with a word such as "should" count.
 */
function sentencesIn({ description, done_when }: Statement): { sentence: string; isWanted: boolean }[] {
  const isReport = TELLS_OF_FAULT.test(description.replace(/`[^`\n]*`/g, ''));
  const described = sentencesOf(description).map((sentence) => ({
    sentence,
    isWanted: !isReport || WANTED.test(outline(sentence)),
  }));
  const criteria = done_when.flatMap(sentencesOf).map((sentence) => ({ sentence, isWanted: true }));
  return [...described, ...criteria];
}

const LIST_MARK = /[-*+] |\d[\d.]*\)? |\[.\] /;
const LABEL = /[^:`]{1,60}[:,] /;
const CONNECTIVE = /and |so that |so |then |now |(?:verify|check|ensure|confirm)(?: that)? /;
const SOMEONE_RUNS = /(?:when|if) (?:i|you|(?:the |a )?user) (?:runs?|calls?|sends?) /;
const INTRODUCTION = anyOf(SOMEONE_RUNS, /when |run(?:ning)?:? |call(?:ing)? |an? /);
/**
 * The text that may come before an example in its sentence. Any other text may state a precondition, which a
 * check would not set up.
 */
const LEAD = caseless`^${LIST_MARK}*${LABEL}?${CONNECTIVE}*${INTRODUCTION}?$`;
const CONDITION_WORDS = anyOf(
  /given|when|if|after|once|unless|while|with|without|for|on|before|previously/,
  /currently|actual|old|was/,
);
const CONDITION = caseless`\b${CONDITION_WORDS}\b`;

/** True when the words before an example set no condition for it. */
function isPlainLead(before: string): boolean {
  const label = /^[^:`]{1,60}[:,] /.exec(before)?.[0] ?? '';
  const isIllustration = /^(?:for example|e\.g)/i.test(label);
  return LEAD.test(before) && (isIllustration || !CONDITION.test(label));
}

const QUOTED = /`[^`]+`|"[^"]+"|'[^']+'|“[^”]+”/;
const EXIT =
  /\bexit(?:s|ing|ed)?(?: with)?(?: an?)?(?: exit)?(?: code| status)?(?: of|:| is)? `?(\d{1,3})\b/i;
const PRINTS = anyOf(
  /\b(?:prints?|outputs?|shows?|says?|writes?|displays?|gives?|returns?)/,
  /\bexpected(?: output)?:?/,
  /->|→/,
);
const SORT_OF_OUTPUT = / the (?:line|message|error|text)| text containing/;
const TO_STDERR = / (?:to|on) (?:stderr|standard error)/;
const OUTPUT = withFlags('gi', pattern`${PRINTS}( exactly)?${SORT_OF_OUTPUT}? (${QUOTED})(${TO_STDERR})?`);
const FAILS = /\b(?:fail(?:s|ed|ure)?|errors?|non-?zero|refus\w+|reject\w*|red)\b/i;
const NO_FAILURE = /\b(?:no|zero|0|without(?: any)?)(?: new)?(?: \w+)? (?:errors?|failures?)/gi;
/** A placeholder, such as `<id>` or `…`. An output that holds one cannot be compared literally. */
const STAND_IN = /<\w[^<>]*>|\{\w+\}|\.\.\.|…|\b[NX]\b/;

/**
 * Wording that negates a result, contrasts it with another or offers several. No single expectation can be
 * taken from it.
 */
const UNSETTLED = anyOf(
  'i',
  /(?:\bnot|n't|\bnever|no longer) exits?\b/,
  /\b(?:instead of|rather than)\b|[`"'”] or [`"'“]|\bexits? \d+ or\b/,
);

const BOTH_STREAMS = ' 2>&1';

/** True for a check that runs this command of a plan. */
export const isFromCommand = (check: CheckDraft, run: string) =>
  check.kind === 'command' && (check.run === run || check.run === run + BOTH_STREAMS);

/**
 * Makes a check from a command and the words that follow it. Undefined if those words state a result that a
 * check could not test.
 */
function checkFor(run: string, result: string, isPlain: boolean): CommandCheck | undefined {
  const words = outline(result);
  if (UNSETTLED.test(words)) return undefined;
  const exit = Number(EXIT.exec(result)?.[1] ?? 0);
  const isSaidToFail = FAILS.test(words.replace(NO_FAILURE, ''));
  if (isSaidToFail && !EXIT.test(result)) return undefined;
  const outputs = [...result.matchAll(OUTPUT)]
    .filter(({ index }) => !/\b(?:not|never|no longer)\s$/i.test(result.slice(0, index)))
    .map(([, exactly, quoted = '', toStderr]) => ({ text: quoted.slice(1, -1), exactly, toStderr }))
    .filter(({ text }) => !STAND_IN.test(text));
  if (outputs.length === 0 && exit === 0) return { kind: 'command', run, expect: {} };
  if (!isPlain || /\b(?:when|if|unless|after|once)\b/i.test(words)) return undefined;

  const check: CommandCheck = { kind: 'command', run, expect: exit === 0 ? {} : { exit } };
  for (const { text, exactly, toStderr } of outputs) {
    if (toStderr) check.expect.stderr_contains = [...(check.expect.stderr_contains ?? []), text];
    else if (exactly) check.expect.stdout = text;
    else check.expect.stdout_contains = [...(check.expect.stdout_contains ?? []), text];
  }
  // The plan does not say whether the failing command prints its message to stdout or stderr, so merge the
  // two.
  if (exit !== 0 && check.expect.stdout_contains && !/stdout|standard output/i.test(words))
    check.run += BOTH_STREAMS;
  return check;
}

/**
 * Maps each command to one check for each time that the task mentions it. The entry is undefined where a
 * check could not test the stated result.
 */
export function statedCommands(statement: Statement): Map<string, (CommandCheck | undefined)[]> {
  const mentions = new Map<string, (CommandCheck | undefined)[]>();
  for (const { sentence, isWanted } of sentencesIn(statement)) {
    const spans = [...sentence.matchAll(/`(?:\$ )?([^`]+)`/g)].filter(([, run = '']) => isKnownCommand(run));
    for (const [at, span] of spans.entries()) {
      const run = (span[1] ?? '').trim();
      const result = sentence.slice(span.index + span[0].length, spans[at + 1]?.index);
      const isPlain =
        isWanted &&
        isPlainLead(sentence.slice(0, spans[0]?.index)) &&
        (at === 0 || !/\bthen\b/.test(sentence));
      mentions.set(run, [...(mentions.get(run) ?? []), checkFor(run, result, isPlain)]);
    }
  }
  return mentions;
}

const RESULT_VERB = /returns?|gives?|answers?(?: with)?|responds?(?: with)?|yields?|evaluates to|equals?|is/;
const GIVES = pattern`,?(?: (?:should|must|shall|will|now|still))? (?:${RESULT_VERB}|->|→|===?)`;
const METHOD_AND_PATH = /`?\b((?:GET|HEAD|POST|PUT|PATCH|DELETE) \/[^\s`]*)`?/;
const REQUEST_BODY = / with(?: (?:the )?(?:JSON )?body)? `?(\{.*?\})`?/;
const STATUS_LABEL = /(?: an?)?(?: HTTP| status(?: code)?)?/;
const STATUS = /`?([1-5]\d\d)(?: (?:OK|Created|No Content|Not Found|Bad Request))?`?/;
const REPLY_BODY = /,? (?:with|and)?(?: ?(?:the )?(?:JSON|body))? ?`?(\{.*\}|\[.*\]|"[^"]*")`?/;
const REQUEST = pattern`^(.*?)${METHOD_AND_PATH}${REQUEST_BODY}?${GIVES}${STATUS_LABEL} ${STATUS}${REPLY_BODY}?$`;

/**
 * Reads a request to the project's own service. It is skipped if it is a POST, PUT or PATCH with no body, or
 * if it holds a placeholder and so cannot be sent.
 */
function requestIn(sentence: string): CheckDraft | undefined {
  const [, before = '', request, body = '', status, reply = ''] = REQUEST.exec(sentence) ?? [];
  if (!request || !isPlainLead(before) || /^\w+ \/\/|[[<{*]|\.\.\./.test(request)) return undefined;
  const isFault = status?.startsWith('5') && !WANTED.test(sentence);
  if (isFault || (/^P/.test(request) && body === '')) return undefined;
  return httpCheck(`${request} ${body}`.trim(), `${status} ${reply}`.trim());
}

const QUOTED_CALL = /`([^`]+\))`/;
const RAISES = /(?: should| must)? ((?:raises?|throws?)(?: an?)? `?\w+`?)/;
const CALL = pattern`^(.*?)${QUOTED_CALL}(?:${GIVES} (${QUOTED}|[-\w.]+)|${RAISES})$`;
/**
 * Functions that Node and Python provide without an import. Calls of these never become checks, since they
 * could run any code that the plan passes in.
 */
const BUILT_IN =
  /^(?:eval|exec|compile|open|require|import|fetch|Function|set(?:Timeout|Interval|attr)|getattr|_.*)$/;

/** True for data: quoted text, numbers, lists and records, with no call or name inside. */
function isData(text: string): boolean {
  const bare = text.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, '0');
  const values = bare.replace(
    /\w+(?= ?(?::|=(?![=>])))|\b(?:true|false|null|undefined|True|False|None)\b/g,
    '',
  );
  return /^[\d\s.,:=[\]{}-]*$/.test(values) && !/\.\.\.|\d\s*\[/.test(values);
}

/**
 * Reads a call of one of the project's functions. Its arguments must be plain data, so that the check runs no
 * code from the plan.
 */
function callIn(sentence: string): CheckDraft | undefined {
  const [, before = '', call = '', value, error] = CALL.exec(sentence) ?? [];
  const [, name = '', data = ''] = /^([A-Za-z_]\w*)\((.+)\)$/.exec(call) ?? [];
  if (!name || !isCall(call) || BUILT_IN.test(name) || !isData(data) || !isPlainLead(before))
    return undefined;
  if (error) return callCheck(call, error.replaceAll('`', ''), false);
  const said = unwrap(value ?? '', '`') ?? value ?? '';
  if (isData(said)) return callCheck(call, said, false);
  // If the result is quoted and is not a literal of the language, as with `a-b`, take it for the string that
  // the call returns.
  const isText = said !== value && /^[a-z\d][\w .-]*$/.test(said) && /[-\s]/.test(said);
  return isText ? callCheck(call, JSON.stringify(said), false) : undefined;
}

/**
 * Reads an example in the interview's `input -> output` form that opens a page or requests a path of the
 * project's own service.
 */
function visitIn(sentence: string): CheckDraft | undefined {
  const text = sentence.replace(/^(?:[-*+] |\d+[.)] )/, '');
  const example = splitExample(unwrap(text, '`') ?? text);
  if (!example || !/^(?:open|[A-Z]{3,6}) \/(?!\/)/.test(example.input) || /:\/\/|\$\{env/.test(text))
    return undefined;
  return exampleToCheck(example, 'ui');
}

const BARE_CALL = /(?<![\w`.])[A-Za-z_]\w*\((?:[^()`]|\([^()`]*\))+\)(?!`)/g;
/** The wrong result in a report such as "f(2) gives 9 and should give 4", or "f(2) gives 9 instead of 4". */
const WRONG_RESULT = pattern`(?<=\)\`) ${RESULT_VERB} .{1,80}?(?:,? (?:and|but)(?: it)? should (?:\w+)|,? instead of) `;

/**
 * The calls that a task states with their results. They need not be marked as code, so the caller must make
 * sure that each names a function of the project.
 */
export function statedCalls({ description, done_when }: Statement): CheckDraft[] {
  const restate = (text: string) =>
    text.replace(BARE_CALL, '`$&`').replace(withFlags('g', WRONG_RESULT), ' should give ');
  const stated = statedExamples({ description: restate(description), done_when: done_when.map(restate) });
  return stated.filter(({ kind }) => kind === 'call');
}

/** The requests, calls and visits to a page that a task states with their results. */
export function statedExamples(statement: Statement): CheckDraft[] {
  const wanted = sentencesIn(statement).filter(({ isWanted }) => isWanted);
  return wanted.flatMap(({ sentence }) => requestIn(sentence) ?? callIn(sentence) ?? visitIn(sentence) ?? []);
}
