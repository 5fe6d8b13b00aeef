import { newPlan, newTask, type Plan, type Task } from '../../../domain/import/plan.js';
import { anyOf, caseless } from '../../../domain/patterns.js';
import { unique } from '../../../domain/text.js';
import { boxesIn, labelled, lineage, plain, titleOf, unusedBoxes } from '../markdown/blocks.js';
import { type LocatedTask, numberedTasks, type ReadId } from '../markdown/numbered.js';
import type { Importer } from '../plan-file.js';
import { addOrder } from './speckit-order.js';
import { type FeatureSpec, plainId, readFeatureSpec, type Story, storyIn } from './speckit-spec.js';

const TAGS = /\[(P|US[ -]?\d[^\]]{0,30})\](?!\()/gi;
const INDEPENDENT_TEST_WORDS = anyOf(
  /independent test(?: criteria)?|独立测试(?:标准)?|獨立測試(?:標準)?|独立テスト|독립 ?테스트/,
  /prueba independiente|teste independente|test indépendant|unabhängiger test/,
);
const INDEPENDENT_TEST = caseless`^${INDEPENDENT_TEST_WORDS}$`;

const taskId: ReadId = ({ text }) => {
  const [all, tags = '', id] =
    /^((?:\[[\w-]{1,6}\] ?){0,3})\[?(T-?\d{1,5}[a-z]?(?:\.\d{1,3})?|TXXX)\b\]?[:.]?\s*(?:[–—-] )?/i.exec(
      plain(text),
    ) ?? [];
  return all && id ? { id: id.toUpperCase(), rest: tags + plain(text).slice(all.length) } : undefined;
};

/** Moves `[P]`, `[US1]` and the phase out of the title, into labels. */
function label({ task, section }: LocatedTask): void {
  const tags = [...task.title.matchAll(TAGS)].map(([, tag = '']) => tag);
  const headings = lineage(section).filter(({ level, title }) => level > 1 && !taskId({ text: title }));
  const tagged = tags.flatMap((tag) => tag.match(/\d+/g) ?? []).map((number) => `US${Number(number)}`);
  const stories =
    tagged.length > 0
      ? tagged
      : headings.flatMap(({ title }) => storyIn(title.replace(/^\D*[\d.]+:/, '')) ?? []);
  const phase = headings.slice(-1).map(({ title }) => plain(title));
  task.labels = unique([...(tags.some((tag) => /^P$/i.test(tag)) ? ['parallel'] : []), ...stories, ...phase]);
  task.title = task.title.replace(TAGS, '').trim();
}

/** Makes each phase's "Independent Test" a criterion of the phase's last task. */
function addPhaseTests(found: LocatedTask[]): void {
  const lastOf = new Map(
    found.flatMap(({ task, section }) => lineage(section).map((each) => [each, task] as const)),
  );
  for (const [{ blocks }, task] of lastOf) {
    task.criteria.push(...blocks.flatMap(({ text }) => labelled(text, INDEPENDENT_TEST) || []));
  }
}

/** `FR-01~06` is a range, and `FR-04/05` is both. */
function citedIn(text: string): string[] {
  return [...text.matchAll(/\b(N?FR|SC)-?(\d{1,4})((?:[~–/-](?:[A-Z]{2,3}-?)?\d{1,4})*)/g)].flatMap(
    ([, kind, first, rest = '']) => {
      const numbers = [Number(first)];
      for (const [, joint, digits] of rest.matchAll(/([~–/-])[A-Z-]*(\d+)/g)) {
        const from = joint === '/' ? Number(digits) : (numbers.at(-1) ?? 0) + 1;
        for (let number = from; number <= Math.min(Number(digits), from + 200); number++)
          numbers.push(number);
      }
      return numbers.map((number) => plainId(`${kind}-${number}`));
    },
  );
}

const storyText = ({ title, text, scenarios }: Story) =>
  [title, text, ...scenarios.map((each) => `- ${each}`)].filter(Boolean).join('\n');

/** A story's scenarios are context for its tasks, and the criteria of the last one, which completes it. */
function addSpec(plan: Plan, spec: FeatureSpec): void {
  const uncited = new Map(spec.requirements);
  for (const task of plan.tasks) {
    for (const id of citedIn([task.title, ...task.details].join('\n'))) {
      const requirement = spec.requirements.get(id);
      if (requirement) task.criteria.push(requirement);
      uncited.delete(id);
    }
  }
  for (const story of spec.stories) {
    const own = plan.tasks.filter(({ labels }) => labels.includes(story.id));
    for (const task of own) {
      task.why ??= `${story.id}: ${story.title}`;
      task.details.push(`Story ${story.id}: ${storyText(story)}`);
    }
    own.at(-1)?.criteria.push(...story.scenarios);
    if (own.length === 0) plan.references.push({ topic: `Story ${story.id}`, text: storyText(story) });
  }
  for (const text of spec.scenarios) plan.references.push({ topic: 'Scenario', text });
  for (const text of uncited.values()) plan.references.push({ topic: 'Requirement', text });
}

/**
 * The tasks for a spec with no task list: one per story, or with no stories, one per scenario and
 * requirement.
 */
function tasksFromSpec({ stories, scenarios, requirements }: FeatureSpec): Task[] {
  if (stories.length > 0) {
    return stories.map(({ id, title, text, scenarios, priority }) =>
      newTask(id, title, { details: [text], criteria: scenarios, priority }),
    );
  }
  const entries = [...scenarios.map((text, index) => [`S${index + 1}`, text] as const), ...requirements];
  return entries.map(([id, text]) => newTask(id, text, { criteria: [text] }));
}

export const speckit: Importer = {
  format: 'speckit',
  detects({ outline }) {
    const tasks = numberedTasks(outline, taskId).length;
    if (tasks > 0) return tasks > 1 || boxesIn(outline).length < 4 || /^tasks/i.test(titleOf(outline));
    const { stories, requirements } = readFeatureSpec(outline);
    return (
      /^feature specification/i.test(titleOf(outline)) ||
      (stories.length > 0 &&
        (requirements.size > 0 ||
          stories.some(({ priority, scenarios }) => priority && scenarios.length > 0)))
    );
  },
  read(file) {
    const found = numberedTasks(file.outline, taskId);
    const spec = readFeatureSpec((found.length > 0 ? file.beside('spec.md') : file)?.outline ?? []);
    const plan = newPlan(spec.goal || titleOf(file.outline).replace(/^tasks\b[:\s]*/i, ''), {
      edge_cases: spec.edge_cases,
    });
    found.forEach(label);
    addPhaseTests(found);
    addOrder(found, file.outline);
    plan.tasks = found.length > 0 ? found.map(({ task }) => task) : tasksFromSpec(spec);
    if (found.length > 0) addSpec(plan, spec);
    else if (spec.stories.length > 0) addSpec(plan, { ...spec, stories: [] });
    plan.leftovers = unusedBoxes(
      file,
      found.map(({ block }) => block),
    );
    return plan;
  },
};
