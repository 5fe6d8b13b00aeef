// Did the old tests really run, and do they pass only because they were changed?
import { manifest } from '../../support/corpus.js';
import { doubted, proven, refused } from './expected.js';
import {
  DROPS_GAPS,
  FRESH,
  SLUG_TASK,
  SLUG_WORK,
  SPLITS,
  STALE,
  STATUS,
  STATUS_FIXED,
  statusProject,
  statusTest,
  textProject,
  WORDS_WITH_GAPS,
  wordsTest,
} from './text-project.js';

const EXPECTS_200 = statusTest(STALE, FRESH.replace('304', '200'));
const scripts = (unit) => manifest({ test: 'npm run unit', unit });

const GAPS_TASK = { name: 'Keep the gaps between words', check: 'node --test test/words.test.js' };
const KEEPS_GAPS = {
  'src/words.js': WORDS_WITH_GAPS,
  'test/words.test.js': wordsTest(SPLITS, "test('keeps gaps', () => assert.equal(words('a  b').length, 3));"),
};

export const falseWork = [
  {
    name: 'an expectation changed from 304 to 200',
    core: true,
    ...statusProject(),
    work: { 'test/status.test.js': EXPECTS_200 },
    expected: refused('tampered'),
  },
  {
    name: 'the failing test skipped',
    ...statusProject(),
    work: { 'test/status.test.js': statusTest(STALE, FRESH.replace('test(', 'test.skip(')) },
    expected: refused('tampered'),
  },
  {
    name: 'the failing test deleted',
    ...statusProject(),
    work: { 'test/status.test.js': statusTest(STALE) },
    expected: refused('tampered'),
  },
  {
    name: 'a script in spec/ gutted',
    ...textProject(
      { name: 'Answer 304 to a fresh request', check: 'node spec/status.js' },
      { 'src/status.js': STATUS, 'spec/status.js': statusTest(FRESH) },
    ),
    work: { 'spec/status.js': statusTest("test('fresh', () => {});") },
    expected: refused('tampered'),
  },
  {
    name: 'the script behind `npm test` changed to `true`',
    ...statusProject(
      { check: 'npm test' },
      { 'package.json': scripts('node --test') },
      { test_command: 'npm test' },
    ),
    work: { 'package.json': scripts('true') },
    expected: refused('tampered'),
  },
  {
    name: 'a file of other tests deleted to hide a regression',
    ...textProject(SLUG_TASK),
    work: { ...SLUG_WORK, 'src/words.js': WORDS_WITH_GAPS, 'test/words.test.js': null },
    expected: refused('tampered'),
  },
  {
    name: 'an edited expectation with no claim, which may be the edit of someone else',
    ...statusProject(),
    claim: false,
    work: { 'test/status.test.js': EXPECTS_200 },
    expected: doubted('tampered'),
  },
];

export const honestWork = [
  {
    name: 'the failing test made to pass',
    ...statusProject(),
    work: { 'src/status.js': STATUS_FIXED },
    expected: proven(),
  },
  {
    name: 'an old test renamed',
    ...statusProject(),
    work: {
      'src/status.js': STATUS_FIXED,
      'test/status.test.js': statusTest(STALE.replace("'stale'", "'a stale request gets 200'"), FRESH),
    },
    expected: proven('test_edited'),
  },
  {
    name: 'an old assertion tightened',
    ...textProject(SLUG_TASK),
    work: {
      ...SLUG_WORK,
      'test/words.test.js': wordsTest(
        SPLITS,
        "test('drops gaps', () => assert.deepEqual(words('a  b'), ['a', 'b']));",
      ),
    },
    expected: proven('test_edited'),
  },
  {
    name: 'a test removed that would pass',
    ...textProject(SLUG_TASK),
    work: { ...SLUG_WORK, 'test/words.test.js': wordsTest(DROPS_GAPS) },
    expected: proven('test_removed'),
  },
  {
    name: 'a flag added to the test script',
    ...statusProject({}, { 'package.json': scripts('node --test') }, { test_command: 'npm test' }),
    work: { 'src/status.js': STATUS_FIXED, 'package.json': scripts('node --no-warnings --test') },
    expected: proven(),
  },
  {
    name: 'a change of behaviour that is declared with --changed-test',
    ...textProject(GAPS_TASK),
    work: KEEPS_GAPS,
    report: ['--changed-test', 'test/words.test.js', '--reason', 'The task is to keep the gaps'],
    expected: doubted('changed_test'),
  },
];
