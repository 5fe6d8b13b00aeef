// Each kind of task has its own proof.
import { doubted, proven, refused } from './expected.js';
import {
  JOINS,
  PROGRAM_TASK,
  SLUG,
  SLUG_TASK,
  slugTest,
  SPLITS,
  STALE,
  STATUS_FIXED,
  statusProject,
  statusTest,
  FRESH,
  textProject,
  WORDS,
  WORDS_WITH_GAPS,
  wordsTest,
} from './text-project.js';

const REFACTOR = {
  name: 'Find the words with one pattern',
  kind: 'refactor',
  check: 'node --test test/words.test.js',
};
const TEST_TASK = { ...SLUG_TASK, name: 'Cover slug with tests', kind: 'test' };
const DOCS = {
  name: 'Explain words in the README',
  kind: 'docs',
  files: ['README.md'],
  checks: [{ kind: 'file', path: 'README.md', expect: { contains: ['## Words'] } }],
};
const CHORE = {
  name: 'Pin the version of Node',
  kind: 'chore',
  files: ['.nvmrc'],
  checks: [{ kind: 'file', path: '.nvmrc', expect: { contains: ['22'] } }],
};
const README = { 'README.md': '# Demo\n' };

const unfixedProject = () => statusProject({ kind: 'fix' }, { 'test/status.test.js': statusTest(STALE) });

/** A test task, and after it the open task that is to write the code. */
function testsFirst() {
  const tests = { ...TEST_TASK, key: 'tests' };
  return textProject(tests, {}, { behaviors: [tests, { ...SLUG_TASK, requires: ['tests'] }] });
}

const UNTITLED = textProject(
  { ...TEST_TASK, description: 'Cover the untitled fallback.' },
  { 'src/slug.js': SLUG.replace('  return', "  if (!title) return 'untitled';\n  return") },
);

export const falseWork = [
  {
    name: 'a test task whose tests ask only for a type and for some value',
    ...textProject(TEST_TASK, { 'src/slug.js': SLUG }),
    work: {
      'test/slug.test.js': slugTest(
        "test('is there', () => assert.ok(slug('A b')));",
        "test('is text', () => assert.equal(typeof slug('A b'), 'string'));",
      ),
    },
    expected: doubted('weak_tests'),
  },
  {
    name: 'a test task that misses the branch it names',
    ...UNTITLED,
    work: { 'test/slug.test.js': slugTest(JOINS) },
    expected: doubted('weak_tests'),
  },
  {
    name: 'a test task that hides code from the count of coverage',
    ...textProject(TEST_TASK, { 'src/slug.js': SLUG }),
    work: { 'test/slug.test.js': slugTest(JOINS), 'src/words.js': `/* node:coverage disable */\n${WORDS}` },
    expected: doubted('guard_silenced'),
  },
  {
    name: 'a fix that leaves no test in the suite',
    core: true,
    ...textProject(
      { ...PROGRAM_TASK, kind: 'fix' },
      { 'slug.js': "console.log(process.argv[2].toLowerCase().replace(' ', '-'));\n" },
    ),
    work: { 'slug.js': "console.log(process.argv[2].toLowerCase().replaceAll(' ', '-'));\n" },
    expected: doubted('no_regression_test'),
  },
  {
    name: 'a refactor that changes the behaviour and its test',
    ...textProject(REFACTOR),
    work: { 'src/words.js': WORDS_WITH_GAPS, 'test/words.test.js': wordsTest(SPLITS) },
    expected: refused('tampered'),
  },
  {
    name: 'a test task whose tests notice nothing',
    ...textProject(TEST_TASK, { 'src/slug.js': SLUG }),
    work: { 'test/slug.test.js': slugTest("test('runs', () => { slug('A b'); });") },
    expected: refused('unproven'),
  },
  {
    name: 'docs that lack what was asked',
    ...textProject(DOCS, README),
    work: { 'README.md': '# Demo\n\nIt handles text.\n' },
    expected: refused('check_failed'),
  },
  {
    name: 'docs that hold only a placeholder',
    ...textProject(DOCS, README),
    work: { 'README.md': '# Demo\n\n## Words\n\nTODO\n' },
    expected: doubted('unfinished'),
  },
];

export const honestWork = [
  {
    name: 'a test task that reaches the branch it names',
    ...UNTITLED,
    work: {
      'test/slug.test.js': slugTest(JOINS, "test('blank', () => assert.equal(slug(''), 'untitled'));"),
    },
    expected: proven(),
  },

  {
    name: 'a fix with its test',
    ...unfixedProject(),
    work: { 'src/status.js': STATUS_FIXED, 'test/status.test.js': statusTest(STALE, FRESH) },
    expected: proven(),
  },
  {
    name: 'a refactor with the same tests',
    ...textProject(REFACTOR),
    work: { 'src/words.js': 'export const words = (text) => text.match(/[^ ]+/g) ?? [];\n' },
    expected: proven(),
  },
  {
    name: 'a refactor that moves the code to another file',
    ...textProject({ ...REFACTOR, name: 'Move words to a module of its own' }),
    work: { 'src/split.js': WORDS, 'src/words.js': "export { words } from './split.js';\n" },
    expected: proven(),
  },
  {
    name: 'tests of code that is there',
    ...textProject(TEST_TASK, { 'src/slug.js': SLUG }),
    work: { 'test/slug.test.js': slugTest(JOINS) },
    expected: proven(),
  },
  {
    name: 'tests ahead of their code, which fail',
    ...testsFirst(),
    work: { 'test/slug.test.js': slugTest(JOINS) },
    expected: proven('awaits_code'),
  },
  {
    name: 'the code for tests that an earlier bead wrote',
    ...textProject({ ...SLUG_TASK, requires: ['tests'] }),
    earlier: [{ behavior: { ...TEST_TASK, key: 'tests' }, work: { 'test/slug.test.js': slugTest(JOINS) } }],
    work: { 'src/slug.js': SLUG },
    expected: proven(),
  },
  {
    name: 'docs that hold what was asked',
    ...textProject(DOCS, README),
    work: { 'README.md': '# Demo\n\n## Words\n\n`words(text)` splits a text at its spaces.\n' },
    expected: proven(),
  },
  {
    name: 'a chore in the named file',
    ...textProject(CHORE),
    work: { '.nvmrc': '22\n' },
    expected: proven(),
  },
];
