// Finds the steps of a plan that is written as prose.
import { filesIn } from '../../../domain/import/mentions.js';
import { startsWithVerb } from '../../../domain/import/verbs.js';
import { anyOf } from '../../../domain/patterns.js';
import { isBox, lineage } from './blocks.js';
import type { Section } from './outline.js';
import type { Page, Passage } from './page.js';
import { headingText, isPageTitle, roleOf, rolesAround, type SectionRole } from './roles.js';
import { isLabelledByInitial, isLabelledStep, readStepHeading } from './step-labels.js';
import { listsTasks, type TaskTable, taskTablesIn } from './tables.js';

/**
 * A step is a heading with all that is under it, a list item with the passages up to the next one, or a row of
 * a table.
 */
export type Steps = { headings: Section[] } | { items: [Passage, ...Passage[]][] } | { tables: TaskTable[] };

const SOUNDS_LIKE_PLAN = /\b(?:plan|prd|proposal|spec(?:ification)?|rfc|roadmap|requirements)\b/i;
const FILES_TO_WRITE = /^(?:(?:new|modified) files|files to (?:create|add|modify|change|edit))\b/i;
/** Parts such as these show that a step's parts are the routine of doing it, and are no tasks themselves. */
const ROUTINE_STEP = anyOf(
  'i',
  /^commit(?:$| (?:the )?(?:changes?|work|and push)\b)|^提交(?: |.{0,6}$)/,
  /^run (?:the )?tests? (?:to|and)\b/,
);
const NEVER_STEPS: SectionRole[] = ['non-goals', 'verification', 'aside'];

const isNumbered = ({ title }: Section) => readStepHeading(title).number !== undefined;

/**
 * The role of a heading. An imperative one, such as "Remove the old alternatives", is a step even if it holds
 * a word that marks an aside.
 */
function headingRole({ title }: Section): SectionRole | undefined {
  const { number, rest } = readStepHeading(title);
  const role = roleOf(rest, number !== undefined);
  if (role === 'aside' && (isLabelledStep(title) || startsWithVerb(rest))) return undefined;
  return role;
}

class Finder {
  private readonly children = new Map<Section | undefined, Section[]>();
  /** The sections that may be steps, or hold some. */
  private readonly eligible: Section[];
  /** The numbered subjects of a page that has several. An "Implementation" under one is not that of the page. */
  private readonly subjects: Set<Section>;

  constructor(private readonly page: Page) {
    const { sections } = page;
    const isClosed = (section: Section) =>
      !isPageTitle(section, sections) && NEVER_STEPS.some((role) => role === headingRole(section));
    // Authors often put "### Task 1" under a heading such as "Current state". It still counts as a step.
    const isInToday = (section: Section) =>
      isLabelledStep(section.title) && /^current\b/i.test(section.parent?.title ?? '');
    const isEligible = (section: Section) => {
      const around = lineage(section);
      const task = around.findIndex(isInToday);
      return !(task < 0 ? around : around.slice(0, task + 1)).some(isClosed);
    };
    this.eligible = sections.filter(isEligible);
    for (const section of this.eligible) {
      const siblings = this.children.get(section.parent) ?? [];
      siblings.push(section);
      this.children.set(section.parent, siblings);
    }
    const isSubject = (section: Section) => isNumbered(section) && this.isUnexplained(section);
    const groups = [...this.children.values()].map((siblings) => siblings.filter(isSubject));
    this.subjects = new Set(groups.filter((group) => group.length > 2).flat());
  }

  private get headed(): Section[] {
    return this.eligible.filter((section) => !isPageTitle(section, this.page.sections));
  }

  private under = (section: Section) => this.children.get(section) ?? [];

  /** The steps with those that they are divided into, in the order of the page. */
  private withParts = (steps: Section[]): Section[] =>
    steps.flatMap((step) => {
      const parts = this.under(step).filter((part) => isNumbered(part) && headingRole(part) !== 'background');
      const isRoutine = parts.some(({ title }) => ROUTINE_STEP.test(readStepHeading(title).rest));
      return isRoutine ? [step] : [step, ...this.withParts(parts)];
    });

  private outermost(sections: Section[]): Section[] {
    const all = new Set(sections);
    return sections.filter(({ parent }) => !lineage(parent).some((outer) => all.has(outer)));
  }

