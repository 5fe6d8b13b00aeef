// Decides whether a task that no other purpose fits really asks for behaviour. A heading of a design document,
// a line of a checklist for testers and a step in a terminal all fit no purpose either, and a test would be
// the wrong check for them.
import { startsWithVerb } from '../../../import/verbs.js';
import { anyOf, caseless, pattern, withFlags } from '../../../patterns.js';
import { significantWords } from '../../../proof/bead-words.js';
import { isTestFile } from '../../../proof/file-roles.js';
import { isConcrete } from '../../finding.js';
import * as cues from '../cues/index.js';
import { opensWithBuildingVerb } from '../glossary.js';
import type { TaskWords } from '../task-words.js';

/** Only the opening of a description is read, since the rest is mostly detail. */
const OPENING = 1500;
/** A task with fewer significant words than this names a topic and not a behaviour. */
const FEWEST_WORDS = 4;
/** A title that opens with a verb of building or names a feature needs fewer, as "Cover page generation" does. */
const FEWEST_WITH_SIGN = 3;

/** Chinese and Japanese have no spaces to count words by. */
const UNSPACED = /\p{Script=Han}{4}|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{8}/u;

const BUILD_VERB =
  /implement|create|build|add|develop|write|wire|integrate|extend|expose|support|modify|update/;
