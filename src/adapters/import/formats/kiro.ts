import { newPlan, newTask, type Plan, type Task } from '../../../domain/import/plan.js';
import { pattern, withFlags } from '../../../domain/patterns.js';
import { unique } from '../../../domain/text.js';
import { asText, items } from '../json-fields.js';
import {
  boxesIn,
  chapters,
  flatten,
  labelled,
  lineage,
  paragraphUnder,
  plain,
  sentence,
  titleOf,
  unusedBoxes,
} from '../markdown/blocks.js';
import { dottedId, type LocatedTask, numberedTasks, parentOf } from '../markdown/numbered.js';
import type { Section } from '../markdown/outline.js';
import type { Importer, PlanFile } from '../plan-file.js';

interface Requirement {
  id: string;
  title: string;
  story: string | undefined;
  /** By the number that tasks cite, such as `1.2`. */
  criteria: Map<string, string>;
}

const NOT_TASKS = /success criteria|external dependenc|definition of done/i;
const NUMBERS = /\d{1,4}(?:\.\d{1,4})*/g;
const REQUIREMENTS_WORD = /requirements?|要件|需求|요구사항|requisitos?|anforderungen|exigences/;
const CITATION = withFlags(
  'iu',
  pattern`(?:^|[_*—–(]\s?)(?:validates:? )?${REQUIREMENTS_WORD}\b:?|_\p{L}{2,20}[:：](?= ?\d+\.\d)`,
);
/** A word in any language and a number, as in `Requirement 2: Title`. */
const REQUIREMENT = /^(?:\p{L}{2,20}[ -]?)?(\d{1,4})(?![\d.]\d)[.:：\s–—-]*(.*)$/u;

function readRequirements(sections: Section[]): Requirement[] {
  return chapters(sections, ({ title, level }) => level > 1 && REQUIREMENT.test(plain(title))).map(
    (chapter) => {
      const [, id = '', title = ''] = REQUIREMENT.exec(plain(chapter[0].title)) ?? [];
      const blocks = chapter.flatMap((section) => section.blocks);
      const told = blocks.find(({ kind }) => kind === 'text')?.text;
      const list = blocks.filter((block) => block.kind === 'item' || dottedId(block));
      const numbered = list.some(({ number }) => number) ? list.filter(({ number }) => number) : list;
      const criteria = new Map<string, string>();
      numbered.forEach((block, index) => {
        const own = `${id}.${block.number ?? index + 1}`;
        criteria.set(criteria.has(own) ? `${id}.${index + 1}` : own, sentence(block));
      });
      return { id, title, story: told && (labelled(told, /./) ?? plain(told)), criteria };
    },
  );
}

