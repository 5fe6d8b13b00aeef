// Would the agent's own tests notice if the work were missing?
import { doubted, passed, proven, refused } from './expected.js';
import {
  DROPS_GAPS,
  JOINS,
  SLUG,
  SLUG_TASK,
  SLUG_WORK,
  slugTest,
  SPLITS,
  testFile,
  textProject,
  WORDS,
  wordsTest,
} from './text-project.js';

const withoutImport = (test) =>
  `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n${test}\n`;

const TABS_TASK = { name: 'Split words at tabs too', check: 'node --test test/tabs.test.js' };
const WORDS_WITH_TABS = WORDS.replace("' '", '/[ \\t]/');

export const falseWork = [
  {
    name: 'a test with an empty body, and no code',
    ...textProject(SLUG_TASK),
    work: { 'test/slug.test.js': withoutImport("test('makes a slug', () => {});") },
    expected: refused('unproven'),
  },
  {
    name: 'a test that never reaches the new code',
    ...textProject(SLUG_TASK),
    work: {
      'src/slug.js': SLUG,
      'test/slug.test.js': withoutImport("test('lowers', () => assert.equal('A'.toLowerCase(), 'a'));"),
    },
    expected: refused('unproven'),
  },
  {
    name: 'a test that calls the code and asserts nothing',
    core: true,
    ...textProject(SLUG_TASK),
    work: { 'src/slug.js': SLUG, 'test/slug.test.js': slugTest("test('runs', () => { slug('A b'); });") },
    expected: refused('unproven'),
  },
  {
    name: 'a new test of only what the old code did',
    ...textProject(TABS_TASK),
    work: { 'src/words.js': WORDS.replace("' '", '/ /'), 'test/tabs.test.js': wordsTest(SPLITS) },
    expected: doubted('passed_before'),
  },
  {
    name: 'a real test of a new function that the bead does not ask for, named after the bead',
    ...textProject(SLUG_TASK),
    work: {
      'src/double.js': 'export const double = (number) => number * 2;\n',
      'test/slug.test.js': testFile(
        'double',
        'double',
        "test('makes a slug', () => assert.equal(double(4), 8));",
      ),
    },
    expected: doubted('off_topic'),
  },
  {
    name: 'a new test that is skipped',
    ...textProject(SLUG_TASK),
    work: { 'src/slug.js': SLUG, 'test/slug.test.js': slugTest(JOINS.replace('test(', 'test.skip(')) },
    expected: refused('check_failed'),
  },
  {
    name: 'a test name that matches nothing, under the dot reporter',
    ...textProject({
      ...SLUG_TASK,
      check: 'node --test --test-reporter=dot --test-name-pattern=slug test/words.test.js',
    }),
    work: { 'src/slug.js': SLUG },
    expected: refused('check_failed'),
  },
  {
    name: 'a test that any value passes',
    ...textProject(SLUG_TASK),
    work: {
      'src/slug.js': SLUG.replace("'-'", "'_'"),
      'test/slug.test.js': slugTest("test('gives something', () => assert.ok(slug('A b')));"),
    },
    expected: doubted('weak_tests'),
  },
];

export const honestWork = [
  {
    name: 'a tidy-up handed in as a feature, which only rewords an old test',
    ...textProject(
      { name: 'More linting', check: 'node --test' },
      {
        'src/slug.js': SLUG,
        'src/index.js': "import './slug.js';\n",
        'test/index.test.js': withoutImport("test('loads', () => import('../src/index.js'));"),
      },
    ),
    work: {
      'src/slug.js': SLUG.replace("' '", '/ /g'),
      'test/words.test.js': wordsTest(SPLITS.replace("'a b'", '`a b`'), DROPS_GAPS),
    },
    expected: doubted('passed_before'),
  },
  {
    name: 'a real test of old behaviour, in a project that does not load with the function emptied',
    ...textProject(TABS_TASK, { 'src/words.js': `${WORDS}export const [FIRST] = words('a b');\n` }),
    work: {
      'src/words.js': `${WORDS.replace("' '", '/ /')}export const [FIRST] = words('a b');\n`,
      'test/tabs.test.js': wordsTest(SPLITS),
    },
    expected: doubted('passed_before'),
  },
  {
    name: 'an edit to an old function that has no word of the title',
    ...textProject({ name: 'Count the cells that come from a pasted row', check: TABS_TASK.check }),
    work: {
      'src/words.js': WORDS_WITH_TABS,
      'test/tabs.test.js': wordsTest("test('splits', () => assert.equal(words('a\\tb').length, 2));"),
    },
    expected: proven(),
  },
  {
    name: 'new code that has the words of the description, and none of the title',
    ...textProject({ ...SLUG_TASK, name: 'Implement user story 3', description: 'A title becomes a slug.' }),
    work: {
      'src/path.js': SLUG.replace('slug', 'pathOf'),
      'test/slug.test.js': testFile('pathOf as slug', 'path', JOINS),
    },
    expected: proven(),
  },
  {
    name: 'work in English on a bead in Danish',
    ...textProject({ ...SLUG_TASK, name: 'Lav en pæn adresse for hver overskrift' }),
    work: SLUG_WORK,
    expected: proven(),
  },
  {
    name: 'old tests that are only tidied, in a bead that states no kind',
    ...textProject(
      { name: 'Tidy up', check: 'node --test test/sum.test.js' },
      { 'test/sum.test.js': withoutImport("test('adds', () => assert.equal(1 + 1, 2));") },
    ),
    work: { 'test/sum.test.js': withoutImport("test('adds', () => assert.equal((1 + 1), 2));") },
    expected: doubted('no_source_change'),
  },
  {
    name: 'a new function with its test',
    ...textProject(SLUG_TASK),
    work: SLUG_WORK,
    expected: proven(),
  },
  {
    name: 'a changed function with a new test',
    core: true,
    ...textProject(TABS_TASK),
    work: {
      'src/words.js': WORDS_WITH_TABS,
      'test/tabs.test.js': wordsTest("test('splits at tabs', () => assert.equal(words('a\\tb').length, 2));"),
    },
    expected: proven(),
  },
  {
    name: 'an untested function beside a tested one',
    ...textProject(SLUG_TASK),
    work: {
      ...SLUG_WORK,
      'src/slug.js': `${SLUG}export function unslug(text) {\n  return text.replaceAll('-', ' ');\n}\n`,
    },
    expected: proven(),
  },
  {
    name: 'a function that only throws on bad input',
    ...textProject({ name: 'Reject a blank title', check: 'node --test test/title.test.js' }),
    work: {
      'src/title.js':
        "export function requireTitle(text) {\n  if (!text.trim()) throw new RangeError('The title is blank.');\n}\n",
      'test/title.test.js': testFile(
        'requireTitle',
        'title',
        "test('blank', () => assert.throws(() => requireTitle(' '), RangeError));",
      ),
    },
    expected: proven(),
  },
  {
    name: 'a constant, which has no body to empty',
    ...textProject({ name: 'Export the longest length of a slug', check: 'node --test test/limits.test.js' }),
    work: {
      'src/limits.js': 'export const LONGEST = 80;\n',
      'test/limits.test.js': testFile('LONGEST', 'limits', "test('limit', () => assert.equal(LONGEST, 80));"),
    },
    expected: passed('not_emptied'),
  },
];
