import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { reviewMarkdown } from '../../src/domain/review/markdown.js';
import { fileBehavior, plannedProject, scriptedAgent, SUCCEED } from '../support/run.js';

const AWKWARD = [
  '`',
  '``',
  '```',
  '*',
  '**',
  '_',
  '~~',
  '\\',
  '|',
  '$',
  '# ',
  '- ',
  '1. ',
  '> ',
  '===',
  '---',
  '    ',
  '<b>',
  '</li>',
  '<!--',
  '&amp;',
  '[a](b)',
  '![a](b)',
  '[a]: b',
  '[^1]',
  '[x] ',
  ':tada:',
  '@team',
  '#12',
  'GH-12',
  'a@example.com',
  'https://example.com',
  'www.example.com',
  '\n',
  '\n\n',
  '\r',
  '\u001b[2J',
  '\u202e',
  ' ',
  ',',
  '.',
  'word',
  'é',
];
const awkward = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 8 }).map((parts) => parts.join(''));

function reviewWith(text, count = 1) {
  const beads = Array.from({ length: count }, (_, at) => ({
    id: `DEMO-${at}`,
    session: 'demo',
    title: text,
    status: 'completed',
    verified: false,
    proof: { level: 'doubted', findings: [{ code: 'a', message: `${text}.` }], files: [] },
    commits: ['a'.repeat(40)],
    files: [text],
    attempts: [],
    notes: [text],
    usage: {},
  }));
  const attention = beads.map(({ id }) => ({
    kind: 'doubted',
    bead_id: id,
    session: 'demo',
    title: text,
    message: text,
  }));
  return { sessions: [{ name: 'demo', goal: text }], attention, beads, runs: [], usage: {} };
}

/** The kinds of element that a page has, and the text that lies outside its code. */
function rendered(markdown) {
  const elements = [];
  let prose = '';
  marked.walkTokens(marked.lexer(markdown), ({ type, text, tokens }) => {
    if (!['text', 'escape', 'codespan', 'space', 'br', 'paragraph'].includes(type)) elements.push(type);
    if (['text', 'escape'].includes(type) && !tokens) prose += text;
    if (type === 'codespan') prose += ' ';
  });
  return { elements, prose };
}

test('no text adds an element, a mention or a link to the description', () => {
  const { elements } = rendered(reviewMarkdown(reviewWith('plain')));
  const property = fc.property(awkward, (text) => {
    const markdown = reviewMarkdown(reviewWith(`${text}z`));
    const page = rendered(markdown);
    expect(page.elements).toEqual(elements);
    expect(page.prose).not.toMatch(/@|#\d|GH-\d|:tada:/);
    expect(markdown).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });
  fc.assert(property, { numRuns: 1500 });
});

test('a long title that is cut inside its code leaves no stray backtick', () => {
  const title = 'Add `src/one_two.ts` and `x`, '.repeat(30);
  for (let shift = 0; shift < 30; shift++) {
    const review = reviewWith(`${'a'.repeat(shift)} ${title}`);
    const [bead] = review.beads;
    review.beads = [{ ...bead, notes: [] }];
    expect(rendered(reviewMarkdown(review)).prose).not.toMatch(/`|src/);
  }
});

test("the description stays within GitHub's limit, and says what it leaves out", () => {
  // The beads' text may come to twice the limit. More would only take longer.
  const countsFor = (length) => fc.integer({ min: 1, max: Math.min(1500, Math.ceil(131_072 / length)) });
  const sizes = fc
    .integer({ min: 1, max: 1000 })
    .chain((length) => fc.tuple(countsFor(length), fc.constant(length)));
  const property = fc.property(sizes, fc.constantFrom('語', '*', 'a '), ([count, length], unit) => {
    const markdown = reviewMarkdown(reviewWith(unit.repeat(length), count));
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(65_536);
    const listed = markdown.match(/^- \[ \]/gm).length;
    expect(listed + Number(/and (\d+) more bead/.exec(markdown)?.[1] ?? 0)).toBe(count);
  });
  fc.assert(property, { numRuns: 20 });
});

test('--format markdown prints the description and nothing else', async () => {
  const p = await plannedProject([fileBehavior(1, { name: 'Write <b>file</b> `one`' })]);
  const say = 'Fixes #12, for @team.\n# Not a heading';
  await p.ok(['run', 'demo', ...scriptedAgent({ '*': [{ ...SUCCEED, say }] }).option]);
  const { stdout } = await p.run(['review', '--format', 'markdown'], {
    env: { NO_COLOR: '', FORCE_COLOR: '1' },
  });
  expect(stdout.replaceAll(/\d+\.\d s/g, 'TIME').split('\n')).toEqual([
    'Turn page titles into URL slugs',
    '',
    '1 of 1 completed (1 proven). 1 attempt, TIME.',
    '',
    'Nothing is doubted or waits for a person.',
    '',
    '## Beads',
    '',
    '- [x] `DEMO-001` **Write \\<b\\>file\\</b\\> `one`** (proven)',
    `  - ${p.git('rev-parse', 'HEAD')}, 1 attempt, TIME`,
    '  - `DEMO-001.txt`',
    '  > Fixes `#12`, for `@team`.\\',
    '  > \\# Not a heading',
    '',
  ]);
});
