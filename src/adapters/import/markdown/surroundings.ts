// What a page says around its tasks: non-goals, how to verify, and background.
import { isGuard } from '../../../domain/import/commands.js';
import { commandsIn } from '../../../domain/import/mentions.js';
import type { Plan } from '../../../domain/import/plan.js';
import { unique } from '../../../domain/text.js';
import { boxesIn, lineage, plain, sentence } from './blocks.js';
import type { Section } from './outline.js';
import type { Page, Passage } from './page.js';
import { headingText, isPageTitle, roleOf } from './roles.js';
import { cellsOf, isTableRule } from './tables.js';

function nonGoal({ block, text }: Passage): string {
  if (block.kind === 'code') return text;
  if (text.startsWith('|')) return cellsOf(plain(text)).filter(Boolean).join(': ');
  const [, label = '', rest = ''] = /^([^:：]{1,40})[:：]\s*(.*)$/s.exec(plain(block.text)) ?? [];
  return block.kind === 'text' && roleOf(label) === 'non-goals' ? rest : sentence(block);
}

/** A heading with those above it, such as "Design › Storage". */
export function topicOf(section: Section, sections: readonly Section[]): string {
  const headed = lineage(section).filter((each) => !isPageTitle(each, sections));
  const titles = headed.map(({ title }) => headingText(title)).filter(Boolean);
  return titles.reverse().join(' › ') || 'Introduction';
}

/** The commands in the passages on verification that are fit to be guards for every bead. */
export function guardsIn(passages: readonly Passage[]): string[] {
  const verifying = passages.filter(({ role }) => role === 'verification');
  return unique(verifying.flatMap(({ text }) => commandsIn(text)).filter(isGuard));
}

/** Adds the passages that belong to no task to the plan, as prohibitions, references or notes. */
export function addSurroundings(plan: Plan, page: Page, passages: readonly Passage[]): void {
  const background = new Map<Section, string[]>();
  for (const [index, passage] of passages.entries()) {
    if (passage.role === 'non-goals') {
      const isTableHead = [passage, passages[index + 1]].some((each) => isTableRule(each?.text ?? ''));
      if (!passage.isLabel && !isTableHead) plan.must_not.push(nonGoal(passage));
      continue;
    }
    const texts = background.get(passage.section) ?? [];
    texts.push(passage.text);
    background.set(passage.section, texts);
  }
  for (const [section, texts] of background) {
    const passage = { topic: topicOf(section, page.sections), text: texts.join('\n') };
    // Text under the same heading as some boxes concerns only those tasks, so it is a reference and not a
    // note.
    const isLocal = section.level > 1 && boxesIn([section]).length > 0 && roleOf(section.title) === undefined;
    (isLocal ? plan.references : plan.notes).push(passage);
  }
  plan.leftovers.push(...page.hiddenText());
}
