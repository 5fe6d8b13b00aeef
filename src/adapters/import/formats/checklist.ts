import { assertFewEnough, newPlan, type Plan } from '../../../domain/import/plan.js';
import { digest, slug } from '../../../domain/text.js';
import { boxesIn, holdsBox, isBox, plain, titleOf, unusedBoxes } from '../markdown/blocks.js';
import { toTask } from '../markdown/numbered.js';
import type { Block, Section } from '../markdown/outline.js';
import { Page, type Passage } from '../markdown/page.js';
import { addSurroundings, guardsIn } from '../markdown/surroundings.js';
import { hasOnlyTemplateBoxes } from '../markdown/task-boxes.js';
import type { Importer } from '../plan-file.js';

const isTask = (block: Block) => isBox(block) && block.text !== '';

/**
 * Makes a task of each box. A box has no id, so its words serve as one. Boxes with the same words are told
 * apart by their parent or heading.
 */
function collect(
  blocks: readonly Block[],
  section: Section,
  plan: Plan,
  ids: Set<string>,
  parent?: string,
): void {
  for (const block of blocks) {
    if (!isTask(block)) {
      collect(block.children, section, plan, ids, parent);
      continue;
    }
    const title = plain(block.text);
    const words = slug(title) || digest(title);
    let id = ids.has(words) ? `${parent ?? slug(section.title)}/${words}` : words;
    if (ids.has(id)) id = `${id}-${digest(title).slice(0, 4)}`;
    ids.add(id);
    const labels = section.level > 1 ? [plain(section.title)] : [];
    const task = { ...toTask(id, title, block, isTask), parent, labels };
    plan.tasks.push(/^~~.*~~$/.test(title) && !task.state ? { ...task, state: 'skipped' } : task);
    collect(block.children, section, plan, ids, id);
  }
}

/**
 * True for a passage about the whole list rather than one box, such as an unindented "**Exit criteria**: …".
 */
const isAboutSection = ({ block, role }: Passage) =>
  role === 'non-goals' || /^\*\*[^*]{1,40}(?:\*\*:|:\*\*)/.test(block.text);

/**
 * Separates the boxes from the other passages. A paragraph or code block after a box describes that box, and
 * is moved under it.
 */
function describeBoxes(passages: readonly Passage[]): { blocks: Block[]; rest: Passage[] } {
  const blocks: Block[] = [];
  const rest: Passage[] = [];
  let described: Block | undefined;
  for (const passage of passages) {
    const { block, role, isLabel } = passage;
    if (holdsBox(block) && role !== 'non-goals') {
      const copy = { ...block, children: [...block.children] };
      blocks.push(copy);
      described = isTask(copy) ? copy : undefined;
    } else if (described && block.kind !== 'item' && !isLabel && !isAboutSection(passage)) {
      described.children.push(block);
    } else {
      rest.push(passage);
      described = undefined;
    }
  }
  return { blocks, rest };
}

export const checklist: Importer = {
  format: 'checklist',
  detects: (file) =>
    !/\.(?:ya?ml|[cm]?[jt]s|py|html)$/i.test(file.name) &&
    boxesIn(file.outline).some(isTask) &&
    !hasOnlyTemplateBoxes(file.outline),
  read(file) {
    const tasks = boxesIn(file.outline).filter(isTask);
    assertFewEnough(tasks.length);
    const page = new Page(file);
    const plan = newPlan(titleOf(file.outline), { guards: guardsIn(page.passages) });
    plan.leftovers = unusedBoxes(file, tasks);
    const ids = new Set<string>();
    const around: Passage[] = [];
    for (const section of page.sections) {
      const { blocks, rest } = describeBoxes(page.passagesOf(section));
      collect(blocks, section, plan, ids);
      for (const passage of rest) {
        const { block, role } = passage;
        const isAmongTasks = blocks.length > 0 && role !== 'non-goals' && role !== 'verification';
        if (block.kind === 'item' && isAmongTasks) {
          const where = `${file.name}:${block.line}`;
          plan.leftovers.push({
            where,
            text: block.text.slice(0, 120),
            reason: 'a list item without a checkbox',
          });
        } else around.push(passage);
      }
    }
    addSurroundings(plan, page, around);
    return plan;
  },
};
