import { filesIn } from '../../../domain/import/mentions.js';
import { newPlan, newTask, type Plan, type Task } from '../../../domain/import/plan.js';
import { startsWithVerb } from '../../../domain/import/verbs.js';
import { digest, oneLine, slug, tally } from '../../../domain/text.js';
import { findCriteria } from '../criteria.js';
import { flatten, isBox, lineage, plain, titleOf } from '../markdown/blocks.js';
import type { Section } from '../markdown/outline.js';
import { Page, type Passage } from '../markdown/page.js';
import { headingText, roleOf } from '../markdown/roles.js';
import { isLabelledStep, readStepHeading } from '../markdown/step-labels.js';
import { stateOf, stateOfRow, withoutMarks } from '../markdown/step-states.js';
import { findSteps, type Steps } from '../markdown/steps.js';
import { addSurroundings, guardsIn } from '../markdown/surroundings.js';
import { listsTasks, type TaskRow, type TaskTable, taskTablesIn } from '../markdown/tables.js';
import { isChecklist, isOneTask } from '../markdown/task-boxes.js';
import type { Importer, PlanFile } from '../plan-file.js';

const MAX_TITLE = 120;

/** The steps of a page as tasks, and the passages that they hold. */
interface Cut {
  tasks: Task[];
  taken: Set<Passage>;
}

function taskFrom(title: string, text: string, passages: readonly Passage[], source: string): Task {
  const worded = flatten(passages.map(({ block }) => block)).filter(({ kind }) => kind !== 'code');
  return newTask(slug(title) || digest(title), title, {
    details: [text],
    criteria: findCriteria(text, source, { boxes: false }),
    files: filesIn([title, ...worded.map((block) => block.text)].join('\n')),
  });
}

function putUnder(parent: Task, task: Task): void {
  parent.group = true;
  task.parent = parent.id;
  task.labels = [...parent.labels, parent.title];
  task.id = `${parent.id}/${task.id}`;
  task.state ??= parent.state;
}

/** The task of a heading and its sections, less the passages that are tasks themselves. */
function fromHeading(page: Page, heading: Section, sections: readonly Section[], rows: Set<Passage>): Task {
  const passagesOf = (section: Section) => page.passagesOf(section).filter((passage) => !rows.has(passage));
  const opening =
    rows.size > 0
      ? passagesOf(heading)
          .map(({ text }) => text)
          .join('\n')
      : page.textOf(heading);
  const parts = sections.slice(1).flatMap((section) => [`### ${section.title}`, page.textOf(section)]);
  const text = [opening, ...parts].filter(Boolean).join('\n\n');
  const title =
    withoutMarks(readStepHeading(heading.title.replaceAll('~~', '')).rest) || plain(heading.title);
  const passages = sections.flatMap(passagesOf);
  const task = taskFrom(title, text, passages, page.file.path);
  task.state = stateOf(heading.title, passages);
  return task;
}

/** The tables that divide a step into tasks. A step that gives an order is a task itself, whatever it holds. */
function tablesOfParts(page: Page, heading: Section): TaskTable[] {
  if (startsWithVerb(readStepHeading(heading.title).rest)) return [];
  const passages = page
    .passagesOf(heading)
    .filter(({ role }) => role === undefined || role === 'steps' || role === 'changes');
  return taskTablesIn(passages).filter(listsTasks);
}

function fromHeadings(page: Page, headings: readonly Section[]): Cut {
  const members = new Map(headings.map((heading) => [heading, [] as Section[]]));
  for (const section of page.sections) {
    const step = lineage(section).find((each) => members.has(each));
    if (step) members.get(step)?.push(section);
  }
  const byHeading = new Map<Section, Task>();
  const tasks: Task[] = [];
  for (const [heading, sections] of members) {
    const rows = fromTables(page, tablesOfParts(page, heading));
    const task = fromHeading(page, heading, sections, rows.taken);
    const above = heading.parent;
    const parent = above && byHeading.get(above);
    if (parent) putUnder(parent, task);
    else if (above && roleOf(above.title) === 'features') task.labels = [headingText(above.title)];
    for (const row of rows.tasks) putUnder(task, row);
    byHeading.set(heading, task);
    tasks.push(task, ...rows.tasks);
  }
  const passages = [...members.values()].flat().flatMap((section) => page.passagesOf(section));
  return { tasks, taken: new Set(passages) };
}

