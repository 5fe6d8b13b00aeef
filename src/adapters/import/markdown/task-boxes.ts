// Tells a checklist from a page of prose that has some boxes too.
import { anyOf, pattern } from '../../../domain/patterns.js';
import { boxesIn, holdsBox, isBox, lineage } from './blocks.js';
import type { Section } from './outline.js';
import type { Page, Passage } from './page.js';
import { isLabelledStep } from './step-labels.js';
import { findMarkedSteps } from './steps.js';

const TEMPLATE_TOPIC = anyOf(
  /searched|existing issues|duplicates?|code of conduct|pull request|PR/,
  /contribut\w+|latest version|documentation|guidelines/,
);
/** A box that an issue template asks its author to tick, such as "I have searched existing issues". */
const TEMPLATE_BOX = pattern`^I['’ ].{0,200}\b${TEMPLATE_TOPIC}\b`;

/** True for a page whose only boxes are an issue template's. */
export const hasOnlyTemplateBoxes = (sections: readonly Section[]) =>
  boxesIn(sections).every(({ text }) => TEMPLATE_BOX.test(text));

/** The boxes that could be tasks: not criteria or template boxes, nor the "Step 1" under a headed task. */
function taskBoxes(page: Page): Passage[] {
  const boxed = page.passages.filter(({ block }) => holdsBox(block));
  return boxed.filter(({ role, block, section }) => {
    const isStepOfTask =
      isLabelledStep(block.text) && lineage(section).some(({ title }) => isLabelledStep(title));
    return role !== 'verification' && role !== 'non-goals' && !isStepOfTask && !TEMPLATE_BOX.test(block.text);
  });
}

/** Boxes make a page a checklist, unless they are a few strays beside steps that mostly have none. */
export function isChecklist(page: Page): boolean {
  const boxes = boxesIn(page.sections).length > 0 ? taskBoxes(page) : [];
  if (boxes.length === 0) return false;
  const steps = findMarkedSteps(page);
  if (!steps || 'tables' in steps) return true;
  if ('items' in steps) {
    const listing = new Set(steps.items.map(([{ section }]) => section));
    return boxes.length >= steps.items.length || boxes.some(({ section }) => listing.has(section));
  }
  const headings = new Set(steps.headings);
  const homes = boxes.map(({ section }) => lineage(section).find((each) => headings.has(each)));
  const boxed = new Set(homes.filter(Boolean)).size;
  const strays = homes.filter((home) => !home).length;
  return boxed * 2 >= headings.size || strays >= headings.size;
}

/** True for a request in prose whose boxes are acceptance criteria. Such a page is a single task. */
export function isOneTask({ passages }: Page): boolean {
  const hasCriteria = passages.some(({ role, block }) => role === 'verification' && isBox(block));
  return hasCriteria && passages.some(({ role, block }) => role !== 'verification' && block.kind === 'text');
}