const BUILDS = caseless`^${BUILD_VERB}\b`;
const NO_VERB = /in|on|for|with|from|after|before|when|if|what|why|how|about/;
/** Any word before an article or a code span is taken to be a verb, as in "Lend a book". */
const ORDER = withFlags('iu', pattern`^(?!${NO_VERB}\b)\p{L}+ (?:an?|the|each|every|all|X)\b`);
/** A title that goes on from a plain word to some code is most likely an order about that code. */
const LEADS_TO_CODE = /^\p{Script=Latin}{2,} .*\bX\b/u;
const STATES_BEHAVIOR = anyOf(
  'i',
  /\b(?:returns|prints|shows|displays|rejects|accepts|throws|raises|exits|saves|stores|sends|emits)\b/,
  /\b(?:opens|creates|renders|cycles|wraps|triggers|implements|exposes|wire[sd]|defines|declares)\b/,
  /\b(?:can|cannot|should|must)\b|->|^(?:GET|POST|PUT|PATCH|DELETE) /,
);
const CODE_UNIT = anyOf(
  /api|endpoints?|routes?|handlers?|controllers?|middleware|services?|repositor(?:y|ies)|adapters?/,
  /clients?|parser|engine|components?|hooks?|commands?|cli|server|workers?/,
  /validation|auth\w*|dtos?|daos?|mcp tool|mutation/,
);
/** The parts of a program that its users see. */
const USER_FACING = anyOf(
  /pages?|screens?|views?|modals?|dialogs?|panels?|forms?|fields?|inputs?|editors?/,
  /buttons?|menus?|toggles?|shortcuts?|wizards?/,
  /dropdowns?|pickers?|selectors?|indicators?|badges?|tooltips?|toasts?|galler(?:y|ies)/,
);
/** What a program does, said as a noun. */
const ACTIVITY = anyOf(
  /generation|detection|selection|navigation|persistence|pagination|filtering|sorting|search/,
  /upload|export|tracking|caching|retries/,
  /limiting|handling|rendering|parsing|sync|notifications?|support/,
);
const NAMES_FEATURE = caseless`\b(?:${CODE_UNIT}|${USER_FACING}|${ACTIVITY})\b`;
/** Verbs for what a program does when it runs. Many are nouns too, so only `--fix` takes them for orders. */
const RUN_TIME_VERB = anyOf(
  /append|assign|broadcast|cancel|clear|debounce|de-?duplicate|derive|detect|dispatch/,
  /encode|encrypt|expire|sanitize|serialize/,
  /hash|highlight|inject|insert|invalidate|map|mask|paginate|poll|populate|query|refresh/,
  /subscribe|suggest|throttle|throw|trigger|truncate|warn/,
);
const DOES_AT_RUN_TIME = caseless`^${RUN_TIME_VERB} `;
/** A title that opens with a request or with a function's signature. */
const OPENS_WITH_CALL = /^`(?:(?:GET|POST|PUT|PATCH|DELETE) \/|[\w.]+\()/;
const STORY = anyOf(
  'im',
  /\bas an? [^,.\n]{2,60}, I (?:want|need)\b|^As the \w+, I (?:want|need)\b/,
  /\b(?:en tant qu|como |als )[^,.\n]{2,60},? (?:je veux|quiero|(?:eu )?quero|möchte ich)\b/,
);
/** A block of code that defines a function or a class. */
const SHOWS_CODE =
  /^ *```\w+\n(?:(?! *```).*\n){0,60}? *(?:export |pub |async )*(?:function|def|class|func|fn) \w/m;
const ASKS_FOR_TESTS = /\b(?:tests?[- ]first|unit tests|tdd)\b/i;
const LIST_MARK = /^[\s>#*+-]*(?:\d+[.)] )?(?:\[[ x]\] )?[*_]*(?:[\w ]{1,20}:[*_]* )?/;
const WORK_LABEL = /goal|deliverables|(?:technical )?implementation|tasks|tdd cases|user journey/;
const LISTS_WORK = withFlags('im', pattern`^[\s#*-]*${WORK_LABEL}\b[\s*]*(?::|$)`);

/** Criteria that most stories of a plan repeat. */
const SHARED_GATE =
  /^(?:all )?(?:type ?check|tests?|lint(?:er|ing)?|build)\w* (?:should |must )?(?:pass|succeed)\w*\.?$/i;

/** A plan cites its requirements for every sort of task, so one says nothing of what the task is. */
const REQUIREMENT = /\bSHALL\b|^WHEN .* THEN\b/;

const isOwnCriterion = (text: string) => !SHARED_GATE.test(text.trim()) && !REQUIREMENT.test(text);

function bodyOf({ what, title }: TaskWords): string {
  const opening = what.replace(title, '').slice(0, OPENING);
  return opening.replace(/```[^]*?(?:```|$)/g, '');
}

function countOrders(body: string): number {
  const lines = body.split(/\n|(?<=\.) /).map((line) => line.replace(LIST_MARK, ''));
  return lines.filter((line) => BUILDS.test(line) || opensWithBuildingVerb(line)).length;
}

/** True if the description gives several orders to build something. */
export const listsBehavior = (task: TaskWords) => countOrders(bodyOf(task)) > 2;

function bodyAsksForCode(task: TaskWords): boolean {
  const body = bodyOf(task);
  const signs = [STORY, LISTS_WORK, ASKS_FOR_TESTS, cues.IMPLEMENTS];
  return countOrders(body) > 0 || signs.some((sign) => sign.test(body)) || SHOWS_CODE.test(task.what);
}

function titleAsksForCode({ words }: TaskWords): boolean {
  const afterLabel = words.replace(/^[^:]{1,40}: /, '');
  const isOrder = [words, afterLabel].some((text) => startsWithVerb(text) || ORDER.test(text));
  const signs = [cues.BUILDS, LEADS_TO_CODE, STATES_BEHAVIOR, NAMES_FEATURE, DOES_AT_RUN_TIME];
  return isOrder || signs.some((sign) => sign.test(words));
}

export function saysEnough({ words, what }: TaskWords): boolean {
  if (isConcrete(what) || UNSPACED.test(what)) return true;
  const fewest = BUILDS.test(words) || NAMES_FEATURE.test(words) ? FEWEST_WITH_SIGN : FEWEST_WORDS;
  return new Set(significantWords(what)).size >= fewest;
}

/** True for a title that gives no order and names no source file, and has a word of some other sort of work. */
function mayBeOtherWork({ words, code }: TaskWords): boolean {
  if (!code.every(isTestFile)) return false;
  const [opening = ''] = words.split(/[(:—]/, 1);
  if (startsWithVerb(words) || BUILDS.test(words) || ORDER.test(words) || cues.IMPLEMENTS.test(opening))
    return false;
  return cues.HINTS_AT_OTHER_WORK.test(opening) || cues.MENTIONS_TESTS.test(opening);
}

const SAYS_WHERE_TO_TEST = /\b(?:(?:test|cover) (?:it|this|them)|tested|covered|tests? go(?:es)?) in\b/i;

/** True for a task that says in which file its own work is to be tested. */
export const namesItsTest = ({ what, code }: TaskWords) =>
  SAYS_WHERE_TO_TEST.test(what) && code.some(isTestFile);

/** True if the task asks for code to be written, and says enough of it for a test. */
export function asksForBehavior(task: TaskWords): boolean {
  if (cues.WITH_ITS_TESTS.test(task.words)) return true;
  if (mayBeOtherWork(task)) return false;
  if (OPENS_WITH_CALL.test(task.title) || task.code.length > 0 || task.criteria.some(isOwnCriterion))
    return true;
  const isListedAsFeature = cues.FEATURES_HEADING.test(task.labels.at(-1) ?? '');
  return (isListedAsFeature || titleAsksForCode(task) || bodyAsksForCode(task)) && saysEnough(task);
}
