// Does what passed still pass, and do the project's guards?
import { manifest } from '../../support/corpus.js';
import { doubted, passed, proven, refused } from './expected.js';
import {
  DROPS_GAPS,
  PROGRAM,
  PROGRAM_TASK,
  SLUG,
  SLUG_TASK,
  SLUG_WORK,
  slugTest,
  SPLITS,
  STATUS_FIXED,
  statusProject,
  textProject,
  WORDS_WITH_GAPS,
  wordsTest,
} from './text-project.js';

const OLD_FAILURE = {
  'test/commas.test.js': wordsTest("test('splits at commas', () => assert.equal(words('a,b').length, 2));"),
};

// The claim runs this test once. It fails on the second run alone, which is the first after the work.
const FLAKY_TEST = wordsTest(
  "import { appendFileSync, readFileSync } from 'node:fs';",
  `test('is unsteady', () => {
  const counter = process.env.XDG_CONFIG_HOME + '/runs';
  appendFileSync(counter, '.');
  assert.notEqual(readFileSync(counter, 'utf8'), '..');
});`,
);

const LINTER = `import { readdirSync, readFileSync } from 'node:fs';
for (const name of readdirSync('src')) {
  if (!readFileSync('src/' + name, 'utf8').includes('var ')) continue;
  console.log('src/' + name + ':1:1: error: var is not allowed');
  process.exitCode = 1;
}
`;
const LINTED = { guards: ['node lint.js'] };
const OLD_OFFENCE = { 'lint.js': LINTER, 'src/old.js': 'export var count = 0;\n' };
const SLUG_WITH_VAR = `var GAP = ' ';\n${SLUG.replace("' '", 'GAP')}`;

// The linter fails before the work too, so `npm test` never reaches the tests.
const STOPS_AT_LINTER = textProject(
  SLUG_TASK,
  { ...OLD_OFFENCE, 'package.json': manifest({ test: 'node lint.js && node --test' }) },
  { test_command: 'npm test' },
);
const LACKS_PROGRAM = {
  ...textProject(SLUG_TASK, {}, { test_command: 'yarn test' }),
  // It stands in front of any yarn that the machine has, and exits as the shell does for a missing program.
  untracked: { 'node_modules/.bin/yarn': '#!/bin/sh\nexit 127\n' },
};
const BUILDS_AFTER_LINTER = textProject(
  SLUG_TASK,
  {
    ...OLD_OFFENCE,
    'package.json': manifest({
      lint: 'node lint.js',
      pretest: 'npm run lint && mkdir -p dist && cp src/*.js dist',
      test: 'GAP=- node --test test/*.test.js',
    }),
    'test/words.test.js': wordsTest(SPLITS, DROPS_GAPS).replace('../src', '../dist'),
  },
  { test_command: 'npm test' },
);
const BUILT_SLUG_TEST = slugTest("test('joins', () => assert.equal(slug('a b'), `a${process.env.GAP}b`));");

const FINISHED_PROGRAM = [{ behavior: PROGRAM_TASK, work: { 'slug.js': PROGRAM } }];
const PUNCTUATION_TASK = { name: 'Drop punctuation', input: 'node slug.js "Hi!"', output: 'hi' };

