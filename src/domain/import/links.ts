import { IntentError } from '../errors.js';
import { unique } from '../text.js';
import type { Task } from './plan.js';

const MAX_DEPTH = 32;
const MAX_LINKS = 200_000;

type Warn = (warning: string) => void;

/** Tasks by id, with their parents and children. */
export class TaskTree {
  readonly byId: Map<string, Task>;
  private readonly offspring = new Map<Task, Task[]>();

  constructor(readonly tasks: Task[]) {
    this.byId = new Map(tasks.map((task) => [task.id, task]));
    for (const task of tasks) {
      const [parent] = this.ancestors(task);
      if (parent) (this.offspring.get(parent) ?? this.offspring.set(parent, []).get(parent))?.push(task);
    }
  }

  children = (task: Task): Task[] => this.offspring.get(task) ?? [];

  /** True for a task that only holds other tasks. An empty group counts as an ordinary task. */
  isGroup = (task: Task): boolean => task.group === true && this.children(task).length > 0;

  /** Nearest first. */
  ancestors(task: Task): Task[] {
    const found: Task[] = [];
    for (let at = this.byId.get(task.parent ?? ''); at; at = this.byId.get(at.parent ?? '')) {
      found.push(at);
      if (found.length <= MAX_DEPTH) continue;
      const message = `Task ${task.id} is its own ancestor, or nests over ${MAX_DEPTH} deep.`;
      throw new IntentError('bad_plan', message, 'Correct its parent in the plan.');
    }
    return found;
  }

  /**
   * The tasks that become beads for this one: the task itself or, for a group, its members that are not
   * optional.
   */
  members(task: Task): Task[] {
    if (!this.isGroup(task)) return [task];
    return this.children(task).flatMap((child) => (child.optional ? [] : this.members(child)));
  }
}

/**
 * True for a task that nothing should wait for, since a skipped bead would block its dependents for ever. A
 * plan that intent exported keeps its links as they were.
 */
const isDropped = (task: Task) => task.state === 'skipped' && !task.carried;

/**
 * The tasks that a task waits for because it or an ancestor names them, or because of how the tasks are
 * nested.
 */
function namedLinks(task: Task, family: TaskTree, warn: Warn): Task[] {
  const ancestors = family.ancestors(task);
  const named = [task, ...ancestors].flatMap((owner) =>
    owner.requires.flatMap((id) => {
      const target = family.byId.get(id);
      if (!target)
        warn(`${owner.id} depends on ${id}, which is not a task of the plan. That link is left out.`);
      else if (isDropped(target) && !owner.state)
        warn(`${owner.id} no longer waits for ${id}, which is skipped.`);
      return target && !(owner !== task && family.ancestors(target).includes(owner))
        ? family.members(target)
        : [];
    }),
  );
  const parts = family.children(task).filter((child) => !child.optional && !child.requires.includes(task.id));
  const whole = task.optional ? ancestors.filter((ancestor) => !family.isGroup(ancestor)).slice(0, 1) : [];
  return unique([...named, ...parts.flatMap((child) => family.members(child)), ...whole]).filter(
    (target) => target !== task && !isDropped(target),
  );
}

/** Drops each link that closes a cycle, and numbers the tasks so that every link points to a lower number. */
function rank(links: Map<Task, Set<Task>>, warn: Warn): Map<Task, number> {
  const ranks = new Map<Task, number>();
  const entered = new Set<Task>();
  const enter = (task: Task) => {
    entered.add(task);
    const required = links.get(task) ?? new Set<Task>();
    return { task, rest: required.values() };
  };
  for (const start of links.keys()) {
    const path = entered.has(start) ? [] : [enter(start)];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { value: target } = top.rest.next();
      if (!target) {
        ranks.set(top.task, ranks.size);
        path.pop();
      } else if (!entered.has(target)) path.push(enter(target));
      else if (!ranks.has(target)) {
        links.get(top.task)?.delete(target);
        warn(`${top.task.id} depends on ${target.id}, which closes a cycle. That link is left out.`);
      }
    }
  }
  return ranks;
}

/** The tasks of each stage, earliest first. */
function stagesOf(tasks: readonly Task[]): [stage: number, tasks: Task[]][] {
  const stages = new Map<number, Task[]>();
  for (const task of tasks) {
    if (task.stage === undefined) continue;
    const members = stages.get(task.stage) ?? [];
    members.push(task);
    stages.set(task.stage, members);
  }
  return [...stages].sort(([a], [b]) => a - b);
}

/**
 * The tasks that the next stage has to wait for. If this stage is finished it blocks nothing, so the open
 * tasks of the stages `before` it are included.
 */
function endOf(members: readonly Task[], before: Task[]): Task[] {
  const isOpen = ({ state }: Task) => state !== 'done';
  const needed = members.filter((task) => !task.optional && task.state !== 'skipped');
  if (needed.length === 0) return before;
  return needed.some(isOpen) ? needed : [...before.filter(isOpen), ...needed];
}

/** Each task that has a place in the plan's order, with the tasks that come just before it. */
function* positionalLinks(tasks: readonly Task[]): Generator<[task: Task, before: Task[]]> {
  const ends = new Map<number, Task[]>();
  let latest: Task[] = [];
  for (const [stage, members] of stagesOf(tasks)) {
    const follows = members[0]?.follows;
    const before = follows ? unique(follows.flatMap((earlier) => ends.get(earlier) ?? [])) : latest;
    for (const task of members) yield [task, before];
    latest = endOf(members, before);
    ends.set(stage, latest);
  }
}

/**
 * The tasks that each task waits for. A link that only follows from a task's position in the plan is left out
 * if it conflicts with the dependencies that the plan states.
 */
export function linkTasks(family: TaskTree, warn: Warn): Map<Task, Set<Task>> {
  let budget = MAX_LINKS;
  const spend = (targets: Task[]) => {
    budget -= targets.length;
    if (budget >= 0) return targets;
    throw new IntentError(
      'too_large',
      `The plan has over ${MAX_LINKS} dependencies.`,
      'Split it into smaller plans.',
    );
  };
  const tasks = family.tasks.filter((task) => !family.isGroup(task));
  const links = new Map(tasks.map((task) => [task, new Set(spend(namedLinks(task, family, warn)))]));
  const ranks = rank(links, warn);
  for (const [task, before] of positionalLinks(tasks)) {
    for (const target of spend(before)) {
      if ((ranks.get(target) ?? 0) < (ranks.get(task) ?? 0)) links.get(task)?.add(target);
    }
  }
  return links;
}
