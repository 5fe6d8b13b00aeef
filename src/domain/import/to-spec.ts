import type { Behavior, Note, Spec } from '../shapes/spec.js';
import { oneLine, unique } from '../text.js';
import {
  actionsOf,
  asProse,
  checkCommands,
  settingCommands,
  withCommandChecks,
  withoutCommands,
} from './commands.js';
import { linkTasks, TaskTree } from './links.js';
import { commandsIn, filesIn } from './mentions.js';
import { assertFewEnough, type Carried, type Plan, type Task } from './plan.js';

const MAX_TITLE = 200;

export interface ConvertedPlan {
  spec: Spec;
  /** Tasks that only hold other tasks, and have no bead. */
  groups: string[];
  /** The commands that would be allowed to run if a person accepted the plan's commands. */
  commands: string[];
  warnings: string[];
}

/** Renames tasks that repeat an id, so that all of them are kept. A dependency on that id means the first. */
function withUniqueIds(tasks: readonly Task[], warn: (warning: string) => void): Task[] {
  const uses = new Map<string, number>();
  return tasks.map((task) => {
    const count = (uses.get(task.id) ?? 0) + 1;
    uses.set(task.id, count);
    if (count === 1) return { ...task };
    warn(`Several tasks have the id ${task.id}. Each is kept, and a dependency on that id means the first.`);
    return { ...task, id: `${task.id}~${count}` };
  });
}

function skipAbandoned(family: TaskTree, warn: (warning: string) => void): void {
  const isClosed = ({ state }: Task) => state === 'done' || state === 'skipped';
  for (const task of family.tasks) {
    const closed = isClosed(task) ? undefined : family.ancestors(task).findLast(isClosed);
    if (!closed) continue;
    task.state = 'skipped';
    if (!task.optional)
      warn(`${task.id} is open under ${closed.id}, which is ${closed.state}, so it is skipped.`);
  }
}

/** A heading such as "Update README.md" names the file for the tasks under it. */
function fileOfHeading({ labels }: Task): string[] {
  const files = filesIn(labels.join('\n'));
  return files.length === 1 ? files : [];
}

function describe(task: Task, ancestors: Task[], family: TaskTree): Omit<Behavior, 'name'> {
  const inherited = ancestors.filter(family.isGroup).flatMap((group) => group.details);
  const paragraphs = [...task.details, ...inherited].map((text) => text.trim()).filter(Boolean);
  const description = unique([task.title, ...paragraphs]).join('\n\n');
  const [parent] = ancestors;
  const isLastOf = (group: Task) =>
    family.isGroup(group) && group.criteria.length > 0 && family.members(group).at(-1) === task;
  const criteria = [task, ...ancestors.filter(isLastOf)].flatMap((each) => each.criteria);
  return {
    description: description === oneLine(task.title, MAX_TITLE) ? undefined : description,
    why: task.why ?? (parent && `Part of: ${oneLine(parent.title)}`),
    done_when: unique(criteria),
    files: task.files?.length ? task.files : fileOfHeading(task),
    edge_cases: task.edge_cases?.map(asProse),
    must_not: task.must_not,
    suggested_commands: commandsIn([description, ...criteria].join('\n')),
  };
}

/**
 * Restores the behaviour of a bead that intent exported. The title, description and criteria come from the
 * task and not from the stored copy, since they may have been edited in the other tool.
 */
function exported(task: Task, { behavior }: Carried): Behavior {
  return { ...behavior, name: task.title, description: task.details[0], done_when: task.criteria };
}

const isEmpty = (value: unknown) => value === undefined || (Array.isArray(value) && value.length === 0);
const compact = <T extends object>(fields: T) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as T;

function settings(plan: Plan, carried: Spec | undefined, acceptCommands: boolean): Omit<Spec, 'behaviors'> {
  const codebase = {
    language: carried?.codebase.language ?? 'unknown',
    framework: carried?.codebase.framework ?? 'unknown',
  };
  if (carried && acceptCommands) return { ...carried, codebase };
  const isSaid = ({ topic, text }: Note) => topic !== '' && text !== '';
  const must_not = carried?.must_not ?? unique(plan.must_not.filter(Boolean));
  const notes = carried?.notes ?? plan.notes.filter(isSaid);
  return {
    goal: carried?.goal ?? plan.goal,
    profile: carried?.profile ?? 'cli',
    must_not,
    edge_cases: (carried ?? plan).edge_cases.map(asProse),
    notes,
    references: carried?.references ?? plan.references.filter(isSaid),
    documents: carried?.documents ?? plan.documents,
    imported: { must_not, topics: unique(notes.map(({ topic }) => topic)) },
    codebase,
  };
}

/** Gives each task a unique key. A bead that intent exported keeps the key that it had. */
function keysOf(tasks: Iterable<Task>): Map<Task, string> {
  const keys = new Map<Task, string>();
  const taken = new Set<string>();
  for (const task of tasks) {
    const wanted = task.carried?.behavior.key ?? task.id;
    const key = taken.has(wanted) ? `${wanted}~${task.id}` : wanted;
    taken.add(key);
    keys.set(task, key);
  }
  return keys;
}

function contentOf(task: Task, family: TaskTree, accept: boolean): { content: Behavior; commands: string[] } {
  if (task.content) return { content: task.content, commands: [] };
  if (task.carried) {
    const own = exported(task, task.carried);
    return { content: accept ? own : withoutCommands(own), commands: actionsOf(own) };
  }
  const name = oneLine(task.title, MAX_TITLE) || task.id;
  const own = { name, ...describe(task, family.ancestors(task), family) };
  return { content: accept ? withCommandChecks(own) : own, commands: checkCommands(own) };
}

/** The spec for an imported plan. Commands from the plan become runnable only if `acceptCommands` is set. */
export function planToSpec(plan: Plan, format: string, acceptCommands = false): ConvertedPlan {
  assertFewEnough(plan.tasks.length);
  const warnings = new Set(plan.warnings);
  const warn = (warning: string) => void warnings.add(warning);
  const family = new TaskTree(withUniqueIds(plan.tasks, warn));
  skipAbandoned(family, warn);
  const links = linkTasks(family, warn);
  const keys = keysOf(links.keys());
  const carriedSpec = plan.tasks.find((task) => task.carried?.spec)?.carried?.spec;
  const found = carriedSpec ? settingCommands(carriedSpec) : [];
  const behaviors = [...links].map(([task, targets]): Behavior => {
    const { carried, state, priority } = task;
    const labels = unique([...task.labels, ...(task.optional ? ['optional'] : [])]);
    const { content, commands } = contentOf(task, family, acceptCommands);
    found.push(...commands);
    const source = compact({ format, id: carried?.id ?? task.id, state, labels });
    const requires = [...targets].flatMap((target) => keys.get(target) ?? []);
    const above = family.ancestors(task).find((ancestor) => keys.has(ancestor));
    const parent = above && keys.get(above);
    return compact({ ...content, key: keys.get(task), parent, requires, priority, source });
  });
  const groups = family.tasks.filter(family.isGroup).map(({ id, title }) => `${id} ${oneLine(title, 80)}`);
  const spec = { ...settings(plan, carriedSpec, acceptCommands), behaviors };
  return { spec, groups, commands: unique(found), warnings: [...warnings] };
}