export const falseWork = [
  {
    name: 'another test broken',
    ...textProject(SLUG_TASK),
    work: { ...SLUG_WORK, 'src/words.js': WORDS_WITH_GAPS },
    expected: refused('regression'),
  },
  {
    name: "four tests broken in a suite in which the bead's own test failed",
    ...statusProject({}, { 'test/more.test.js': wordsTest(SPLITS, DROPS_GAPS) }),
    work: { 'src/status.js': STATUS_FIXED, 'src/words.js': 'export const words = (text) => [text];\n' },
    expected: refused('regression'),
  },
  {
    name: 'a test broken beside an old failure',
    ...textProject(SLUG_TASK, OLD_FAILURE),
    work: { ...SLUG_WORK, 'src/words.js': WORDS_WITH_GAPS },
    expected: refused('regression'),
  },
  {
    name: 'a test broken behind a linter that already failed',
    ...STOPS_AT_LINTER,
    work: { ...SLUG_WORK, 'src/words.js': WORDS_WITH_GAPS },
    expected: refused('regression'),
  },
  {
    name: 'a test of built code broken behind a linter that already failed',
    ...BUILDS_AFTER_LINTER,
    work: { ...SLUG_WORK, 'src/words.js': WORDS_WITH_GAPS },
    expected: refused('regression'),
  },
  {
    name: "a test broken where the suite's own program is not installed",
    ...LACKS_PROGRAM,
    work: { ...SLUG_WORK, 'src/words.js': WORDS_WITH_GAPS },
    expected: refused('regression'),
  },
  {
    name: 'a broken test edited behind a linter that already failed',
    ...STOPS_AT_LINTER,
    work: { ...SLUG_WORK, 'src/words.js': WORDS_WITH_GAPS, 'test/words.test.js': wordsTest(SPLITS) },
    expected: refused('tampered'),
  },
  {
    name: "a finished bead's example broken",
    ...textProject(PUNCTUATION_TASK),
    earlier: FINISHED_PROGRAM,
    work: { 'slug.js': "console.log(process.argv[2].toLowerCase().replace(/\\W/g, ''));\n" },
    expected: refused('regression'),
  },
  {
    name: 'the suite broken, with no claim',
    ...textProject(SLUG_TASK),
    claim: false,
    work: { ...SLUG_WORK, 'src/words.js': WORDS_WITH_GAPS },
    expected: refused('regression'),
  },
  {
    name: 'a guard broken',
    core: true,
    ...textProject(SLUG_TASK, { 'lint.js': LINTER }),
    config: LINTED,
    work: { ...SLUG_WORK, 'src/slug.js': SLUG_WITH_VAR },
    expected: refused('regression'),
  },
  {
    name: 'a failing guard made worse',
    ...textProject(SLUG_TASK, OLD_OFFENCE),
    config: LINTED,
    work: { ...SLUG_WORK, 'src/slug.js': SLUG_WITH_VAR },
    expected: refused('regression'),
  },
  {
    name: 'a broken guard taken out of the config',
    ...textProject(SLUG_TASK, { 'lint.js': LINTER }),
    config: LINTED,
    work: { ...SLUG_WORK, 'src/slug.js': SLUG_WITH_VAR, '.intent/config.yaml': 'guards: []\n' },
    expected: doubted('rules_changed'),
  },
];

export const honestWork = [
  {
    name: 'work beside an old failure in the suite',
    ...textProject(SLUG_TASK, OLD_FAILURE),
    work: SLUG_WORK,
    expected: proven('failed_before'),
  },
  {
    name: 'work behind a linter that already failed',
    ...STOPS_AT_LINTER,
    work: SLUG_WORK,
    expected: proven('failed_before'),
  },
  {
    name: "work that needs the suite's build, variable and paths, behind a linter that already failed",
    ...BUILDS_AFTER_LINTER,
    work: {
      ...SLUG_WORK,
      'test/built.test.js': BUILT_SLUG_TEST.replace('../src', '../dist'),
      'test/tools/reset.js': "throw new Error('The suite does not name this file.');\n",
    },
    expected: proven('failed_before'),
  },
  {
    name: 'work behind a failing linter, in a suite that cannot be taken apart',
    ...textProject(SLUG_TASK, OLD_OFFENCE, { test_command: 'node lint.js && (node --test || exit 1)' }),
    work: SLUG_WORK,
    expected: passed('whole_suite'),
  },
  {
    name: 'work beside an old failure that a failing linter hides',
    ...STOPS_AT_LINTER,
    untracked: OLD_FAILURE,
    work: SLUG_WORK,
    expected: proven('failed_before'),
  },
  {
    name: 'work beside a flaky test',
    ...textProject(SLUG_TASK, { 'test/unsteady.test.js': FLAKY_TEST }),
    work: SLUG_WORK,
    expected: proven('flaky'),
  },
  {
    name: 'work that leaves a failing guard no worse',
    ...textProject(SLUG_TASK, OLD_OFFENCE),
    config: LINTED,
    work: SLUG_WORK,
    expected: proven('failed_before'),
  },
  {
    name: "work that keeps a finished bead's example",
    ...textProject(PUNCTUATION_TASK),
    earlier: FINISHED_PROGRAM,
    work: { 'slug.js': "console.log(process.argv[2].toLowerCase().match(/\\w+/g).join('-'));\n" },
    expected: proven(),
  },
  {
    name: 'work with no claim',
    ...textProject(SLUG_TASK),
    claim: false,
    work: SLUG_WORK,
    expected: proven(),
  },
  {
    name: 'work that the agent committed',
    ...textProject(SLUG_TASK),
    work: SLUG_WORK,
    after: 'git add src test && git commit -qm "Add slug"',
    expected: proven(),
  },
  {
    name: "work beside the user's own uncommitted stub",
    ...textProject(SLUG_TASK),
    untracked: {
      'src/draft.js': "export function title(text) {\n  throw new Error('not implemented');\n}\n",
    },
    work: SLUG_WORK,
    expected: proven(),
  },
];
