// Orders the stories of a Spec Kit plan. Its section on dependencies may declare them independent.
import type { Task } from '../../../domain/import/plan.js';
import { anyOf, pattern, withFlags } from '../../../domain/patterns.js';
import { lineage, plain } from '../markdown/blocks.js';
import type { LocatedTask } from '../markdown/numbered.js';
import type { Section } from '../markdown/outline.js';
import { storyIn } from './speckit-spec.js';

/** A run of tasks under one story's heading, or under none. */
interface Phase {
  heading: Section | undefined;
  story: number | undefined;
  /** As in "Phase 3". */
  number: number | undefined;
  tasks: Task[];
  /**
   * True when the plan states this story's dependencies, which then count instead of its place in the file.
   */
  isFree: boolean;
  /** True when the plan makes this story wait for all the stories before it. */
  isLast: boolean;
  needs: Set<Phase>;
}

const MOST_STORIES = 100;
const LONGEST_LINE = 1000;
const SHARED_PHASE = /^(?:foundation|setup|polish)/i;
const STORY_OR_PHASE = /\bUS|\b(?:user )?stor(?:y|ies)|\bphases?|用户故事|阶段|フェーズ/;
const NUMBER_LIST = /\d{1,3}(?: ?(?:[-–~/,&+]|,? and) ?(?:US)?\d{1,3})*/;
const MENTION = withFlags('gi', pattern`(${STORY_OR_PHASE})[ -]?(${NUMBER_LIST})`);
const WAITS_IN_ENGLISH = /\b(?:depends?(?: on)?|after|once|requires?|needs?|blocked by)\b/;
export const DEPENDS_IN_OTHER_LANGUAGES = /依赖|依存|의존|depende de|dépend de|abhängig von/;
const WAITS = anyOf('i', WAITS_IN_ENGLISH, DEPENDS_IN_OTHER_LANGUAGES);
const APART =
  /\bparallel|\bindependent(?!ly)|\bno dependenc|\bnot depend|并行|並行|並列|병렬|不依赖|无依赖|依存なし/i;
