import type { Leftover } from '../../../domain/import/plan.js';
import { oneLine } from '../../../domain/text.js';
import type { PlanFile } from '../plan-file.js';
import { plain } from './blocks.js';
import { type Block, type Section, visibleLines } from './outline.js';
import { roleOf, rolesAround, type SectionRole } from './roles.js';

/** An outermost block with all that is under it, as its author wrote it. */
export interface Passage {
  block: Block;
  section: Section;
  text: string;
  /** From the label above it, or else from the nearest heading that has one. */
  role: SectionRole | undefined;
  /** True for a line such as `**Non-goals:**`, which only heads what follows. */
  isLabel: boolean;
}

const LABEL = /^(?:\*\*[^*]{1,80}\*\*[:：]?|__[^_]{1,80}__[:：]?|[^.!?]{1,80}[:：])$/;

/** A Markdown file as passages of its own text, for the formats that keep an author's paragraphs. */
export class Page {
  readonly sections: Section[];
  private readonly lines: string[];
  /** The line after each section's own text. */
  private readonly ends = new Map<Section, number>();
  private readonly found = new Map<Section, Passage[]>();

  constructor(readonly file: PlanFile) {
    this.sections = file.outline;
    this.lines = visibleLines(file.text);
    this.sections.forEach((section, index) => {
      this.ends.set(section, this.sections[index + 1]?.line ?? this.lines.length + 1);
    });
  }

  private between(first: number, end: number): string {
    const text = this.lines.slice(first - 1, end - 1).join('\n');
    return text.trimEnd().replace(/\n+(?:---+|\*\*\*+)$/, '');
  }

  passagesOf(section: Section): Passage[] {
    const known = this.found.get(section);
    if (known) return known;
    const [headed] = rolesAround(section, this.sections);
    let labelled: SectionRole | undefined;
    const passages = section.blocks.map((block, index): Passage => {
      const end = section.blocks[index + 1]?.line ?? this.ends.get(section) ?? 0;
      const isLabel = block.kind === 'text' && LABEL.test(block.text);
      if (isLabel) labelled = roleOf(block.text);
      // A paragraph ends the list that a label heads.
      else if (block.kind === 'text' && section.blocks[index - 1]?.kind === 'item') labelled = undefined;
      const inline =
        block.kind === 'text' ? /^([^:：]{1,40})[:：]\s*\S/.exec(plain(block.text))?.[1] : undefined;
      const role = (inline === undefined ? undefined : roleOf(inline)) ?? labelled ?? headed;
      return { block, section, text: this.between(block.line, end), role, isLabel };
    });
    this.found.set(section, passages);
    return passages;
  }

  get passages(): Passage[] {
    return this.sections.flatMap((section) => this.passagesOf(section));
  }

  /** A section's own text, without its heading. */
  textOf(section: Section): string {
    const [first] = section.blocks;
    return first ? this.between(first.line, this.ends.get(section) ?? 0) : '';
  }

  /** Each stretch of front matter or comments, which the rendered page does not show. */
  hiddenText(): Leftover[] {
    const raw = this.file.text.split('\n');
    const isHidden = (index: number) => this.lines[index] === '' && raw[index]?.trim() !== '';
    const leftovers: Leftover[] = [];
    for (let index = 0; index < raw.length; index++) {
      if (!isHidden(index)) continue;
      const first = index;
      while (this.lines[index + 1] === '') index++;
      leftovers.push({
        where: `${this.file.name}:${first + 1}`,
        text: oneLine(raw.slice(first, Math.min(index + 1, first + 10)).join(' '), 120),
        reason: raw[first] === '---' ? 'front matter' : 'a comment',
      });
    }
    return leftovers;
  }
}
