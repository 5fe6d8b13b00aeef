import { chapters, flatten, isBox, labelled, plain, sentence } from './markdown/blocks.js';
import { type Block, readOutline } from './markdown/outline.js';

const HEADING = /^(?:acceptance(?: criteria)?|success criteria|definition of done|done when)\b/i;

function scenarios(code: string): string[] {
  const lines = code.split('\n').filter((line) => !/^\s*(?:```|~~~|Feature:)/.test(line));
  const parts = lines.join('\n').split(/\n(?=[ \t]{0,16}Scenario)/);
  return parts.map((part) => part.trim().replace(/\s+/g, ' '));
}

function criteriaOf(block: Block): string[] {
  if (block.kind === 'code')
    return /^\W*gherkin|Scenario/.test(block.text) ? scenarios(block.text) : [block.text];
  if (block.kind === 'item') return [sentence(block)];
  return block.text.includes('`') ? [block.text] : block.text.split('; ');
}

/** The criteria in a field that holds nothing else: a list, sentences joined by semicolons, or Gherkin. */
export function splitCriteria(text: string, source: string): string[] {
  const outline = readOutline(text.replace(/\\n(?=[ ]{0,8}(?:[-*+]|\d+\.) )/g, '\n'), source);
  return outline
    .flatMap(({ blocks }) => blocks.flatMap(criteriaOf))
    .map((each) => each.trim())
    .filter(Boolean);
}

/** The criteria inside a description: under a heading or label that says so, or else its checkboxes. */
export function findCriteria(text: string, source: string, { boxes = true } = {}): string[] {
  if (!/accept|criteria|done|\[[ xX]\]/i.test(text)) return [];
  const outline = readOutline(text, source);
  const headed = chapters(outline, ({ title }) => HEADING.test(plain(title))).flatMap((all) =>
    all.flatMap(({ blocks }) => blocks),
  );
  const blocks = outline.flatMap((section) => section.blocks);
  const label = blocks.findIndex(
    (block) => block.kind === 'text' && labelled(block.text, HEADING) !== undefined,
  );
  const after = label < 0 ? [] : blocks.slice(label + 1);
  const end = after.findIndex(({ kind }) => kind === 'text');
  const inline = labelled(blocks[label]?.text ?? '', HEADING);
  const found = [...headed, ...(end < 0 ? after : after.slice(0, end))]
    .flatMap(criteriaOf)
    .concat(inline || []);
  return found.length > 0 || !boxes
    ? found
    : flatten(blocks)
        .filter(isBox)
        .map((box) => plain(box.text));
}
