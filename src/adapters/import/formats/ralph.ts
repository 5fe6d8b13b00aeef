import { filesIn } from '../../../domain/import/mentions.js';
import { newPlan, newTask, type Plan, type Task } from '../../../domain/import/plan.js';
import { isJsonObject } from '../../../domain/json.js';
import { oneLine, unique } from '../../../domain/text.js';
import { splitCriteria } from '../criteria.js';
import { asText, field, hasAny, items, priorityOf, stateOf, text } from '../json-fields.js';
import type { Importer } from '../plan-file.js';

const CRITERIA = ['acceptanceCriteria', 'acceptance', 'steps'];
const NON_GOAL = /^(?:do not|don't|never|must not|non-goal|out of scope)\b/i;

const storiesOf = (json: unknown): unknown[] =>
  Array.isArray(json) ? json : items(json, 'userStories', 'stories');
const isTrue = (story: unknown, ...names: string[]) =>
  String(field(story, ...names)).toLowerCase() === 'true';

function criteriaOf(story: unknown, id: string, plan: Plan): string[] {
  const given = field(story, ...CRITERIA);
  if (typeof given === 'string') return splitCriteria(given, `Story ${id}`, plan.warnings);
  return items(story, ...CRITERIA).map(
    (each) => asText(each) || text(each, 'description', 'text') || JSON.stringify(each),
  );
}

function readStory(story: unknown, id: string, plan: Plan): Task {
  const description = text(story, 'description');
  const notes = text(story, 'notes');
  const criteria = criteriaOf(story, id, plan);
  const status =
    stateOf(id, text(story, 'status'), plan.warnings) ?? (isTrue(story, 'started') ? 'started' : undefined);
  return newTask(id, text(story, 'title') || description || `Story ${id}`, {
    details: [description, notes && `Notes: ${notes}`],
    criteria: criteria.filter((each) => !NON_GOAL.test(each)),
    must_not: criteria.filter((each) => NON_GOAL.test(each)),
    files: filesIn([text(story, 'title'), description, ...criteria].join('\n')),
    state: isTrue(story, 'passes', 'complete', 'completed') ? 'done' : status,
    requires: items(story, 'dependsOn', 'dependencies').map(asText),
    labels: items(story, 'category').map(asText),
    priority: priorityOf(story),
  });
}

/**
 * Moves criteria that most stories repeat, such as "Typecheck passes", into the plan's notes. They say
 * nothing about any one story.
 */
function moveSharedGates(plan: Plan): void {
  const uses = new Map<string, number>();
  for (const criterion of plan.tasks.flatMap((task) => unique(task.criteria)))
    uses.set(criterion, (uses.get(criterion) ?? 0) + 1);
  const isShared = (criterion: string) =>
    (uses.get(criterion) ?? 0) > Math.max(1, plan.tasks.length / 2) &&
    /type.?check|tests?\b|lint|build|tsc/i.test(criterion);
  for (const text of [...uses.keys()].filter(isShared))
    plan.notes.push({ topic: 'Every story must meet', text });
  for (const task of plan.tasks) task.criteria = task.criteria.filter((criterion) => !isShared(criterion));
}

export const ralph: Importer = {
  format: 'ralph',
  detects({ json: { value } }) {
    const isStory = (story: unknown) =>
      hasAny(story, 'title', 'description') &&
      (hasAny(story, 'passes') ||
        (hasAny(story, ...CRITERIA) &&
          (!Array.isArray(value) || hasAny(story, 'status', 'complete', 'acceptanceCriteria'))));
    return storiesOf(value).some(isStory);
  },
  read({ json: { value } }) {
    const name = text(value, 'branchName').split('/').at(-1);
    const plan = newPlan(text(value, 'description') || text(value, 'project'), { name: name || undefined });
    storiesOf(value).forEach((story, index) => {
      if (isJsonObject(story))
        plan.tasks.push(readStory(story, text(story, 'id') || String(index + 1), plan));
      else
        plan.leftovers.push({
          where: `story ${index + 1}`,
          text: oneLine(asText(story), 120),
          reason: 'not an object',
        });
    });
    moveSharedGates(plan);
    return plan;
  },
};