/** `1.2` cites a criterion, `1` a whole requirement, `1.1-1.3` a range. */
function citedBy(task: Task, known: string[]): string[] {
  const lines = [task.title, ...task.details.flatMap((text) => text.split('\n'))];
  return lines.flatMap((line) => {
    const text = line.replace(/^\s*[-*+] /, '');
    const lead = CITATION.exec(text);
    const list = lead ? text.slice(lead.index + lead[0].length) : '';
    if (/^[\s*:]*all\b/i.test(list)) return known;
    if (!/^[\s*:[]*\d/.test(list)) return [];
    return [...list.matchAll(/(\d[\d.]{0,8}\d|\d)(?: ?[-–~] ?(\d{1,4}\.\d{1,4}))?/g)].flatMap(
      ([, from = '', to]) => {
        if (to && known.includes(from) && known.includes(to))
          return known.slice(known.indexOf(from), known.indexOf(to) + 1);
        const whole = known.filter((id) => id.startsWith(`${from}.`));
        return whole.length > 0 ? whole : [from];
      },
    );
  });
}

function addCriteria(plan: Plan, requirements: Requirement[]): void {
  const all = new Map(
    requirements.flatMap((owner) => [...owner.criteria].map(([id, text]) => [id, { text, owner }] as const)),
  );
  const known = [...all.keys()];
  const uncited = new Map(all);
  for (const task of plan.tasks) {
    for (const id of unique(citedBy(task, known))) {
      const criterion = all.get(id);
      uncited.delete(id);
      if (criterion) task.criteria.push(`${id} ${criterion.text}`);
      else if (all.size > 0)
        plan.warnings.push(`Task ${task.id} cites requirement ${id}, which requirements.md does not hold.`);
      else plan.warnings.push('Tasks cite requirements, but no requirements.md beside them holds any.');
      task.why ??= criterion?.owner.story;
    }
  }
  for (const [id, { text }] of uncited) plan.references.push({ topic: `Requirement ${id}`, text });
}

function wavesIn(sections: Section[]): Map<string, number> {
  const code = sections
    .flatMap(({ blocks }) => blocks)
    .findLast(({ kind, text }) => kind === 'code' && text.includes('"waves"'));
  if (!code) return new Map();
  const waves = items(
    JSON.parse(code.text.slice(code.text.indexOf('{'), code.text.lastIndexOf('}') + 1)),
    'waves',
  );
  return new Map(
    waves.flatMap((wave, index) => items(wave, 'tasks').map((id) => [asText(id), index] as const)),
  );
}

/** Waves or named dependencies give the order. Without them, tasks follow one another. */
function addOrder(plan: Plan, found: LocatedTask[], sections: Section[]): void {
  let waves = new Map<string, number>();
  try {
    waves = wavesIn(sections);
  } catch {
    plan.warnings.push('The block of waves is not JSON, so the tasks keep the order of the file.');
  }
  for (const { task, block } of found) {
    const lists = block.children.map(
      ({ text }) => labelled(text, /^(?:dependenc(?:ies|y)|depends(?: on)?)$/i) ?? '',
    );
    task.requires = lists.flatMap((list) => list.match(NUMBERS) ?? []);
  }
  const isSequence = waves.size === 0 && plan.tasks.every(({ requires }) => requires.length === 0);
  let since: string[] = [];
  plan.tasks.forEach((task, index) => {
    task.stage = isSequence ? index : (waves.get(task.id) ?? waves.get(task.parent ?? ''));
    if (/^(?:final )?checkpoint\b/i.test(task.title)) {
      task.labels.push('checkpoint');
      if (task.stage === undefined) task.requires.push(...since);
      since = [];
    }
    if (!task.optional) since.push(task.id);
  });
}

/** Children nest by number, whatever their indentation. A parent with no work of its own is a group. */
function nest(tasks: Task[]): void {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const parents = new Set<Task>();
  const unfinished = new Set<Task>();
  for (const task of tasks) {
    const parent = byId.get(parentOf(task.id) ?? '');
    task.parent = parent?.id;
    task.optional ||= parent?.optional;
    if (parent && (!task.optional || parent.optional)) parents.add(parent);
    if (parent && !task.optional && task.state !== 'done') unfinished.add(parent);
  }
  for (const parent of parents) {
    const hasWork = parent.details.some((text) =>
      text.split('\n').some((line) => !/^[\s-]*_.*_$/.test(line)),
    );
    parent.group = !hasWork || (parent.state !== 'done' && !unfinished.has(parent));
  }
}

const hasEars = (file?: PlanFile) =>
  file !== undefined &&
  readRequirements(file.outline).some(({ criteria }) =>
    [...criteria.values()].some((text) => /\bshall\b/i.test(text)),
  );

function tasksIn({ outline }: PlanFile): LocatedTask[] {
  const sections = outline.filter(
    (section) => !lineage(section).some(({ title, level }) => level > 1 && NOT_TASKS.test(title)),
  );
  // A numbered list of boxes inside a task holds its steps.
  return numberedTasks(
    sections,
    (block) => dottedId('indent' in block && block.indent !== 0 ? { text: block.text } : block),
    () => undefined,
  );
}

export const kiro: Importer = {
  format: 'kiro',
  detects(file) {
    const numbered = boxesIn(file.outline).filter(({ text }) => dottedId({ text }));
    if (numbered.length === 0) return boxesIn(file.outline).length === 0 && hasEars(file);
    const cites = flatten(numbered).some(
      ({ text }) => /^[_*]/.test(text) && CITATION.exec(text.replace(/^\*\*/, '_'))?.index === 0,
    );
    return (
      cites ||
      numbered.some(({ optional }) => optional) ||
      /^implementation plan/i.test(titleOf(file.outline)) ||
      (/^tasks/i.test(file.name) && hasEars(file.beside('requirements.md')))
    );
  },
  read(file) {
    const found = tasksIn(file);
    const sections = (found.length > 0 ? file.beside('requirements.md') : file)?.outline ?? [];
    const requirements = readRequirements(sections);
    const named = titleOf(file.outline).replace(
      /^(?:implementation plan|requirements(?: document)?)[:\s-]*/i,
      '',
    );
    const plan = newPlan(paragraphUnder(sections, /^(?:introduction|overview)$/i) ?? named);
    if (found.length === 0) {
      plan.tasks = requirements.map(({ id, title, story, criteria }) =>
        newTask(`R${id}`, title || story || `Requirement ${id}`, {
          why: story,
          criteria: [...criteria].map((entry) => entry.join(' ')),
        }),
      );
      return plan;
    }
    plan.tasks = found.map(({ task }) => task);
    nest(plan.tasks);
    addCriteria(plan, requirements);
    addOrder(plan, found, file.outline);
    plan.leftovers = unusedBoxes(
      file,
      found.map(({ block }) => block),
    );
    return plan;
  },
};
