import { IntentError } from '../../../domain/errors.js';
import { filesIn } from '../../../domain/import/mentions.js';
import { newPlan, newTask, type Plan, type Task } from '../../../domain/import/plan.js';
import { anyOf, caseless } from '../../../domain/patterns.js';
import { oneLine } from '../../../domain/text.js';
import { beadsPriority, criteriaText } from '../../export/carry.js';
import { findCriteria, splitCriteria } from '../criteria.js';
import { asText, carriedBy, field, hasAny, items, priorityOf, stateOf, text } from '../json-fields.js';
import type { Importer, PlanFile } from '../plan-file.js';

const REASON_TO_DROP = anyOf(
  /dup(?:licate|e)?|won'?t ?(?:fix|do)|not (?:planned|needed)|obsolete|cancell?ed/,
  /superseded|skipped/,
);
const DROPPED = caseless`^${REASON_TO_DROP}\b`;

/** Each line's value, undefined where it is not JSON. `bd list --json` gives the same issues as one array. */
function* records({ json, text: all }: PlanFile): Generator<[line: number, issue: unknown]> {
  if (Array.isArray(json.value))
    return yield* json.value.map((issue, index): [number, unknown] => [index + 1, issue]);
  for (const [index, line] of all.split('\n').entries()) {
    if (line.trim() === '') continue;
    try {
      yield [index + 1, JSON.parse(line)];
    } catch {
      yield [index + 1, undefined];
    }
  }
}

/**
 * Reads an issue's dependencies. Only `blocks` orders the work. `parent-child` is stored on the child and
 * names its parent. Other types are kept as details.
 */
function link(task: Task, issue: unknown): void {
  for (const dependency of items(issue, 'dependencies')) {
    const target = asText(dependency) || text(dependency, 'depends_on_id', 'id');
    const type = text(dependency, 'type', 'dependency_type').toLowerCase() || 'blocks';
    if (type === 'blocks') task.requires.push(target);
    else if (type === 'parent-child' && task.parent === undefined) task.parent = target;
    else task.details.push(`${type}: ${target}`);
  }
}

function readIssue(issue: unknown, id: string, plan: Plan): Task {
  const title = asText(field(issue, 'title'));
  const description = asText(field(issue, 'description'));
  const acceptance = asText(field(issue, 'acceptance_criteria'));
  const design = text(issue, 'design');
  const notes = text(issue, 'notes');
  const reason = text(issue, 'close_reason');
  const type = text(issue, 'issue_type');
  const carried = carriedBy(id, issue, plan.warnings);
  const { done_when = [], priority } = carried?.behavior ?? {};
  const state = stateOf(id, text(issue, 'status'), plan.warnings);
  const criteria = () => [
    ...splitCriteria(acceptance, `Issue ${id}`, plan.warnings),
    ...findCriteria(`${description}\n\n${design}`, `Issue ${id}`),
  ];
  const task = newTask(id, title || id, {
    details: [description, design ?? '', notes ?? '', reason ? `Closed: ${reason}` : ''],
    criteria: carried && criteriaText(done_when) === acceptance ? done_when : criteria(),
    files: filesIn(`${title}\n${description}\n${design}`),
    state: state === 'done' && DROPPED.test(reason ?? '') ? 'skipped' : state,
    labels: [...(type && type !== 'task' ? [type] : []), ...items(issue, 'labels').map(asText)],
    priority:
      priority !== undefined && beadsPriority(priority) === priorityOf(issue) ? priority : priorityOf(issue),
    group: type?.toLowerCase() === 'epic',
    carried,
  });
  link(task, issue);
  return task;
}

function whyNotWork(issue: unknown): string | undefined {
  const status = text(issue, 'status').toLowerCase();
  if (!['', 'issue'].includes(text(issue, '_type')) || !text(issue, 'id')) return 'not an issue';
  if (status === 'tombstone') return 'deleted';
  return status === 'pinned' || field(issue, 'is_template') === true || field(issue, 'pinned') === true
    ? 'a marker or template, not work'
    : undefined;
}

/**
 * Makes `ID.1` a child of the epic `ID`. `bd` numbers children that way, and a file may have such ids without
 * the parent links.
 */
function adoptByNumber(tasks: readonly Task[]): void {
  const epics = new Set(tasks.filter(({ group }) => group).map(({ id }) => id));
  for (const task of tasks) {
    const stem = /^(.+)\.\d+$/.exec(task.id)?.[1];
    if (stem !== undefined && epics.has(stem)) task.parent ??= stem;
  }
}

/** The epics that hold no task, even through other epics. */
function emptyEpics(tasks: readonly Task[]): Map<string, Task> {
  const empty = new Map(tasks.filter(({ group }) => group).map((epic) => [epic.id, epic]));
  const filled = tasks.filter(({ group }) => !group);
  for (const { parent = '' } of filled) {
    const epic = empty.get(parent);
    if (!epic) continue;
    empty.delete(parent);
    filled.push(epic);
  }
  return empty;
}

/**
 * Drops the epics that hold no task, since an epic is a heading and not work. A task that required a dropped
 * epic takes over that epic's requirements.
 */
function dropEmptyEpics(plan: Plan, places: ReadonlyMap<Task, string>): void {
  const empty = emptyEpics(plan.tasks);
  const kept = plan.tasks.filter((task) => !(task.group && empty.has(task.id)));
  // If the file holds nothing but epics, they are taken as the tasks.
  if (kept.length === 0) return;
  for (const task of kept) {
    const requires = new Set(task.requires);
    for (const id of requires) for (const further of empty.get(id)?.requires ?? []) requires.add(further);
    task.requires = [...requires].filter((id) => !empty.has(id));
  }
  for (const epic of empty.values()) {
    const reason = 'an epic with no tasks: link them to it, or change its type to task';
    plan.leftovers.push({
      where: places.get(epic) ?? '',
      text: oneLine(`${epic.id} ${epic.title}`, 120),
      reason,
    });
  }
  plan.tasks = kept;
}

export const beads: Importer = {
  format: 'beads',
  detects(file) {
    if (!file.isJson) return false;
    for (const [line, issue] of records(file)) {
      const isOurs =
        hasAny(issue, 'issue_type') || /^(?:open|in_progress|closed)$/i.test(text(issue, 'status'));
      if (typeof field(issue, 'id') === 'string' && hasAny(issue, 'title') && isOurs) return true;
      if (line > 100) break;
    }
    return false;
  },
  read(file) {
    const plan = newPlan('');
    const places = new Map<Task, string>();
    for (const [line, issue] of records(file)) {
      if (issue === undefined) {
        throw new IntentError(
          'bad_plan',
          `${file.path}:${line}: this line is not JSON.`,
          'Correct it, or export the issues again.',
        );
      }
      const reason = whyNotWork(issue);
      const label = oneLine(`${text(issue, 'id')} ${text(issue, 'title', '_type')}`, 120);
      const where = `${file.name}:${line}`;
      if (reason) plan.leftovers.push({ where, text: label, reason });
      else places.set(readIssue(issue, text(issue, 'id'), plan), where);
    }
    plan.tasks = [...places.keys()];
    adoptByNumber(plan.tasks);
    dropEmptyEpics(plan, places);
    return plan;
  },
};