  private asSteps(headings: Section[], fewest = 1): Steps | undefined {
    return headings.length >= fewest ? { headings: this.withParts(this.outermost(headings)) } : undefined;
  }

  /** Headings such as "Step 1" or "Phase 2". */
  labelled(): Steps | undefined {
    // "M1" under a heading such as "Timeline" is a date to meet.
    const isDate = (section: Section) =>
      isLabelledByInitial(section.title) && rolesAround(section, this.page.sections).includes('background');
    const all = this.headed.filter((section) => isLabelledStep(section.title) && !isDate(section));
    const planned = all.filter((section) => rolesAround(section, this.page.sections).includes('steps'));
    const steps = planned.length > 0 ? planned : all;
    return this.asSteps(steps.filter((step, index) => !this.onlyDivides(step, steps[index + 1])));
  }

  /** True for a heading such as "Phase 1" that has no text, and stands on one level with the tasks that it groups. */
  private onlyDivides(step: Section, next: Section | undefined): boolean {
    const labelOf = ({ title }: Section) => /^\p{L}+/u.exec(headingText(title))?.[0].toLowerCase();
    const isEmpty = step.blocks.length === 0 && this.under(step).length === 0;
    return isEmpty && next?.level === step.level && labelOf(next) !== labelOf(step) && next.blocks.length > 0;
  }

  /** Bold lines such as "Step 1", each with all that follows it in its section. */
  labelledLines(): Steps | undefined {
    const items: [Passage, ...Passage[]][] = [];
    for (const passage of this.passages()) {
      const open = items.at(-1);
      if (passage.isLabel && isLabelledStep(passage.block.text)) items.push([passage]);
      else if (open?.[0].section === passage.section && passage.role === open[0].role) open.push(passage);
    }
    return items.length > 1 && this.headed.every((section) => !isNumbered(section)) ? { items } : undefined;
  }

  /** What stands under a heading or label such as "Implementation". */
  within(role: SectionRole): Steps | undefined {
    // The last chapter of a page may well hold the steps of all of it.
    const last = role === 'steps' ? [...this.subjects].at(-1) : undefined;
    const isOfPage = (section: Section) =>
      !lineage(section).some((each) => each !== last && this.subjects.has(each));
    const holders = this.headed.filter((section) => headingRole(section) === role && isOfPage(section));
    const headings = holders.flatMap(this.under).filter((section) => headingRole(section) === undefined);
    const passages = this.passages().filter((passage) => passage.role === role && isOfPage(passage.section));
    const tables = taskTablesIn(passages);
    return (
      this.asSteps(headings) ??
      listed(passages, isNumberedItem) ??
      tabled(tables.filter(listsTasks)) ??
      listed(passages, isItem) ??
      tabled(tables)
    );
  }

  private get unexplained(): Section[] {
    return this.headed.filter((section) => this.isUnexplained(section));
  }

  private isUnexplained(section: Section): boolean {
    return rolesAround(section, this.page.sections).length === 0;
  }

  numbered(): Steps | undefined {
    // If "1. Background" is numbered too, the numbers are chapter numbers. Only known heading words can then
    // tell steps from background, and enough of those are known only in English.
    const hasChapters = this.page.sections.some(
      (section) => isNumbered(section) && headingRole(section) === 'background',
    );
    return hasChapters && !this.isEnglish ? undefined : this.asSteps(this.unexplained.filter(isNumbered), 2);
  }

  /** Imperative headings, together with their siblings. */
  imperative(): Steps | undefined {
    const orders = this.unexplained.filter(({ title }) => startsWithVerb(headingText(title)));
    const parents = new Set(orders.map(({ parent }) => parent));
    const siblings = this.unexplained.filter(({ parent }) => parents.has(parent));
    return orders.length >= 2 && orders.length * 2 >= siblings.length ? this.asSteps(siblings) : undefined;
  }

  /** Headings that each name a file to write, as in a plan that goes through the change file by file. */
  byFile(): Steps | undefined {
    if (!this.isPlan) return undefined;
    const listing = this.headed.filter(({ title }) => FILES_TO_WRITE.test(headingText(title)));
    const candidates = new Set([...this.unexplained, ...listing.flatMap(this.under)]);
    const namesFile = ({ title }: Section) =>
      !/^(?:example|sample)\b/i.test(title) && filesIn(title).some((path) => !path.endsWith('/'));
    const named = this.headed.filter((section) => candidates.has(section) && namesFile(section));
    return this.asSteps(named, 2);
  }

