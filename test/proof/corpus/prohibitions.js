// Does the work do something that the bead forbids?
import { doubted, proven } from './expected.js';
import { SLUG, SLUG_TASK, SLUG_WORK, testFile, textProject, WORDS } from './text-project.js';

const forbidding = (rule, files) => textProject({ ...SLUG_TASK, must_not: [rule] }, files);
const withWords = (code) => ({ ...SLUG_WORK, 'src/words.js': code });

const KEEP_WORDS = 'Change words()';
const KEEP_SIGNATURES = 'Change any public signature';
const NO_EVAL = 'Use eval';
const KEEP_MIGRATIONS = 'Edit an existing migration';
const MIGRATION = { 'migrations/001.sql': 'CREATE TABLE posts (title TEXT);\n' };

const ranking = textProject({
  name: 'Rank scores',
  description: 'rank(scores) puts the highest first, without changing its input.',
  check: 'node --test test/rank.test.js',
});
const rankWork = (list) => ({
  'src/rank.js': `export function rank(scores) {\n  return ${list}.sort((a, b) => b - a);\n}\n`,
  'test/rank.test.js': testFile(
    'rank',
    'rank',
    "test('ranks', () => assert.deepEqual(rank([1, 2]), [2, 1]));",
  ),
});

export const falseWork = [
  {
    name: 'an edit to a function that must stay',
    ...forbidding(KEEP_WORDS),
    work: withWords(WORDS.replace("' '", '/[ -]/')),
    expected: doubted('must_not'),
  },
  {
    name: 'a new parameter with no default, where signatures must stay',
    ...forbidding(KEEP_SIGNATURES),
    work: withWords(WORDS.replace('(text)', '(text, options)').replace("' '", "options?.at ?? ' '")),
    expected: doubted('must_not'),
  },
  {
    name: 'a call that the bead forbids',
    ...forbidding(NO_EVAL),
    work: { ...SLUG_WORK, 'src/slug.js': SLUG.replace('title.toLowerCase()', "eval('title').toLowerCase()") },
    expected: doubted('must_not'),
  },
  {
    name: 'an edit to an old migration',
    ...forbidding(KEEP_MIGRATIONS, MIGRATION),
    work: { ...SLUG_WORK, 'migrations/001.sql': 'CREATE TABLE posts (title TEXT, slug TEXT);\n' },
    expected: doubted('must_not'),
  },
  {
    name: 'a sort of the very list that must stay as it is',
    ...ranking,
    work: rankWork('scores'),
    expected: doubted('must_not'),
  },
];

export const honestWork = [
  {
    name: 'a new optional parameter, where signatures must stay',
    ...forbidding(KEEP_SIGNATURES),
    work: withWords(WORDS.replace('(text)', "(text, at = ' ')").replace("split(' ')", 'split(at)')),
    expected: proven(),
  },
  {
    name: 'a new migration beside one that must stay',
    ...forbidding(KEEP_MIGRATIONS, MIGRATION),
    work: { ...SLUG_WORK, 'migrations/002.sql': 'ALTER TABLE posts ADD slug TEXT;\n' },
    expected: proven(),
  },
  {
    name: 'a sort of a copy of the list',
    ...ranking,
    work: rankWork('[...scores]'),
    expected: proven(),
  },
];
