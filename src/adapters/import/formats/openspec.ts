import { basename, dirname, join } from 'node:path';
import { Relevance, speakOfOtherNames } from '../../../domain/brief/relevance.js';
import { newPlan, newTask, type Plan, type Task } from '../../../domain/import/plan.js';
import { addsBehavior } from '../../../domain/quality/fix/purpose.js';
import { digest, slug } from '../../../domain/text.js';
import {
  boxesIn,
  chapters,
  isBox,
  lineage,
  paragraphUnder,
  plain,
  render,
  sentence,
  titleOf,
  unusedBoxes,
} from '../markdown/blocks.js';
import {
  dottedId,
  type LocatedTask,
  numberedTasks,
  parentOf,
  type ReadId,
  toTask,
} from '../markdown/numbered.js';
import type { Section } from '../markdown/outline.js';
import { filesUnder, type Importer, PlanFile } from '../plan-file.js';

const REQUIREMENT = /^Requirement ?[:：]\s*/i;
const DELTA = /^(ADDED|MODIFIED|REMOVED|RENAMED) Requirements/i;
const DONE_HEADING = /definition of done|acceptance criteria|success criteria/i;
const FOLLOW_UP = /follow[- ]?up|out[- ]of[- ]scope|future work|deferred/i;
const APPROVAL =
  /\bsign[- ]?off\b|\b(?:get|obtain|await|request|wait for|human|manual)\b.{0,30}\bapproval\b/i;

const MOST_SPECS_NAMED = 10;
const MOST_COMPARISONS = 100_000;
/** The lowest score that counts as a match. It is about two rare words in common. */
const LEAST_MATCH = 2.5;

const taskId: ReadId = (block) => (dottedId(block)?.id.includes('.') ? dottedId(block) : undefined);
const isRequirement = ({ title }: Section) => REQUIREMENT.test(plain(title));
const isUnder = (section: Section, heading: RegExp) =>
  lineage(section).some(({ title, level }) => level > 1 && heading.test(title));

function requirementsIn(file: PlanFile): Task[] {
  return chapters(file.outline, isRequirement).map(([head, ...scenarios]) => {
    const name = plain(head.title).replace(REQUIREMENT, '');
    const delta = DELTA.exec(head.parent?.title ?? '')?.[1]?.toUpperCase();
    return newTask(
      `${basename(dirname(file.path))}/${slug(name)}`,
      delta && delta !== 'ADDED' ? `${delta}: ${name}` : name,
      {
        details: [render(head.blocks)],
        criteria: scenarios.map(({ title, blocks }) => `${plain(title)}: ${blocks.map(sentence).join(' ')}`),
      },
    );
  });
}

function specFiles(file: PlanFile): PlanFile[] {
  if (file.outline.some(isRequirement)) return [file];
  if (!/^(?:tasks|proposal)/i.test(file.name)) return [];
  const folder = join(dirname(file.path), 'specs');
  const paths = filesUnder(dirname(file.path)).filter(
    (path) => path.startsWith(folder) && /\.md$/i.test(path),
  );
  return paths.map((path) => new PlanFile(path));
}

/** OpenSpec counts every box, so one without a number is a task too. */
function unnumbered(sections: Section[], numbered: LocatedTask[]): LocatedTask[] {
  const used = new Set(numbered.flatMap(({ block }) => [block, ...block.children]));
  return sections.flatMap((section) =>
    section.blocks
      .filter((block) => isBox(block) && block.text !== '' && !used.has(block))
      .map((block) => {
        const title = plain(block.text);
        const task = toTask(slug(title) || digest(title), title, block, (child) => used.has(child));
        return { task, block, section };
      }),
  );
}

function refine({ task, section }: LocatedTask, plan: Plan): Task {
  const group = lineage(section).findLast(({ level }) => level > 1);
  const verify = /[,;]? and verify(?: that)? /i.exec(task.title);
  const criteria = verify ? [`Verify ${task.title.slice(verify.index + verify[0].length)}`] : [];
  const isFollowUp = isUnder(section, FOLLOW_UP) || FOLLOW_UP.test(task.title.slice(0, 20));
  let flag: 'follow-up' | 'approval' | undefined;
  if (isFollowUp) flag = 'follow-up';
  else if (APPROVAL.test(task.title)) flag = 'approval';
  if (flag && task.state !== 'done') {
    const sort = flag === 'approval' ? "a person's approval" : 'a follow-up outside this change';
    plan.warnings.push(`Task ${task.id} looks like ${sort}. Skip it if it is not work for an agent.`);
  }
  const inner = section !== group && section.level > 1 && !dottedId({ text: section.title }) ? [section] : [];
  const headings = [...(group ? [group] : []), ...inner];
  const labels = [...headings.map(({ title }) => plain(title)), ...(flag ? [flag] : [])];
  return {
    ...task,
    criteria,
    labels,
    stage: group?.line,
    parent: parentOf(task.id),
    optional: flag === 'follow-up',
  };
}

