import { filesIn } from '../../../domain/import/mentions.js';
import { newTask, type Task } from '../../../domain/import/plan.js';
import { boxState, flatten, isBox, plain, render } from './blocks.js';
import { type Block, readBox, type Section } from './outline.js';

/** A task, and where it stands in its file. */
export interface LocatedTask {
  task: Task;
  block: Block;
  section: Section;
}

/** Splits a line into a task's id and the rest. */
export type ReadId = (block: Pick<Block, 'text' | 'number'>) => { id: string; rest: string } | undefined;

export function toTask(id: string, title: string, block: Block, isTask: (block: Block) => boolean): Task {
  const details = render(block.children, isTask);
  const files = filesIn(
    `${title}\n${render(block.children, (child) => isTask(child) || child.kind === 'code')}`,
  );
  return newTask(id, title, {
    details: details ? [details] : [],
    files,
    state: boxState(block),
    optional: block.optional,
  });
}

/** A heading with an id is the task, and the boxes under it are its steps. */
function headingAsBlock(section: Section): Block {
  const steps = flatten(section.blocks).filter(isBox);
  const done = steps.filter((step) => boxState(step) === 'done').length;
  const startedBox = done === steps.length ? 'x' : '~';
  const box = done === 0 ? ' ' : startedBox;
  return {
    kind: 'item',
    line: section.line,
    indent: 0,
    children: section.blocks,
    box,
    ...readBox(plain(section.title)),
  };
}

/** Finds the tasks: each box with an id, and each heading with an id whose boxes have none. */
export function numberedTasks(
  sections: readonly Section[],
  readId: ReadId,
  headingId: ReadId = readId,
): LocatedTask[] {
  const isTask = (block: Block) => isBox(block) && readId(block) !== undefined;
  const outer = new Set(
    sections.flatMap((section) => (flatten(section.blocks).some(isTask) ? [section, section.parent] : [])),
  );
  return sections.flatMap((section) => {
    const isHeading = !outer.has(section);
    const blocks = isHeading ? [headingAsBlock(section)] : flatten(section.blocks).filter(isTask);
    return blocks.flatMap((block) => {
      const named = (isHeading ? headingId : readId)(block);
      return named ? { task: toTask(named.id, named.rest, block, isTask), block, section } : [];
    });
  });
}

/** `1.`, `1.2` or `Task 1.2:` at the start of a line, or the number of its ordered list. */
export const dottedId: ReadId = ({ text, number }) => {
  const [all, id] =
    /^(?:task )?(\d{1,4}(?:\.\d{1,4}[a-z]?){1,5}(?=[.:)]?\s)|\d{1,4}(?=[.:)]\s))[.:)]?\s+/i.exec(
      plain(text),
    ) ?? [];
  if (all && id) return { id, rest: plain(text).slice(all.length) };
  return (number && { id: number, rest: plain(text) }) || undefined;
};

export const parentOf = (id: string) => (id.includes('.') ? id.slice(0, id.lastIndexOf('.')) : undefined);
