import { IntentError } from '../../../domain/errors.js';
import { filesIn } from '../../../domain/import/mentions.js';
import { newPlan, newTask, type Plan, type Task } from '../../../domain/import/plan.js';
import { isJsonObject } from '../../../domain/json.js';
import { oneLine } from '../../../domain/text.js';
import { criteriaText, taskMasterPriority } from '../../export/carry.js';
import { splitCriteria } from '../criteria.js';
import { asText, carriedBy, field, hasAny, items, priorityOf, stateOf, text } from '../json-fields.js';
import type { Importer } from '../plan-file.js';

const MAX_DEPTH = 16;

/** Each tag and its contents. The legacy shape is one tag without a wrapper. */
function tagsOf(json: unknown): [string, unknown][] {
  if (Array.isArray(field(json, 'tasks'))) return [['master', json]];
  // Files that people or agents write may gather the tags under `tags`.
  return [json, field(json, 'tags')]
    .flatMap((holder) => Object.entries(isJsonObject(holder) ? holder : {}))
    .filter(([, tag]) => Array.isArray(field(tag, 'tasks')));
}

function readTask(raw: unknown, id: string, plan: Plan): Task {
  const description = asText(field(raw, 'description'));
  const details = text(raw, 'details');
  const strategy = asText(field(raw, 'testStrategy'));
  const carried = carriedBy(id, raw, plan.warnings);
  const { done_when = [], priority } = carried?.behavior ?? {};
  const status = text(raw, 'status').toLowerCase();
  const title = carried ? asText(field(raw, 'title')) : text(raw, 'title');
  const isUnchanged = priority !== undefined && taskMasterPriority(priority) === text(raw, 'priority');
  return newTask(id, title || oneLine(description) || `Task ${id}`, {
    details: [description, details],
    criteria:
      carried && criteriaText(done_when) === strategy
        ? done_when
        : splitCriteria(strategy, `Task ${id}`, plan.warnings),
    files: filesIn(`${title}\n${description}\n${details}`),
    state: stateOf(id, status, plan.warnings),
    labels: ['blocked', 'review', 'deferred', 'cancelled'].includes(status) ? [status] : [],
    priority: isUnchanged ? priority : priorityOf(raw),
    carried,
  });
}

/**
 * Reads tasks and their subtasks. `tag` is the prefix for their ids, and is empty for the master tag. A
 * task's parent is taken from the nesting, as `parentId` cannot be trusted.
 */
function readTasks(list: unknown[], tag: string, plan: Plan, parents: Task[] = []): void {
  if (parents.length > MAX_DEPTH)
    throw new IntentError('too_large', `Subtasks nest over ${MAX_DEPTH} deep.`, 'Flatten them.');
  const [parent] = parents;
  const prefix = parent ? `${parent.id}.` : tag;
  const idOf = (own: string) => (parent && (tag + own).startsWith(prefix) ? tag + own : prefix + own);
  const siblings = new Set(list.map((raw) => idOf(text(raw, 'id'))));
  const seen = new Set<string>();
  list.forEach((raw, index) => {
    if (!isJsonObject(raw)) {
      plan.leftovers.push({
        where: `task ${prefix}${index + 1}`,
        text: oneLine(asText(raw), 120),
        reason: 'not an object',
      });
      return;
    }
    let id = idOf(text(raw, 'id') || String(index + 1));
    if (seen.has(id)) {
      plan.warnings.push(
        `Several tasks have the id ${id}. They are renumbered, and a dependency on that id is ambiguous: it is read as the first.`,
      );
      id = siblings.has(prefix + (index + 1)) ? `${id}~${index + 1}` : prefix + (index + 1);
    }
    seen.add(id);
    const task = readTask(raw, id, plan);
    task.parent = parent?.id;
    task.priority ??= parent?.priority;
    task.requires = items(raw, 'dependencies').map((reference) => {
      const name = asText(reference).trim();
      const sibling = prefix + name;
      return !name.includes('.') && siblings.has(sibling) && sibling !== id ? sibling : tag + name;
    });
    plan.tasks.push(task);
    readTasks(items(raw, 'subtasks'), tag, plan, [task, ...parents]);
  });
}

const PLAIN_FIELDS = /^(?:id|title|description|details|status|priority|subtasks)$/i;

/**
 * Tells Task Master's tasks from those of a to-do program, which also have ids, titles and statuses, but have
 * fields such as a due date besides.
 */
function isTaskMasters(task: unknown): boolean {
  if (hasAny(task, 'testStrategy', 'dependencies')) return true;
  const isPlain = isJsonObject(task) && Object.keys(task).every((key) => PLAIN_FIELDS.test(key));
  return (
    isPlain &&
    (hasAny(task, 'details', 'subtasks') || /^(?:pending|in-progress|done)$/i.test(text(task, 'status')))
  );
}

export const taskmaster: Importer = {
  format: 'taskmaster',
  detects({ json }) {
    const tasks = tagsOf(json.value).flatMap(([, tag]) => items(tag, 'tasks'));
    return tasks.some((task) => hasAny(task, 'id') && hasAny(task, 'title') && isTaskMasters(task));
  },
  read({ json }) {
    const tags = tagsOf(json.value);
    const metadata = field(tags[0]?.[1], 'metadata', 'meta');
    const about = text(metadata, 'projectName', 'description');
    const plan = newPlan(/^Tasks for \S+ context$/.test(about) ? '' : about);
    for (const [name, tag] of tags) readTasks(items(tag, 'tasks'), name === 'master' ? '' : `${name}:`, plan);
    if (tags.length > 1)
      plan.warnings.push(`All ${tags.length} tags are imported. Outside master, an id starts with its tag.`);
    return plan;
  },
};
