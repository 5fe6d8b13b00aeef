import { anyOf, caseless } from '../../../domain/patterns.js';
import { chapters, flatten, labelled, plain, sentence, titleOf } from '../markdown/blocks.js';
import type { Block, Section } from '../markdown/outline.js';
import { cellsOf } from '../markdown/tables.js';

export interface Story {
  id: string;
  title: string;
  text: string;
  priority: number | undefined;
  scenarios: string[];
}

/** What a Spec Kit spec.md holds. */
export interface FeatureSpec {
  goal: string;
  stories: Story[];
  /** Maps each id (`FR-1`, `SC-2`, …, without leading zeros) to its line as written. */
  requirements: Map<string, string>;
  /** Scenarios outside any story. */
  scenarios: string[];
  edge_cases: string[];
}

const EDGE_CASE_WORDS = anyOf(
  /edge[ -]cases?|边界情况|边缘情况|エッジケース|엣지 케이스|randfälle|grenzfälle/,
  /casos (?:límite|extremos|de borda)|cas limites/,
);
const EDGE_CASES = caseless`^${EDGE_CASE_WORDS}`;
const SPECIFICATION_WORDS = anyOf(
  /\bspec|[eé]specifica\S*|spécification|spezifikation|specifica(?:tion|zione|tie)/,
  /^feature|спецификация|仕様書?|[规規][格范範]\S{0,3}|명세서?|사양서?/,
);
/** "Feature Specification:" in any language. Other words before a colon are part of the goal. */
const TITLE_LABEL = caseless`^[^:：]{0,30}${SPECIFICATION_WORDS}(?: (?:de|da|di|du) [^:：]{1,20})?\s*[:：]\s*`;
const REQUIREMENT = /^\|?\s*((?:N?FR|SC)-?\d{1,4})[a-z]?\b/i;
const STORY = /(?:user story|\bUS)[ -]?0*(\d{1,3})\b|^\P{N}{2,30}(\d{1,3})\b(?=.*\bP\d\b)/iu;

/** `FR-007` and `fr7` are the same id. */
export const plainId = (id: string) => id.toUpperCase().replace(/^([A-Z]+)-?0*(?=\d)/, '$1-');

export function storyIn(text: string): string | undefined {
  const [, english, other] = STORY.exec(plain(text)) ?? [];
  const number = english ?? other;
  return number && `US${Number(number)}`;
}

const filledCells = (row: string) => cellsOf(row).map(plain).filter(Boolean);
const priorityIn = (text: string) => (/\bP\d\b/.test(text) ? Number(/\bP(\d)\b/.exec(text)?.[1]) : undefined);
const isScenario = (block: Block) =>
  block.kind === 'item' && /\bgiven\b|\bwhen\b.*\bthen\b/i.test(sentence(block).slice(0, 500));

/** The list items under an "Edge cases" heading, or after a line that says so. */
function edgeBlocks(sections: Section[]): Block[] {
  return sections.flatMap(({ title, blocks }) => {
    const headed = EDGE_CASES.test(plain(title));
    let inside = headed;
    return blocks.filter(({ kind, text }) => {
      if (kind === 'text') inside = headed || EDGE_CASES.test(plain(text));
      return inside && kind === 'item';
    });
  });
}

function headedStory(chapter: [Section, ...Section[]], edges: Set<Block>, used: Set<Block>): Story {
  const heading = plain(chapter[0].title);
  const blocks = chapter.flatMap((section) => section.blocks).filter((block) => !edges.has(block));
  const scenarios = blocks.filter(
    (block) => (block.number !== undefined || isScenario(block)) && !REQUIREMENT.test(plain(block.text)),
  );
  for (const block of scenarios) used.add(block);
  const paragraphs = blocks.filter(({ kind, text }) => kind === 'text' && !/[:：]$/.test(plain(text)));
  return {
    id: storyIn(heading) ?? '',
    title:
      heading
        .replace(/^\D{0,40}\d+[\s:：–—-]*/, '')
        .replace(/[(（][^()]*\bP\d[)）].*$/, '')
        .trim() || heading,
    text: paragraphs.map(({ text }) => plain(text)).join('\n'),
    priority: priorityIn(heading),
    scenarios: scenarios.map(sentence),
  };
}

function tabledStories(blocks: Block[]): Story[] {
  return blocks.flatMap(({ text }) => {
    const [id = '', ...cells] = text.startsWith('|') ? filledCells(text) : [];
    if (!/^US-?\d+$/i.test(id)) return [];
    const words = cells.filter((cell) => !/^P\d$/.test(cell));
    return {
      id: storyIn(id) ?? id,
      title: words[0] ?? id,
      text: words.slice(1).join('; '),
      priority: priorityIn(text),
      scenarios: [],
    };
  });
}

export function readFeatureSpec(sections: Section[]): FeatureSpec {
  const blocks = sections.flatMap((section) => flatten(section.blocks)).filter(({ kind }) => kind !== 'code');
  const edges = new Set(edgeBlocks(sections));
  const used = new Set<Block>();
  const headed = chapters(sections, ({ title, level }) => level > 1 && storyIn(title) !== undefined).map(
    (chapter) => headedStory(chapter, edges, used),
  );
  const requirements = new Map<string, string>();
  for (const block of blocks) {
    const id = REQUIREMENT.exec(plain(block.text))?.[1];
    if (id === undefined) continue;
    const text = block.text.startsWith('|') ? filledCells(block.text).join(': ') : sentence(block);
    requirements.set(plainId(id), [requirements.get(plainId(id)), text].filter(Boolean).join('\n'));
    used.add(block);
  }
  const input = blocks.map(({ text }) => labelled(text, /^input$/i)).find(Boolean) ?? '';
  return {
    goal: titleOf(sections).replace(TITLE_LABEL, '') || input,
    stories: headed.length > 0 ? headed : tabledStories(blocks),
    requirements,
    scenarios: sections
      .flatMap((section) => section.blocks)
      .filter((block) => isScenario(block) && !used.has(block) && !edges.has(block))
      .map(sentence),
    edge_cases: [...edges].map(sentence),
  };
}
