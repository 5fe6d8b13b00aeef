import { anyOf } from '../../../domain/patterns.js';
import { flatten, isBox, lineage, plain } from '../markdown/blocks.js';
import type { LocatedTask } from '../markdown/numbered.js';
import type { Section } from '../markdown/outline.js';
import { addStoryOrder, DEPENDS_IN_OTHER_LANGUAGES } from './speckit-stories.js';

const ID = String.raw`T-?\d{1,5}[a-z]?(?:\.\d{1,3})?\b`;
const ID_OR_RANGE = new RegExp(String.raw`\b(${ID})(?: ?(?:[-–—~]|\.\.|to|through) ?(${ID}))?`, 'gi');
const DEPENDS_IN_ENGLISH =
  /\b(?:depends?(?: on)?|dependenc(?:y|ies)|requires?|blocked by|prerequisites?)\b|(?<=\()after\b/;
const DEPENDS = anyOf('gi', DEPENDS_IN_ENGLISH, DEPENDS_IN_OTHER_LANGUAGES);

/** `T-007` and `t7` are the same task. */
const plainId = (id: string) => id.toUpperCase().replace(/^T-?0*(?=\d)/, 'T');

/** Finds the ids, and ranges of ids, that a text names. */
function idReader(found: LocatedTask[]): (text: string) => string[] {
  const ids = found.map(({ task }) => task.id);
  const places = new Map(ids.map((id, index) => [plainId(id), index] as const).reverse());
  return (text) =>
    [...text.matchAll(ID_OR_RANGE)].flatMap(([, from = '', to = from]) => {
      const start = places.get(plainId(from));
      const end = places.get(plainId(to));
      return start === undefined || end === undefined ? [from] : ids.slice(start, end + 1);
    });
}

/**
 * The clause after each "depends on" or similar phrase. A task mentioned anywhere else is not a dependency.
 */
function dependencyClauses(text: string): string[] {
  const parts = text.split(DEPENDS);
  return parts.slice(1).flatMap((part, index) => {
    const isDenied = /\b(?:no|not|without)\s$/i.test((parts[index] ?? '').slice(-10));
    const clause = part.slice(0, 2000).replace(/(?<=\d) \([^()]*\)/g, '');
    return isDenied
      ? []
      : (clause.split(/[)）;\n]|\.\s|\b(?:blocks|before|parallel|unlike|see)\b/i)[0] ?? '');
  });
}

/** The orderings that a line of the plan's section on dependencies states, each as [later, earlier]. */
function orderedPairs(line: string): [string, string][] {
  const [subject = ''] = line.split(DEPENDS);
  if (subject !== line) return dependencyClauses(line).map((clause) => [subject, clause]);
  if (/\b(?:no|not|parallel)\b/i.test(line)) return [];
  const after = line.split(/\bafter\b/i);
  if (after.length === 2) return [after as [string, string]];
  const chain = line.split(/→|->|\b(?:before|blocks?)\b/i);
  return chain.slice(1).map((later, index) => [later, chain[index] ?? '']);
}

/**
 * Orders the tasks. Phases run one after another, and so do the tasks within a phase. The exceptions are
 * consecutive `[P]` tasks and independent stories, which may run in parallel.
 */
export function addOrder(found: LocatedTask[], sections: Section[]): void {
  const idsIn = idReader(found);
  found.forEach(({ task, section }, index) => {
    const before = found[index - 1];
    const together =
      before?.section.parent === section.parent &&
      [before, found[index]].every((each) => each?.task.labels.includes('parallel'));
    const samePhase =
      before?.section === section || (section.level > 2 && /^T-?\d/i.test(plain(section.title)));
    task.stage = together && samePhase ? before?.task.stage : index;
    task.requires = dependencyClauses(plain([task.title, ...task.details].join('\n'))).flatMap(idsIn);
  });
  const tasks = new Map(found.map(({ task }) => [task.id, task]));
  const homes = new Set(found.map(({ section }) => section));
  const closing = sections.filter(
    (section) =>
      !homes.has(section) &&
      lineage(section).some(({ title }) => /depend|order|依赖|依存|의존|abhängig/i.test(title)),
  );
  const lines = closing
    .flatMap(({ blocks }) => flatten(blocks))
    .filter((block) => block.kind !== 'code' && !isBox(block))
    .map(({ text }) => plain(text));
  addStoryOrder(found, lines);
  for (const [later, earlier] of lines.flatMap((line) => line.split(/;|\. /)).flatMap(orderedPairs)) {
    for (const id of idsIn(later)) tasks.get(id)?.requires.push(...idsIn(earlier));
  }
}
