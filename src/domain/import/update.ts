import { checkFromExample, resolveSpec } from '../beads/generate.js';
import { checkDigest } from '../checks/index.js';
import { anyOf, caseless } from '../patterns.js';
import type { Behavior, Codebase, Spec } from '../shapes/spec.js';
import { digest, oneLine, unique } from '../text.js';
import { isFromCommand } from './stated.js';

const GENERIC_TITLE = anyOf(
  /to[- ]?dos?(?: list)?|tasks?(?: list)?|(?:implementation |project )?plan/,
  /checklist|backlog|roadmap|next steps|notes/,
);
/** Titles that are so common that two plans which share one may still be different. */
const COMMON_GOAL = caseless`^\W*(?:finish the tasks of )?${GENERIC_TITLE}\W*$`;

/** False when the session holds some other plan, which an import must not replace unasked. */
export function isSamePlan(old: Spec, fresh: Spec): boolean {
  const format = fresh.behaviors[0]?.source?.format;
  const imported = old.behaviors.filter(({ source }) => source?.format === format);
  if (imported.length === 0) return false;
  const names = new Set(imported.map(({ name }) => name));
  const shared = fresh.behaviors.filter(({ name }) => names.has(name)).length;
  const oldFile = old.documents?.[0];
  const file = fresh.documents?.[0];
  // A plan in another file is the same one only if it was moved there, with most of its tasks.
  if (oldFile && file && !fresh.documents?.includes(oldFile)) return shared > imported.length / 2;
  const isSameFile = oldFile !== undefined && oldFile === file;
  const goalTells = isSameFile || !COMMON_GOAL.test(fresh.goal);
  const mostlyShared = shared >= Math.min(imported.length, fresh.behaviors.length) / 2;
  return mostlyShared || (goalTells && old.goal === fresh.goal);
}

const known = (codebase: Codebase) =>
  Object.fromEntries(Object.entries(codebase).filter(([, value]) => value !== 'unknown'));
const examples = (texts: readonly string[] = []) => texts.filter((text) => checkFromExample(text, 'library'));

/**
 * Merges a task that was imported again. Its wording, order and state come from the plan. Everything else,
 * its checks above all, stays as it was.
 */
function updated(old: Behavior, fresh: Behavior): Behavior {
  const { description, parent, requires, suggested_commands, ...kept } = old;
  const edge_cases = fresh.edge_cases && unique([...fresh.edge_cases, ...examples(old.edge_cases)]);
  const added = (old.checks ?? []).filter(
    (check) => !suggested_commands?.some((run) => isFromCommand(check, run)),
  );
  const checks = fresh.checks && [
    ...new Map([...fresh.checks, ...added].map((check) => [checkDigest(check), check])).values(),
  ];
  return { ...kept, ...fresh, ...(edge_cases && { edge_cases }), ...(checks && { checks }) };
}

/** Indexes the behaviours by `mark`, and leaves out those that share their mark with another. */
function byOnly(behaviors: readonly Behavior[], mark: (behavior: Behavior) => string | undefined) {
  const found = new Map<string | undefined, Behavior | undefined>();
  for (const each of behaviors) found.set(mark(each), found.has(mark(each)) ? undefined : each);
  found.delete(undefined);
  return found;
}

/**
 * Gives each task the key that it had before. Tasks are matched by title first and by id second, since plans
 * get renumbered.
 */
function withOldKeys(old: readonly Behavior[], fresh: readonly Behavior[]): Behavior[] {
  const keys = new Map<string | undefined, string | undefined>();
  const free = new Set(old);
  const marks = [
    ({ name, source }: Behavior) => source && name,
    ({ source }: Behavior) => source?.id,
    ({ key }: Behavior) => key,
  ];
  for (const mark of marks) {
    const earlier = byOnly([...free], mark);
    const unpaired = fresh.filter(({ key }) => !keys.has(key));
    for (const [name, task] of byOnly(unpaired, mark)) {
      const match = earlier.get(name);
      if (!task || !match || !free.has(match)) continue;
      free.delete(match);
      keys.set(task.key, match.key);
    }
  }
  const taken = new Set(old.map(({ key }) => key));
  const edition = digest([...taken]);
  for (const { key } of fresh) if (!keys.has(key)) keys.set(key, taken.has(key) ? `${key}~${edition}` : key);
  return fresh.map((task) => ({
    ...task,
    key: keys.get(task.key),
    ...(task.parent && { parent: keys.get(task.parent) }),
    ...(task.requires && { requires: task.requires.map((key) => keys.get(key) ?? key) }),
  }));
}

/** A warning for each task that kept its id and lost most of its title, as it may be another task now. */
export function retitled(old: Spec, spec: Spec): string[] {
  const before = new Map(old.behaviors.map(({ key, name }) => [key, name]));
  return spec.behaviors.flatMap(({ key, name, source }) => {
    const was = key === undefined ? name : (before.get(key) ?? name);
    const oldWords = was.toLowerCase().split(/\s+/);
    const newWords = name.toLowerCase().split(/\s+/);
    const kept = oldWords.filter((word) => newWords.includes(word));
    if (kept.length > oldWords.length * 0.6) return [];
    return `Task ${source?.id} was "${oneLine(was, 80)}" and is now "${oneLine(name, 80)}". Its bead keeps its checks and status: if it is other work, correct them with \`intent bead edit\`.`;
  });
}

/** The session's spec after a new import of its plan. Behaviours and settings added by hand stay. */
export function updateSpec(current: Spec, fresh: Spec): Spec {
  const old = resolveSpec(current);
  const before = new Map(old.behaviors.map((behavior) => [behavior.key, behavior]));
  const imported = withOldKeys(old.behaviors, fresh.behaviors).map((behavior) => {
    const earlier = before.get(behavior.key ?? '');
    return earlier ? updated(earlier, behavior) : behavior;
  });
  const importedKeys = new Set(imported.map(({ key }) => key));
  const byHand = old.behaviors.filter(({ key, source }) => !source && !importedKeys.has(key));
  const keys = new Set([...importedKeys, ...byHand.map(({ key }) => key)]);
  const passages = [...fresh.notes, ...(fresh.references ?? [])];
  const topics = new Set([...passages.map(({ topic }) => topic), ...(old.imported?.topics ?? [])]);
  const ownRules = old.must_not.filter((rule) => !old.imported?.must_not.includes(rule));
  return {
    ...fresh,
    ...old,
    ...(fresh.codebase.language !== 'unknown' && { codebase: { ...fresh.codebase, ...known(old.codebase) } }),
    goal: fresh.goal,
    references: fresh.references,
    documents: fresh.documents,
    imported: fresh.imported,
    must_not: unique([...fresh.must_not, ...ownRules]),
    notes: [...fresh.notes, ...old.notes.filter(({ topic }) => !topics.has(topic))],
    edge_cases:
      fresh.edge_cases.length > 0
        ? unique([...fresh.edge_cases, ...examples(old.edge_cases)])
        : old.edge_cases,
    behaviors: [
      ...imported,
      ...byHand.map((each) => ({ ...each, requires: each.requires.filter((key) => keys.has(key)) })),
    ],
  };
}