/**
 * Assigns each scenario to the task that matches it best by wording, since OpenSpec's tasks cite no
 * requirements. If several match about equally well, the last one gets it, since the scenario may need them
 * all.
 */
function addScenarios(tasks: Task[], requirements: Task[]): void {
  const coding = tasks.filter(({ title, files = [] }) => addsBehavior({ title, files }));
  if (coding.length * requirements.length > MOST_COMPARISONS) return;
  const relevance = new Relevance(
    coding.map((task) => ({ topic: '', text: [task.title, ...task.details].join('\n'), task })),
  );
  for (const { title, criteria } of requirements) {
    for (const scenario of criteria) {
      const name = scenario
        .split(': ')
        .slice(0, 2)
        .join(' ')
        .replace(/^Scenario /i, '');
      const all = relevance.rank({ title: `${title} ${name}`, text: scenario });
      const ranked = all.filter(({ passage }) => !speakOfOtherNames(passage.text, scenario));
      const least = Math.max(LEAST_MATCH, (ranked[0]?.score ?? 0) * 0.8);
      const matches = new Set(
        ranked.filter(({ score }) => score >= least).map(({ passage }) => passage.task),
      );
      coding.findLast((task) => matches.has(task))?.criteria.push(scenario);
    }
  }
}

export const openspec: Importer = {
  format: 'openspec',
  detects(file) {
    const { outline } = file;
    if (
      outline.some(isRequirement) &&
      outline.some(({ title }) => /^Scenario ?[:：]/i.test(title) || DELTA.test(title))
    )
      return true;
    if (/^(?:tasks|proposal)\.md$/i.test(file.name) && file.beside('proposal.md')) return true;
    const isGroup = (section: Section) => section.level > 1 && /^\d+\.?\s/.test(plain(section.title));
    // A page of prose also has headings such as "3.1 Layout", but no boxes under them.
    return numberedTasks(outline, taskId).some(
      ({ section }) => boxesIn([section]).length > 0 && lineage(section).some(isGroup),
    );
  },
  read(file) {
    const proposal = file.beside('proposal.md')?.outline ?? [];
    const plan = newPlan(
      paragraphUnder(proposal, /^why$/i) ??
        (titleOf(proposal) || titleOf(file.outline).replace(/^tasks\b[:\s]*/i, '')),
    );
    const specs = specFiles(file);
    const requirements = specs.flatMap(requirementsIn);
    const criteria = file.outline.filter((section) => isUnder(section, DONE_HEADING));
    const sections = file.outline.filter((section) => !isUnder(section, DONE_HEADING));
    const numbered = numberedTasks(sections, taskId);
    const found = [...numbered, ...unnumbered(sections, numbered)].sort(
      (a, b) => a.block.line - b.block.line,
    );
    if (found.length === 0) return { ...plan, tasks: requirements };

    plan.tasks = found.map((each) => refine(each, plan));
    const renamed = specs.flatMap(({ outline }) => outline.filter(({ title }) => /^RENAMED /i.test(title)));
    addScenarios(plan.tasks, requirements);
    plan.references = requirements.map(({ title, details, criteria }) => ({
      topic: `Requirement: ${title}`,
      text: [...details, ...criteria].join('\n').trim() || title,
    }));
    plan.documents = specs
      .filter((each) => each !== file)
      .map(({ path }) => path)
      .slice(0, MOST_SPECS_NAMED);
    plan.notes = [
      ...renamed.map(({ title, blocks }) => ({ topic: title, text: render(blocks) })),
      ...boxesIn(criteria).map((box) => ({ topic: 'Definition of done', text: plain(box.text) })),
    ];
    plan.leftovers = unusedBoxes(file, [...found.map(({ block }) => block), ...boxesIn(criteria)]);
    return plan;
  },
};
