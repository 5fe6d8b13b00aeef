import { statSync } from 'node:fs';
import { basename, dirname, parse, relative, sep } from 'node:path';
import { IntentError, oneOf } from '../../domain/errors.js';
import { newPlan, type Plan } from '../../domain/import/plan.js';
import { addDocuments, addRemarks } from './documents.js';
import { beads } from './formats/beads.js';
import { checklist } from './formats/checklist.js';
import { gherkin } from './formats/gherkin.js';
import { kiro } from './formats/kiro.js';
import { openspec } from './formats/openspec.js';
import { isText, prose, withoutTasks } from './formats/prose.js';
import { ralph } from './formats/ralph.js';
import { speckit } from './formats/speckit.js';
import { taskmaster } from './formats/taskmaster.js';
import { filesUnder, type Importer, PlanFile } from './plan-file.js';

/** The first importer that detects a file reads it, so the least specific comes last. */
const IMPORTERS: Importer[] = [taskmaster, beads, ralph, gherkin, speckit, kiro, openspec, prose, checklist];
export const IMPORT_FORMATS = IMPORTERS.map(({ format }) => format);

const ALIASES: Record<string, string> = {
  markdown: 'checklist',
  md: 'checklist',
  'spec-kit': 'speckit',
  'task-master': 'taskmaster',
};
/** What to look for in a folder, best first. */
const USUAL_NAMES = [
  /^(?:tasks\.(?:md|json)|prd\.json|issues\.jsonl)$/i,
  /^proposal\.md$/i,
  /^(?:spec|requirements)\.md$/i,
  /\.feature$/i,
  /\.(?:md|jsonl?|txt)$/i,
];
/** These formats keep a design in the folder of their tasks. */
const WITH_DOCUMENTS = [speckit, kiro, openspec];
const GENERIC = /^(?:\..*|tasks|specs?|requirements|proposal|issues|prd|features)$/i;

export interface ReadPlan extends Plan {
  format: string;
  name: string;
}

const FORMATS_FIX = `intent reads ${IMPORT_FORMATS.join(', ')}. If it is one of these, say which with --format.`;

const NO_STEPS_FIX = [
  'Add --agent to have your agent cut it into beads, or --format prose to take it as one bead,',
  'or list the work under a "Steps" heading. Over MCP, cut it yourself and pass `behaviors`.',
].join(' ');

function notAPlan(file: PlanFile): IntentError {
  const { error } = file.json;
  if (file.text.trim() === '')
    return new IntentError('empty_plan', `${file.path} is empty.`, 'Check the path.');
  if (error && !/\.jsonl$/i.test(file.name))
    return new IntentError('bad_plan', `${file.path} is not valid JSON: ${error}`, 'Correct the file.');
  if (isText(file)) {
    const message = `${file.path} holds no tasks in a format that intent knows: no checkboxes, and no numbered or headed steps.`;
    return new IntentError('unknown_format', message, NO_STEPS_FIX);
  }
  return new IntentError(
    'unknown_format',
    `${file.path} holds no tasks in a format that intent knows.`,
    FORMATS_FIX,
  );
}

/**
 * The files that hold a plan. Prose counts only if no other format is found, since many ordinary pages have
 * headings or a numbered list.
 */
function plansAmong(files: PlanFile[], importers: Importer[]): PlanFile[] {
  const strict = importers.filter((importer) => importer !== prose);
  const plans = files.filter((file) => file.json.error || strict.some((importer) => importer.detects(file)));
  if (plans.length > 0 || !importers.includes(prose)) return plans;
  return files.filter(
    (file) => !/^(?:readme|contributing|changelog)\b/i.test(file.name) && prose.detects(file),
  );
}

/** The one plan in a folder. Feature files are all parts of one plan. */
function findIn(folder: string, importers: Importer[]): PlanFile[] {
  const all = filesUnder(folder);
  const near = all.filter((path) => dirname(path) === folder);
  const searches = USUAL_NAMES.flatMap((name, index) =>
    [near, all]
      .slice(index === 3 ? 1 : 0, index === 4 ? 1 : 2)
      .map((paths) => paths.filter((path) => name.test(basename(path)))),
  );
  for (const paths of searches) {
    const files = paths.map((path) => new PlanFile(path));
    const plans = plansAmong(files, importers);
    if (plans.length === 0) continue;
    if (plans.length === 1 || plans.every(gherkin.detects)) return plans;
    const names = plans.slice(0, 10).map(({ path }) => relative(folder, path));
    throw new IntentError(
      'several_plans',
      `${folder} holds ${plans.length} plans: ${names.join(', ')}.`,
      'Import them one at a time.',
    );
  }
  throw new IntentError(
    'unknown_format',
    `${folder} holds no plan in a format that intent knows.`,
    FORMATS_FIX,
  );
}