/** An item's title is its bold opening, or else its first sentence. */
function titleOfItem(text: string): string {
  const bold = /^\*\*([^*]{3,})\*\*(?=\s*(?:[:：.–—-]|$)|(?<=[:：.]\*\*))/.exec(text)?.[1];
  const [sentence = ''] = plain(text).split(/(?<!\b(?:e\.g|i\.e|vs))(?<=[.!?])\s+(?=[\p{Lu}`])|(?<=。)/u);
  return oneLine((bold ?? sentence).replace(/[:：.。]$/, ''), MAX_TITLE);
}

function withoutTitle(text: string, title: string): string {
  const opening = text.replace(/^\*\*([^*]+)\*\*/, '$1');
  return opening.startsWith(title)
    ? opening.slice(title.length).replace(/^(?:[:：.。]| [–—-](?= ))?\s*/, '')
    : text;
}

function fromItems(page: Page, items: readonly [Passage, ...Passage[]][]): Cut {
  const tasks = items.map((passages) => {
    const [{ block }] = passages;
    const isLabelled = isLabelledStep(block.text);
    const title = titleOfItem(isLabelled ? readStepHeading(block.text).rest : block.text);
    const written = passages
      .slice(isLabelled && block.kind === 'text' && passages[0].isLabel ? 1 : 0)
      .map(({ text }) => text)
      .join('\n');
    const text = written.replace(/^\s*(?:\d+[.)]|[-*+•])\s+/, '').replace(/^ {1,3}/gm, '');
    const task = taskFrom(title, withoutTitle(text, title), passages, page.file.path);
    task.state = stateOf(block.text, []);
    return task;
  });
  return { tasks, taken: new Set(items.flat()) };
}

function fromRow(page: Page, row: TaskRow, isRepeated: boolean): Task {
  const worded = titleOfItem(withoutMarks(row.title) || row.title);
  // Tasks are matched by their titles at the next import, so rows with one title are told apart by another cell.
  const title = isRepeated && row.topic ? `${worded} (${oneLine(row.topic, 40)})` : worded;
  const cells = row.cells.map(([heading, text]) => `${heading}: ${text}`);
  const text = [withoutTitle(row.title, worded), ...cells].filter(Boolean).join('\n');
  const task = taskFrom(title, text, [row.passage], page.file.path);
  task.state = stateOfRow(row);
  return task;
}

function fromTables(page: Page, tables: readonly TaskTable[]): Cut {
  const rows = tables.flatMap((table) => table.rows);
  const counts = tally(rows.map(({ title }) => title));
  const tasks = rows.map((row) => fromRow(page, row, counts.get(row.title) !== 1));
  const heads = tables.flatMap(({ head }) => head);
  return { tasks, taken: new Set([...heads, ...rows.map(({ passage }) => passage)]) };
}

function fromSteps(page: Page, steps: Steps): Cut {
  if ('headings' in steps) return fromHeadings(page, steps.headings);
  return 'items' in steps ? fromItems(page, steps.items) : fromTables(page, steps.tables);
}

/** With no steps, the page is one task. */
function fromWholePage(page: Page, goal: string): Cut {
  const passages = page.passages.filter(({ role }) => role !== 'non-goals');
  const title = oneLine(goal, MAX_TITLE);
  const text = passages.flatMap((passage) => {
    const { section, block } = passage;
    const isFirst = section.level > 1 && section.blocks[0] === block;
    return isFirst ? [`### ${section.title}`, passage.text] : passage.text;
  });
  const tasks = passages.length > 0 ? [taskFrom(title, text.join('\n\n'), passages, page.file.path)] : [];
  return { tasks, taken: new Set(passages) };
}

function goalOf(page: Page): string {
  const [first] = page.passages;
  const opening = first?.block.kind === 'text' ? titleOfItem(first.block.text) : '';
  return headingText(titleOf(page.sections)) || opening || headingText(page.sections[1]?.title ?? '');
}

function planFrom(page: Page, { tasks, taken }: Cut): Plan {
  tasks.forEach((task, index) => {
    task.stage = index;
  });
  const plan = newPlan(goalOf(page), { tasks });
  const rest = page.passages.filter((passage) => !taken.has(passage));
  plan.guards = guardsIn(rest);
  addSurroundings(plan, page, rest);
  for (const { block, role } of rest) {
    if (!isBox(block) || role === 'verification' || role === 'non-goals') continue;
    const where = `${page.file.name}:${block.line}`;
    plan.leftovers.push({
      where,
      text: oneLine(block.text, 120),
      reason: 'a box outside the steps, kept as background',
    });
  }
  return plan;
}

/** Reads only a page's background, non-goals and guards. Used when an agent will supply the tasks. */
export const withoutTasks = (file: PlanFile) => planFrom(new Page(file), { tasks: [], taken: new Set() });

export const isText = (file: PlanFile) =>
  !file.isJson && /^[^.]*$|\.(?:md|mdx|markdown|txt|text|rst|adoc)$/i.test(file.name);

export const prose: Importer = {
  format: 'prose',
  detects(file) {
    if (!isText(file)) return false;
    const page = new Page(file);
    return !isChecklist(page) && (findSteps(page) !== undefined || isOneTask(page));
  },
  read(file) {
    const page = new Page(file);
    const steps = findSteps(page);
    return planFrom(page, steps ? fromSteps(page, steps) : fromWholePage(page, goalOf(page) || file.name));
  },
};
