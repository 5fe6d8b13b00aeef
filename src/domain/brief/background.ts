// The parts of a brief that give context from the rest of the plan. Each part has a size limit, so that a
// brief stays short however large the plan is.
import { revisionOf, type SessionState, statusOf, trackOf } from '../beads/state.js';
import type { Revision } from '../shapes/bead.js';
import type { Behavior, Note, Reference, Spec } from '../shapes/spec.js';
import { clip, code, oneLine, shortList, withinBudget } from '../text.js';
import { Relevance, type TaskText } from './relevance.js';

const BACKGROUND_BUDGET = 10_000;
const REFERENCE_BUDGET = 6000;
const MAX_PASSAGE = 2500;
const MOST_REFERENCES = 5;
const FEW_REQUIREMENTS = 2;
const LEAST_SCORE = 1.9;
const LEAST_SHARE_OF_BEST = 0.5;
const MOST_PREREQUISITES = 12;
const MOST_PARENTS = 3;
const MOST_FILES = 8;

const subjectOf = ({ title, what, files, done_when, source }: Revision): TaskText => ({
  title: [title, ...files.slice(0, MOST_FILES)].join('\n'),
  text: clip([...(source?.labels ?? []), what, ...done_when].join('\n'), REFERENCE_BUDGET),
});

/** Cuts a passage short, and closes a block of code that the cut leaves open. */
function excerpt(text: string): string {
  const cut = clip(text, MAX_PASSAGE);
  const fences = cut.match(/^\s*```/gm)?.length ?? 0;
  return fences % 2 === 1 ? `${cut}\n\`\`\`` : cut;
}

const sizeOf = ({ topic, text }: Note) => topic.length + Math.min(text.length, MAX_PASSAGE);

const asItem = ({ topic, text }: Note) => `${topic}:${text.includes('\n') ? '\n' : ' '}${text}`;

/**
 * The text of the bead's parent tasks. It is given as context only, since a parent asks for more than any one
 * child does.
 */
function parentsOf({ key }: Revision, behaviors: readonly Behavior[]): Note[] {
  const withKey = (wanted: string | undefined) =>
    wanted === undefined ? undefined : behaviors.find((each) => each.key === wanted);
  const parents: Note[] = [];
  let parent = withKey(withKey(key)?.parent);
  for (let depth = 0; parent && depth < MOST_PARENTS; depth++) {
    const text = parent.description?.replace(parent.name, '').trim();
    if (text) parents.push({ topic: `Part of "${oneLine(parent.name)}"`, text: excerpt(text) });
    parent = withKey(parent.parent);
  }
  return parents;
}

/** All of the background where it fits, and otherwise what concerns the bead most. */
export function backgroundOf(bead: Revision, { notes, behaviors }: Spec): string[] {
  const own = parentsOf(bead, behaviors);
  const size = notes.reduce((sum, { topic, text }) => sum + topic.length + text.length, 0);
  if (size <= BACKGROUND_BUDGET) return [...own, ...notes].map(asItem);
  const ranked = new Relevance(notes).rank(subjectOf(bead)).map(({ passage }) => passage);
  const chosen = new Set(withinBudget(ranked, BACKGROUND_BUDGET, sizeOf));
  const shown = notes.filter((note) => chosen.has(note));
  const topics = notes.filter((note) => !chosen.has(note)).map(({ topic }) => topic);
  return [
    ...own.map(asItem),
    ...shown.map(({ topic, text }) => asItem({ topic, text: excerpt(text) })),
    ...(topics.length > 0 ? [`The spec's \`notes\` also hold: ${oneLine(topics.join('; '), 500)}`] : []),
  ];
}

function quoted({ topic, text, path }: Reference): string {
  return asItem({ topic: path ? `${topic} (${code(path)})` : topic, text: excerpt(text) });
}

/**
 * True for a passage that is a requirement. OpenSpec's tasks do not say which requirements they meet, so
 * requirements are recognised by their heading.
 */
const isRequirement = ({ topic }: Reference) => topic.startsWith('Requirement: ');

/** If a plan has very few requirements, they are all shown to a task that has no criteria of its own. */
function fewRequirements({ key }: Revision, { references = [], behaviors }: Spec): Reference[] {
  const requirements = references.filter(isRequirement);
  const hasCriteria = behaviors.some((each) => each.key === key && each.done_when !== undefined);
  return hasCriteria || requirements.length > FEW_REQUIREMENTS ? [] : requirements;
}

/**
 * The passages of the design and the requirements that concern the bead, followed by a line that names the
 * plan's documents.
 */
export function referencesFor(bead: Revision, spec: Spec): string[] {
  const { references = [], documents = [] } = spec;
  const said = bead.done_when.join('\n');
  const unsaid = references.filter(({ text }) => !said.includes(text));
  const ranked = new Relevance(unsaid).rank(subjectOf(bead));
  const least = Math.max(LEAST_SCORE, (ranked[0]?.score ?? 0) * LEAST_SHARE_OF_BEST);
  const best = ranked.filter(({ score }) => score >= least).map(({ passage }) => passage);
  const chosen = best.some(isRequirement) ? best : [...fewRequirements(bead, spec), ...best];
  const passages = withinBudget(chosen.slice(0, MOST_REFERENCES), REFERENCE_BUDGET, sizeOf).map(quoted);
  if (documents.length === 0) return passages;
  return [...passages, `The whole plan is in ${documents.map(code).join(', ')}.`];
}

function changedBy(state: SessionState, { id }: Revision): string {
  const files = trackOf(state, id).last?.proof?.files ?? [];
  if (files.length === 0) return '';
  return `. It changed ${shortList(files, MOST_FILES, code)}.`;
}

/**
 * A line for each bead that this one requires directly. Then come its indirect prerequisites, nearest first,
 * if it is known which files they changed.
 */
export function prerequisitesOf(state: SessionState, bead: Revision): string[] {
  const lines: string[] = [];
  const ids = new Set(bead.requires);
  let visited = 0;
  for (const id of ids) {
    const other = revisionOf(state, id);
    if (!other) continue;
    const isDirect = visited < bead.requires.length;
    visited += 1;
    if (!isDirect && (lines.length >= MOST_PREREQUISITES || visited > 10 * MOST_PREREQUISITES)) break;
    const status = statusOf(state, other);
    const changed = status === 'completed' ? changedBy(state, other) : '';
    if (isDirect || changed) lines.push(`${other.id} (${status}): ${oneLine(other.title)}${changed}`);
    for (const earlier of other.requires) ids.add(earlier);
  }
  return lines;
}
