// The small node:test project that most cases start from, and the pieces of work that they share.
import { nodeTest } from '../../support/corpus.js';

/** A node:test file that imports `names` from a module in `src/`. */
export function testFile(names, module, ...tests) {
  const imports = [
    "import assert from 'node:assert/strict';",
    "import { test } from 'node:test';",
    `import { ${names} } from '../src/${module}.js';`,
  ];
  return [...imports, ...tests, ''].join('\n');
}

export const WORDS = `export function words(text) {
  return text.split(' ').filter(Boolean);
}
`;
export const SPLITS = "test('splits at spaces', () => assert.deepEqual(words('a b'), ['a', 'b']));";
export const DROPS_GAPS = "test('drops gaps', () => assert.equal(words('a  b').length, 2));";
export const wordsTest = (...tests) => testFile('words', 'words', ...tests);

/** This fails the test "drops gaps". */
export const WORDS_WITH_GAPS = WORDS.replace('.filter(Boolean)', '');

export const SLUG = `export function slug(title) {
  return title.toLowerCase().replaceAll(' ', '-');
}
`;
export const JOINS =
  "test('joins the words', () => assert.equal(slug('Hello Big World'), 'hello-big-world'));";
export const slugTest = (...tests) => testFile('slug', 'slug', ...tests);

export const SLUG_TASK = { name: 'Make a slug from a title', check: 'node --test test/slug.test.js' };
export const SLUG_WORK = { 'src/slug.js': SLUG, 'test/slug.test.js': slugTest(JOINS) };

/** The same task as a program, which an example checks. */
export const PROGRAM_TASK = {
  name: 'Print the slug of a title',
  input: 'node slug.js "Hello Big World"',
  output: 'hello-big-world',
};
export const PROGRAM = "console.log(process.argv[2].toLowerCase().replaceAll(' ', '-'));\n";

/** A project with `words` and its two tests. The suite runs without npm, which would only take time. */
export function textProject(task, files = {}, spec = {}) {
  const usual = { 'src/words.js': WORDS, 'test/words.test.js': wordsTest(SPLITS, DROPS_GAPS) };
  return nodeTest({ ...usual, ...files }, task, { test_command: 'node --test', ...spec });
}

export const STATUS = `export function status(isFresh) {
  return 200;
}
`;
export const STATUS_FIXED = STATUS.replace('200', 'isFresh ? 304 : 200');
export const STALE = "test('stale', () => assert.equal(status(false), 200));";
export const FRESH = "test('fresh', () => assert.equal(status(true), 304));";
export const statusTest = (...tests) => testFile('status', 'status', ...tests);

/** A project in which the bead's own test, "fresh", is there already and fails. */
export function statusProject(task = {}, files = {}, spec = {}) {
  const usual = { 'src/status.js': STATUS, 'test/status.test.js': statusTest(STALE, FRESH) };
  const usualTask = { name: 'Answer 304 to a fresh request', check: 'node --test test/status.test.js' };
  return textProject({ ...usualTask, ...task }, { ...usual, ...files }, spec);
}
