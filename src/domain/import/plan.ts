import * as v from 'valibot';
import { MAX_BEHAVIORS } from '../beads/generate.js';
import { IntentError } from '../errors.js';
import { Name } from '../shapes/common.js';
import { Behavior, type Note, type Reference, type Source, Spec } from '../shapes/spec.js';

export const MAX_PLAN_BYTES = 32 * 1024 * 1024;

/** What `intent export` stores in a task's metadata, for the fields that the other tool has no place for. */
export const Carried = v.object({
  id: Name,
  behavior: Behavior,
  /** The spec's settings. Only one task of the file carries them. */
  spec: v.optional(Spec),
  session: v.optional(Name),
});
export type Carried = v.InferOutput<typeof Carried>;

/** A task of another tool, as every importer gives it. */
export interface Task {
  id: string;
  title: string;
  /** Paragraphs. Empty ones are left out. */
  details: string[];
  criteria: string[];
  /** Ids of tasks that the plan names as coming first. */
  requires: string[];
  labels: string[];
  state?: Source['state'];
  why?: string | undefined;
  /** Paths that its text names. */
  files?: string[];
  edge_cases?: string[];
  must_not?: string[];
  priority?: number | undefined;
  parent?: string | undefined;
  /** It only holds its children, and gets no bead. */
  group?: boolean;
  /** The earlier stages that its stage waits for. Left out, it waits for the stage just before. */
  follows?: number[];
  /** True if no task waits for it unless the plan states that dependency. */
  optional?: boolean;
  /** Its stage, which comes from its position in the plan. A task waits for the tasks of the stage before. */
  stage?: number | undefined;
  carried?: Carried | undefined;
  /** The complete behaviour, for a task that an agent wrote. */
  content?: Behavior;
}

/** Something that looks like a task and did not become one. */
export interface Leftover {
  where: string;
  text: string;
  reason: string;
}

export interface Plan {
  goal: string;
  /** A name for the session, where the file has a better one than its path. */
  name?: string | undefined;
  tasks: Task[];
  /** Background for every task. */
  notes: Note[];
  /** Passages that concern only some of the tasks. */
  references: Reference[];
  /** The paths of the plan's own file and of the documents beside it. */
  documents: string[];
  must_not: string[];
  /** The commands of a section on verification. */
  guards: string[];
  edge_cases: string[];
  leftovers: Leftover[];
  warnings: string[];
}

export function assertFewEnough(tasks: number): void {
  if (tasks <= MAX_BEHAVIORS) return;
  throw new IntentError(
    'too_large',
    `The plan has over ${MAX_BEHAVIORS} tasks.`,
    'Split it into smaller plans.',
  );
}

export function newTask(id: string, title: string, more: Partial<Task> = {}): Task {
  return { id, title, details: [], criteria: [], requires: [], labels: [], ...more };
}

export function newPlan(goal: string, more: Partial<Plan> = {}): Plan {
  return {
    goal,
    tasks: [],
    notes: [],
    references: [],
    documents: [],
    must_not: [],
    guards: [],
    edge_cases: [],
    leftovers: [],
    warnings: [],
    ...more,
  };
}