/**
 * For a requirements file, returns the `tasks.md` beside it if that is in the same format. Otherwise `file`.
 */
function withTasks(file: PlanFile, importer: Importer): PlanFile {
  const tasks = /^(?:spec|requirements|proposal)\.md$/i.test(file.name) ? file.beside('tasks.md') : undefined;
  return tasks && importer.detects(tasks) ? tasks : file;
}

/** The last part of the path that says more than "tasks". */
function nameFrom(path: string): string {
  const { dir, name } = parse(path);
  return [...dir.split(sep), name].findLast((part) => part !== '' && !GENERIC.test(part)) ?? 'plan';
}

/** A file or a folder. If `text` is given, that is the plan, and `path` is only its name. */
export interface PlanSource {
  path: string;
  text?: string | undefined;
}

async function readFiles(files: PlanFile[], importer: Importer): Promise<Plan> {
  const plans: Plan[] = [];
  for (const given of files) {
    const file = withTasks(given, importer);
    const plan = await importer.read(file);
    if (!file.isPiped) plan.documents.unshift(file.path);
    if (WITH_DOCUMENTS.includes(importer)) addRemarks(plan, file);
    const hasFolder = WITH_DOCUMENTS.includes(importer) || /^tasks\.md$/i.test(file.name);
    if (hasFolder && !file.isPiped) addDocuments(plan, file);
    plans.push(plan);
  }
  if (plans.length === 1) return plans[0] as Plan;
  const goals = plans.map(({ goal }) => goal).join('; ');
  return newPlan(goals, { tasks: plans.flatMap(({ tasks }) => tasks) });
}

function named(plan: Plan, format: string, source: PlanSource): ReadPlan {
  const exportedFrom = plan.tasks.find(({ carried }) => carried?.session)?.carried?.session;
  const own = source.text === undefined ? nameFrom(source.path) : plan.goal || 'plan';
  const name = exportedFrom ?? plan.name ?? own;
  return { ...plan, format, name, goal: plan.goal || `Finish the tasks of ${name}` };
}

const isFolder = ({ path, text }: PlanSource) =>
  text === undefined && statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** Reads a plan. The format is detected from the content, unless `format` is given. */
export async function readPlan(source: PlanSource, format?: string): Promise<ReadPlan> {
  const wanted = format && oneOf('format', ALIASES[format.toLowerCase()] ?? format, IMPORT_FORMATS);
  const importers = IMPORTERS.filter((importer) => !wanted || importer.format === wanted);
  const files = isFolder(source) ? findIn(source.path, importers) : [new PlanFile(source.path, source.text)];
  const [first] = files as [PlanFile];
  const importer = wanted ? importers[0] : importers.find((each) => each.detects(first));
  if (!importer) throw notAPlan(first);
  const plan = await readFiles(files, importer);
  if (plan.tasks.length === 0) {
    if (first.json.error) throw notAPlan(first);
    throw new IntentError(
      'empty_plan',
      `${first.path} holds no ${importer.format} tasks.`,
      'Check the path, and the format.',
    );
  }
  return named(plan, importer.format, { ...source, path: files.length > 1 ? source.path : first.path });
}

/** A page of prose that an agent is to cut into tasks. Undefined for a plan that already lists its tasks. */
export function readPage(source: PlanSource): { plan: ReadPlan; text: string } | undefined {
  if (isFolder(source)) return undefined;
  const file = new PlanFile(source.path, source.text);
  const importer = IMPORTERS.find((each) => each.detects(file)) ?? prose;
  if (importer !== prose || !isText(file) || file.text.trim() === '') return undefined;
  const plan = withoutTasks(file);
  if (!file.isPiped) plan.documents.push(file.path);
  return { plan: named(plan, prose.format, source), text: file.text };
}
