import { chapters, flatten, isBox, labelled, plain, sentence } from './markdown/blocks.js';
import { type Block, readOutline, type Section } from './markdown/outline.js';

/** What a list of criteria is called, in the languages that plans are most often written in. */
const NAMES = [
  String.raw`(?:acceptance(?: criteria)?|success criteria|definition of done|done when)\b`,
  '[验驗]收(?:[标標][准準]|[条條]件|[准準][则則])|完成(?:[标標][准準]|[条條]件|的?定[义義])|成功[标標][准準]',
  '受け?入れ?(?:基準|条件)|完了(?:条件|基準|の定義)',
  '(?:인수|수락|수용|완료) ?(?:기준|조건)',
  'crit[eé]rios de (?:aceptaci[oó]n|aceita[cç][aã]o|aceite)',
  "crit[eè]res d['’]acceptation",
  '(?:akzeptanz|abnahme)kriterien|acceptatiecriteria',
  'criteri di accettazione|kryteria akceptacji|kabul kriterleri|tiêu chí (?:chấp nhận|nghiệm thu)',
  'критерии (?:при[её]мки|готовности)|критерії приймання',
].join('|');
/** A number, a bracket or an emoji may come before the name. */
const HEADING = new RegExp(String.raw`^\P{L}{0,8}(?:${NAMES})`, 'iu');
const BARE_LABEL = new RegExp(String.raw`${HEADING.source}\P{L}{0,3}$`, 'iu');
const MAY_HAVE_CRITERIA = new RegExp(String.raw`${NAMES}|\[[ x]\]`, 'iu');
/** A longer line is pasted data rather than a sentence. */
const LONGEST_LINE = 10_000;

/**
 * Parses a field as Markdown. Overlong lines are cut, so that a log pasted into one task does not get the
 * whole plan refused.
 */
function outlineOf(text: string, source: string): Section[] {
  const lines = text
    .split('\n')
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line));
  return readOutline(lines.join('\n'), source);
}

function scenarios(code: string): string[] {
  const lines = code.split('\n').filter((line) => !/^\s*(?:```|~~~|Feature:)/.test(line));
  const parts = lines.join('\n').split(/\n(?=[ \t]{0,16}Scenario)/);
  return parts.map((part) => part.trim().replace(/\s+/g, ' '));
}

function criteriaOf(block: Block): string[] {
  if (block.kind === 'code')
    return /^\W*gherkin|Scenario/.test(block.text) ? scenarios(block.text) : [block.text];
  if (block.kind === 'item') return [sentence(block)];
  return block.text.includes('`') ? [block.text] : block.text.split(/; |；/);
}

/** The criteria in a field that holds nothing else: a list, sentences joined by semicolons, or Gherkin. */
export function splitCriteria(text: string, source: string, warnings: string[]): string[] {
  const unescaped = text.replace(/\\n(?=[ ]{0,8}(?:[-*+]|\d+\.) )/g, '\n');
  if (unescaped.split('\n').some((line) => line.length > LONGEST_LINE))
    warnings.push(`${source} has a criterion of over ${LONGEST_LINE} characters, which is cut there.`);
  return outlineOf(unescaped, source)
    .flatMap(({ blocks }) => blocks.flatMap(criteriaOf))
    .map((each) => each.trim())
    .filter(Boolean);
}

/** The criteria inside a description: under a heading or label that says so, or else its checkboxes. */
export function findCriteria(text: string, source: string, { boxes = true } = {}): string[] {
  if (!MAY_HAVE_CRITERIA.test(text)) return [];
  const outline = outlineOf(text, source);
  const headed = chapters(outline, ({ title }) => HEADING.test(plain(title))).flatMap((all) =>
    all.flatMap(({ blocks }) => blocks),
  );
  const blocks = outline.flatMap((section) => section.blocks);
  const isLabel = (line: string) => labelled(line, HEADING) !== undefined || BARE_LABEL.test(plain(line));
  const label = blocks.findIndex((block) => block.kind === 'text' && isLabel(block.text));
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