/** A clause with one of these may name a story without waiting for it. */
const LOOSE = /\b(?:may|blocks)\b/i;
const DENIED = /\b(?:not|cannot|can't|never|no)\b[^,]{0,30}\b(?:parallel|independent)/i;
const ALL_BEFORE = /\b(?:all|previous|prior|other|earlier)\b[\w ]{0,20}\b(?:stories|story|phases?)\b/i;

const titleOf = (section: Section) => plain(section.title).replace(/^\D*[\d.]+[:：]\s*/, '');
const isStoryHeading = (section: Section) =>
  section.level > 1 && !SHARED_PHASE.test(titleOf(section)) && storyIn(titleOf(section)) !== undefined;
const numberIn = (text = '') => (/\d/.test(text) ? Number(/\d+/.exec(text)?.[0]) : undefined);

function phasesOf(found: readonly LocatedTask[]): Phase[] {
  const phases: Phase[] = [];
  for (const { task, section } of found) {
    const heading = lineage(section).findLast(isStoryHeading);
    if (phases.length === 0 || phases.at(-1)?.heading !== heading) {
      const story = heading && numberIn(storyIn(titleOf(heading)));
      const number = numberIn(/^\D*[\d.]+(?=[:：])/.exec(plain(heading?.title ?? ''))?.[0]);
      phases.push({ heading, story, number, tasks: [], isFree: false, isLast: false, needs: new Set() });
    }
    phases.at(-1)?.tasks.push(task);
  }
  return phases;
}

/** True when a list such as `1/2` or `3-5` includes the wanted number. */
function lists(numbers: string, wanted: number | undefined): boolean {
  if (wanted === undefined) return false;
  const ranges = numbers.matchAll(/(\d+)(?: ?[-–~] ?(?:US)?(\d+))?/gi);
  return [...ranges].some(([, from, to = from]) => Number(from) <= wanted && wanted <= Number(to));
}

/** The stories that a text names, by their own number or by that of their phase. */
function storiesIn(text: string, stories: readonly Phase[]): Phase[] {
  const mentions = [...text.matchAll(MENTION)];
  return stories.filter(({ story, number }) =>
    mentions.some(([, word = '', numbers = '']) =>
      lists(numbers, /phase|阶段|フェーズ/i.test(word) ? number : story),
    ),
  );
}

/** Records what one clause says about the dependencies of the stories in `subjects`. */
function readClause(clause: string, subjects: readonly Phase[], stories: readonly Phase[]): void {
  const isApart = APART.test(clause) && !DENIED.test(clause);
  // In "parallel with US2 after US1", only what follows "after" is waited for.
  const [, ...awaited] = clause.replace(/\bnot depend|不依赖|依存なし/gi, 'independent').split(WAITS);
  const named = isApart ? awaited.map((part) => part.split(APART)[0]).join(' ') : clause;
  const needs = LOOSE.test(clause) ? [] : storiesIn(named, stories);
  for (const subject of subjects) {
    if (isApart || WAITS.test(clause)) subject.isFree = true;
    if (DENIED.test(clause) || (awaited.length > 0 && ALL_BEFORE.test(named))) subject.isLast = true;
    for (const need of needs) if (!subjects.includes(need)) subject.needs.add(need);
  }
}

function readChain(line: string, stories: readonly Phase[]): void {
  const steps = line.split(/→|->/).map((step) => storiesIn(step, stories));
  for (const [at, step] of steps.entries())
    for (const story of step)
      for (const need of steps[at - 1] ?? []) if (need !== story) story.needs.add(need);
}

/**
 * Reads one line of the section on dependencies. Its subjects are the stories named before its colon, or else
 * before its verb. A line that names none may apply to all of them.
 */
function readLine(line: string, stories: readonly Phase[]): void {
  readChain(line, stories);
  const [label = ''] = /^[^:：]{1,80}[:：]/.exec(line) ?? [];
  const lead = label || (line.split(WAITS)[0] ?? '');
  const named = storiesIn(lead, stories);
  const isOfAll = named.length === 0 && /\bstories\b|用户故事|ストーリー/i.test(lead) && APART.test(line);
  // Skip a line such as "User Stories (Phase 3-5): all depend on the foundation". It says nothing about the
  // order among those stories.
  if (named.length > 1 && !APART.test(line) && storiesIn(line.slice(lead.length), stories).length === 0)
    return;
  const clauses = line.slice(label.length).split(/ [-–—] |[;；。]|\. /);
  for (const clause of clauses) readClause(clause, isOfAll ? stories : named, stories);
}

/**
 * Orders the stories by `lines`, the plan's section on dependencies. A story not mentioned keeps its place.
 */
export function addStoryOrder(found: readonly LocatedTask[], lines: readonly string[]): void {
  const phases = phasesOf(found);
  const stories = phases.filter(({ heading }) => heading);
  if (stories.length > MOST_STORIES) return;
  for (const line of lines) readLine(line.slice(0, LONGEST_LINE), stories);
  // If a story depends on a later one, keep the written order. A task can only follow earlier stages.
  if (stories.some((story, at) => [...story.needs].some((need) => stories.indexOf(need) > at))) return;

  let foundation: Phase[] = [];
  /** The phases that nothing waits for yet. */
  let loose: Phase[] = [];
  for (const phase of phases) {
    const isApart = phase.isFree && !phase.isLast;
    const before = isApart ? [...foundation, ...phase.needs] : loose;
    const follows = before.flatMap(({ tasks }) => tasks.at(-1)?.stage ?? []);
    for (const task of phase.tasks) if (task.stage === phase.tasks[0]?.stage) task.follows = follows;
    loose = [...loose.filter((other) => !before.includes(other)), phase];
    if (!phase.heading) foundation = [phase];
  }
}
