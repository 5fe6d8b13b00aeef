// The design documents that stand beside a plan's tasks.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { IntentError } from '../../domain/errors.js';
import type { Plan } from '../../domain/import/plan.js';
import type { Reference } from '../../domain/shapes/spec.js';
import { clip } from '../../domain/text.js';
import { holdsBox } from './markdown/blocks.js';
import { Page } from './markdown/page.js';
import { topicOf } from './markdown/surroundings.js';
import { filesUnder, PlanFile } from './plan-file.js';

/** Design documents. Each of their sections is quoted in the briefs that it is relevant to. */
const DESIGN = /^(?:design|plan|research|data-model|proposal|architecture)\.md$/i;
/**
 * Documents that a brief names and does not quote, since their importers have already taken what the tasks
 * cite.
 */
const NAMED = /^(?:spec|requirements|quickstart)\.md$/i;

/** Spec Kit's rules for the whole project, by their path from a feature's folder. */
const CONSTITUTION = '../../.specify/memory/constitution.md';

const MAX_SECTION = 4000;
const MAX_KEPT = 400_000;

function sectionsOf(path: string): Reference[] {
  const page = new Page(new PlanFile(path));
  return page.sections.flatMap((section) => {
    const text = clip(page.textOf(section), MAX_SECTION);
    return text === '' ? [] : { topic: topicOf(section, page.sections), text, path };
  });
}

function addSections(plan: Plan, path: string): void {
  const sections = sectionsOf(path);
  let size = 0;
  for (const [index, section] of sections.entries()) {
    size += section.text.length;
    if (size > MAX_KEPT) {
      plan.warnings.push(`${basename(path)} is long, so briefs quote only from its first ${index} sections.`);
      return;
    }
    plan.references.push(section);
  }
}

/** Adds the prose between the checkboxes of the tasks file to the plan's references. */
export function addRemarks(plan: Plan, tasks: PlanFile): void {
  const page = new Page(tasks);
  for (const section of page.sections) {
    const passages = page.passagesOf(section);
    const between = passages.filter(({ block }) => !holdsBox(block));
    if (between.length === 0 || between.length === passages.length) continue;
    const text = clip(between.map((passage) => passage.text).join('\n'), MAX_SECTION);
    // Skip a heading that starts with an id. It is a task, and already includes this text.
    if (!/^\W*(?:T-?\d|\d+\.\d)/.test(section.title))
      plan.references.push({ topic: topicOf(section, page.sections), text });
  }
}

/** Adds the documents that belong to a `tasks.md`. One that cannot be read is still named. */
export function addDocuments(plan: Plan, tasks: PlanFile): void {
  const beside = filesUnder(dirname(tasks.path), 0).filter((path) => path !== tasks.path);
  const designs = beside.filter((path) => DESIGN.test(basename(path)));
  const constitution = join(dirname(tasks.path), CONSTITUTION);
  if (existsSync(constitution)) designs.push(constitution);
  plan.documents.push(...designs, ...beside.filter((path) => NAMED.test(basename(path))));
  for (const path of designs) {
    try {
      addSections(plan, path);
    } catch (error) {
      if (!(error instanceof IntentError)) throw error;
      plan.warnings.push(`No brief quotes from ${basename(path)}: ${error.message}`);
    }
  }
}