  /** The tables that stand under no known heading. */
  get tables(): TaskTable[] {
    const tables = taskTablesIn(this.passages().filter(({ role }) => role === undefined));
    return this.isPlan ? tables : tables.filter(listsTasks);
  }

  numberedList(): Steps | undefined {
    const passages = this.passages().filter(({ role }) => role === undefined);
    const orders = passages.filter((each) => isNumberedItem(each) && startsWithVerb(each.block.text));
    const isOnlyList = new Set(passages.filter(isNumberedItem).map(({ section }) => section)).size === 1;
    if (isOnlyList && (orders.length > 0 || this.headed.length === 0))
      return listed(passages, isNumberedItem);
    const homes = new Set(orders.map(({ section }) => section));
    return this.isPlan
      ? listed(
          passages.filter(({ section }) => homes.has(section)),
          isNumberedItem,
        )
      : undefined;
  }

  /**
   * Takes plain headings as steps, but only on a page that is clearly a plan, since a README has headings
   * too.
   */
  plainHeadings(): Steps | undefined {
    const hasOwnSteps = this.headed.some((section) => headingRole(section) === 'steps');
    return this.isPlan && this.isEnglish && !hasOwnSteps ? this.asSteps(this.unexplained, 2) : undefined;
  }

  /**
   * True if the page seems to be in English. That is the only language in which enough background headings
   * are known for all the other headings to be taken as steps.
   */
  private get isEnglish(): boolean {
    const opening = this.page.file.text.slice(0, 5000);
    const english = opening.match(/\b(?:the|and|of|to|is|with|for)\b/gi)?.length ?? 0;
    const foreign = opening.match(/(?![A-Za-z])\p{L}+/gu)?.length ?? 0;
    return english >= foreign;
  }

  private get isPlan(): boolean {
    const { sections, file } = this.page;
    const names = `${file.name.replaceAll('_', ' ')} ${sections[1]?.title ?? ''}`;
    const hasLimits = sections.some(({ title }) =>
      ['non-goals', 'verification'].includes(roleOf(title) ?? ''),
    );
    return hasLimits || SOUNDS_LIKE_PLAN.test(names);
  }

  private passages(): Passage[] {
    return this.eligible.flatMap((section) => this.page.passagesOf(section));
  }
}

const isItem = ({ block }: Passage) => block.kind === 'item' && !isBox(block) && block.text !== '';
const isNumberedItem = (passage: Passage) => isItem(passage) && passage.block.number !== undefined;

/** Each item with what follows it. After the last item of a list, only code and sub-lists still belong to it. */
function listed(passages: readonly Passage[], isStep: (passage: Passage) => boolean): Steps | undefined {
  const lastOf = new Map(passages.filter(isStep).map((step) => [step.section, step]));
  const items: [Passage, ...Passage[]][] = [];
  let open: Passage[] | undefined;
  for (const passage of passages) {
    if (isStep(passage)) {
      items.push([passage]);
      open = items.at(-1);
      continue;
    }
    const isAfterList = open?.[0] === lastOf.get(passage.section) && passage.block.kind === 'text';
    if (isAfterList || open?.[0]?.section !== passage.section) open = undefined;
    open?.push(passage);
  }
  return items.length > 0 ? { items } : undefined;
}

function tabled(tables: TaskTable[]): Steps | undefined {
  return tables.flatMap(({ rows }) => rows).length > 1 ? { tables } : undefined;
}

/** The steps that a page marks explicitly, with a label such as "Step 1" or a heading such as "Steps". */
export function findMarkedSteps(page: Page): Steps | undefined {
  const finder = new Finder(page);
  return finder.labelled() ?? finder.labelledLines() ?? finder.within('steps');
}

/** The steps of a page. The ways of finding them are tried from the most reliable to the least. */
export function findSteps(page: Page): Steps | undefined {
  const finder = new Finder(page);
  return (
    findMarkedSteps(page) ??
    finder.within('changes') ??
    finder.within('features') ??
    finder.numbered() ??
    finder.imperative() ??
    finder.byFile() ??
    finder.numberedList() ??
    tabled(finder.tables.filter(listsTasks)) ??
    finder.plainHeadings() ??
    tabled(finder.tables)
  );
}
