import type { Leftover, Task } from '../../../domain/import/plan.js';
import { oneLine } from '../../../domain/text.js';
import type { PlanFile } from '../plan-file.js';
import { type Block, hasBox, type Section } from './outline.js';

export const flatten = (blocks: readonly Block[]): Block[] =>
  blocks.flatMap((block) => [block, ...flatten(block.children)]);
export const isBox = (block: Block) => block.box !== undefined;
export const holdsBox = (block: Block) => flatten([block]).some(isBox);
export const boxesIn = (sections: readonly Section[]) =>
  sections.flatMap(({ blocks }) => flatten(blocks)).filter(isBox);

/** Text without bold marks, or the italics round all of it. Code spans stay as they are. */
export function plain(text: string): string {
  const parts = text
    .split('`')
    .map((part, index) => (index % 2 === 0 ? part.replace(/(?<!\/)\*\*(?!\/)/g, '') : part));
  return parts
    .join('`')
    .trim()
    .replace(/^([_*])([^_*].*)\1$/, '$2');
}

/** The value of a `Label: value` line whose label matches. */
export function labelled(text: string, label: RegExp): string | undefined {
  const [, name = '', value = ''] = /^[_*]?([^:：]{1,40})[:：](.*)$/s.exec(plain(text)) ?? [];
  return label.test(name.replace(/[_*]$/, '').trim()) ? value.trim() : undefined;
}

/** Blocks as Markdown again, without those that are tasks of their own. */
export function render(
  blocks: readonly Block[],
  omit: (block: Block) => boolean = () => false,
  pad = '',
): string {
  const lines = blocks.flatMap((block) => {
    if (omit(block)) return [];
    const bullet = block.number ? `${block.number}. ` : '- ';
    const box = block.box ? `[${block.box}] ` : '';
    const lead = block.kind === 'item' ? bullet + box : '';
    const own = pad + lead + block.text.replaceAll('\n', `\n${pad}`);
    return [own, render(block.children, omit, `${pad}  `)].filter(Boolean);
  });
  return lines.join('\n');
}

/** A list item and everything under it, on one line. */
export const sentence = (block: Block) =>
  flatten([block])
    .map(({ text }) => plain(text))
    .join(' ');

/** The section and those around it, innermost first. */
export function lineage(section: Section | undefined): Section[] {
  return section ? [section, ...lineage(section.parent)] : [];
}

/** Each section that `pick` accepts, followed by the sections inside it. */
export function chapters(
  sections: readonly Section[],
  pick: (section: Section) => boolean,
): [Section, ...Section[]][] {
  const found = new Map<Section, [Section, ...Section[]]>();
  for (const section of sections) {
    const head = lineage(section).find(pick);
    if (head === section) found.set(section, [section]);
    else if (head) found.get(head)?.push(section);
  }
  return [...found.values()];
}

export const titleOf = (sections: readonly Section[]) =>
  plain(sections.find(({ level }) => level === 1)?.title ?? '');

/** The first paragraph under a heading that matches. */
export function paragraphUnder(sections: readonly Section[], heading: RegExp): string | undefined {
  const section = sections.find(({ title }) => heading.test(plain(title)));
  return section?.blocks.find(({ kind }) => kind === 'text')?.text;
}

/** Only a tick means done. Authors use other marks in different ways, so those count as started. */
export function boxState({ box }: Pick<Block, 'box'>): Task['state'] {
  if (box === undefined || box === ' ') return undefined;
  return 'x✓✔'.includes(box) ? 'done' : 'started';
}

/** Every line with a checkbox that is in none of the used blocks, whether or not the outline shows it. */
export function unusedBoxes(file: PlanFile, used: readonly Block[]): Leftover[] {
  const taken = new Set<number>();
  for (const { line, kind, text } of flatten(used)) {
    const length = kind === 'code' ? text.split('\n').length : 1;
    for (let offset = 0; offset < length; offset++) taken.add(line + offset);
  }
  const homes = new Map(
    file.outline.flatMap((section) => boxesIn([section]).map(({ line }) => [line, section.title])),
  );
  return file.text.split('\n').flatMap((raw, index) => {
    const text = raw.trim();
    const home = homes.get(index + 1);
    if (taken.has(index + 1) || !(home !== undefined || hasBox(text.replace(/^[> ]+/, '')))) return [];
    const reason =
      home === undefined
        ? 'inside a code block, quote or comment'
        : `not a task${home && `, under "${oneLine(plain(home), 60)}"`}`;
    return { where: `${file.name}:${index + 1}`, text: oneLine(text, 120), reason };
  });
}
