// Decides whether a task that no other purpose fits really asks for behaviour. A heading of a design document,
// a line of a checklist for testers and a step in a terminal all fit no purpose either, and a test would be
// the wrong check for them.
import { startsWithVerb } from '../../import/verbs.js';
import { anyOf, caseless, pattern, withFlags } from '../../patterns.js';
import { significantWords } from '../../proof/bead-words.js';
import { isConcrete } from '../finding.js';
import * as cues from './cues/index.js';
import { opensWithBuildingVerb } from './glossary.js';
import type { TaskWords } from './task-words.js';

/** Only the opening of a description is read, since the rest is mostly detail. */
const OPENING = 1500;
/** A task with fewer significant words than this names a topic and not a behaviour. */
const FEWEST_WORDS = 4;
/** A title that opens with a verb of building needs fewer, as in "Add authentication header handling". */
const FEWEST_AFTER_VERB = 3;

/** Chinese and Japanese have no spaces to count words by. */
const UNSPACED = /\p{Script=Han}{4}|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{8}/u;

const BUILD_VERB =
  /implement|create|build|add|develop|write|wire|integrate|extend|expose|support|modify|update/;
const BUILDS = caseless`^${BUILD_VERB}\b`;
const NO_VERB = /in|on|for|with|from|after|before|when|if|what|why|how|about/;
/** Any word before an article or a code span is taken to be a verb, as in "Lend a book". */
const ORDER = withFlags('iu', pattern`^(?!${NO_VERB}\b)\p{L}+ (?:an?|the|each|every|all|X)\b`);
/** In any language, a title that goes on from a plain word to some code is most likely an order about that code. */
const LEADS_TO_CODE = /^\p{L}{2,} .*\bX\b/u;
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
const NAMES_CODE_UNIT = caseless`\b${CODE_UNIT}\b`;
const STORY = /\bas an? [^,.\n]{2,60}, I (?:want|need)\b|^As the \w+, I (?:want|need)\b/im;
const LIST_MARK = /^[\s>#*+-]*(?:\d+[.)] )?(?:\[[ x]\] )?[*_]*(?:[\w ]{1,20}:[*_]* )?/;
const WORK_LABEL = /goal|deliverables|(?:technical )?implementation|tasks|tdd cases|user journey/;
const LISTS_WORK = withFlags('im', pattern`^[\s#*-]*${WORK_LABEL}\b[\s*]*(?::|$)`);

/** Criteria that most stories of a plan repeat. */
const SHARED_GATE =
  /^(?:all )?(?:type ?check|tests?|lint(?:er|ing)?|build)\w* (?:should |must )?(?:pass|succeed)\w*\.?$/i;

/** A plan cites its requirements for every sort of task, so one says nothing of what the task is. */
const REQUIREMENT = /\bSHALL\b|^WHEN .* THEN\b/;

const isOwnCriterion = (text: string) => !SHARED_GATE.test(text.trim()) && !REQUIREMENT.test(text);

function bodyAsksForCode({ what, title }: TaskWords): boolean {
  const body = what
    .replace(title, '')
    .slice(0, OPENING)
    .replace(/```[^]*?(?:```|$)/g, '');
  const lines = body.split(/\n|(?<=\.) /).map((line) => line.replace(LIST_MARK, ''));
  const orders = lines.some((line) => BUILDS.test(line) || opensWithBuildingVerb(line));
  return orders || STORY.test(body) || LISTS_WORK.test(body) || cues.IMPLEMENTS.test(body);
}

function titleAsksForCode({ words }: TaskWords): boolean {
  const afterLabel = words.replace(/^[^:]{1,40}: /, '');
  const isOrder = [words, afterLabel].some((text) => startsWithVerb(text) || ORDER.test(text));
  return (
    isOrder || [cues.BUILDS, LEADS_TO_CODE, STATES_BEHAVIOR, NAMES_CODE_UNIT].some((cue) => cue.test(words))
  );
}

function saysEnough({ words, what }: TaskWords): boolean {
  if (isConcrete(what) || UNSPACED.test(what)) return true;
  const fewest = BUILDS.test(words) ? FEWEST_AFTER_VERB : FEWEST_WORDS;
  return new Set(significantWords(what)).size >= fewest;
}

/** True if the task asks for code to be written, and says enough of it for a test. */
export function asksForBehavior(task: TaskWords): boolean {
  const isSignature = /^X\.?$/.test(task.words) && /\w\(/.test(task.title);
  if (isSignature || task.code.length > 0 || task.criteria.some(isOwnCriterion)) return true;
  return (titleAsksForCode(task) || bodyAsksForCode(task)) && saysEnough(task);
}
