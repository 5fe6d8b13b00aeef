// Does the rest of the project use the work, and does it still fit?
import { doubted, proven } from './expected.js';
import {
  DROPS_GAPS,
  JOINS,
  SLUG,
  SLUG_TASK,
  SLUG_WORK,
  SPLITS,
  testFile,
  textProject,
  WORDS,
  WORDS_WITH_GAPS,
  wordsTest,
} from './text-project.js';

const COUNT = "import { words } from './words.js';\nexport const count = (text) => words(text).length;\n";
const counting = (task) =>
  textProject({ check: 'node --test test/words.test.js', ...task }, { 'src/count.js': COUNT });

const SEPARATOR = counting({ name: 'Split at a given separator' });
const AT_COMMAS = "test('commas', () => assert.deepEqual(words('a,b', ','), ['a', 'b']));";
const separatorWork = (parameter, body) => ({
  'src/words.js': `export function words(text, ${parameter}) {\n  return ${body}.filter(Boolean);\n}\n`,
  'test/words.test.js': wordsTest(SPLITS, DROPS_GAPS, AT_COMMAS),
});

const LINK = 'export const link = (title) => `/posts/${title}`;\n';
const LINKING = textProject({ ...SLUG_TASK, description: 'Use it in link().' }, { 'src/link.js': LINK });

const CLI = `import { parseArgs } from 'node:util';
import { slug } from './slug.js';
const { values, positionals } = parseArgs({ allowPositionals: true, options: { upper: { type: 'boolean' } } });
console.log(slug(positionals[0]));
`;
const FLAGGED = textProject({ ...SLUG_TASK, description: 'The command takes --upper for capitals.' });
const CLI_WITH_FLAG = CLI.replace(
  '(positionals[0])',
  "(positionals[0])[values.upper ? 'toUpperCase' : 'trim']()",
);

const MOVE = counting({ name: 'Move words() to src/text.js', kind: 'refactor' });
const MOVED = {
  'src/text.js': WORDS,
  'src/words.js': null,
  'src/count.js': COUNT.replace('words.js', 'text.js'),
  'test/words.test.js': wordsTest(SPLITS, DROPS_GAPS).replace('src/words.js', 'src/text.js'),
};
const renamed = (code) => code.replace(/words(?!\.js)/g, 'tokens');
const REEXPORT = "export { words } from './text.js';\n";

const LINK_TASK = { name: 'Make link join the words of a title', check: 'node --test test/slug.test.js' };
const LINKED = textProject(LINK_TASK, { 'src/link.js': LINK });
const linkWith = (path) => `import { slug } from './slug.js';\n${LINK.replace('title}', `${path}}`)}`;
const LINK_TEST = testFile('link', 'link', "test('joins', () => assert.equal(link('A b'), '/posts/a-b'));");

const TRIMMING = textProject({ name: 'Trim long titles in slugs', check: 'node --test test/slug.test.js' });
const SHORTEN = 'export const _shorten = (title) => title.slice(0, 20);\n';
const trimmedWork = (slug) => ({
  'src/slug.js': `${slug}${SHORTEN}`,
  'test/slug.test.js': testFile(
    '_shorten, slug',
    'slug',
    JOINS,
    "test('shortens', () => assert.equal(_shorten('a'.repeat(30)).length, 20));",
  ),
});

export const falseWork = [
  {
    name: 'a tested helper that the function in the title never reaches',
    ...LINKED,
    work: { ...SLUG_WORK, 'src/link.js': linkWith('title || slug(title)') },
    expected: doubted('unnoticed_edit'),
  },
  {
    name: 'a private helper that only its test calls',
    ...TRIMMING,
    work: trimmedWork(SLUG),
    expected: doubted('not_connected'),
  },
  {
    name: 'a new parameter that an untested caller does not give',
    ...SEPARATOR,
    work: separatorWork('separator', "text.split(arguments.length > 1 ? separator : ' ')"),
    expected: doubted('stale_call'),
  },
  {
    name: 'a helper that the function in the description never calls',
    ...LINKING,
    work: SLUG_WORK,
    expected: doubted('not_connected'),
  },
  {
    name: 'a flag that is declared and never read',
    ...FLAGGED,
    work: { ...SLUG_WORK, 'src/cli.js': CLI },
    expected: doubted('not_connected'),
  },
  {
    name: 'a move that leaves a copy behind',
    ...MOVE,
    work: { 'src/text.js': WORDS, 'src/count.js': MOVED['src/count.js'] },
    expected: doubted('part_missing'),
  },
];

export const honestWork = [
  {
    name: "a fix in a helper, tested through the title's function, which was only tidied",
    ...textProject(
      { name: 'Ignore gaps in the count', check: 'node --test test/count.test.js' },
      { 'src/words.js': WORDS_WITH_GAPS, 'test/words.test.js': wordsTest(SPLITS), 'src/count.js': COUNT },
    ),
    work: {
      'src/words.js': WORDS,
      'src/count.js': COUNT.replace('words(text).length', '[...words(text)].length'),
      'test/count.test.js': testFile('count', 'count', "test('gaps', () => assert.equal(count('a  b'), 2));"),
    },
    expected: proven(),
  },
  {
    name: 'a private method that a framework calls',
    ...textProject({ name: 'Add an upper case stream', check: 'node --test test/upper.test.js' }),
    work: {
      'src/upper.js':
        "import { Transform } from 'node:stream';\nexport class Upper extends Transform {\n  _transform(text, _, done) {\n    done(null, String(text).toUpperCase());\n  }\n}\n",
      'test/upper.test.js': testFile(
        'Upper',
        'upper',
        "test('raises', () => {\n  let seen;\n  new Upper()._transform('a', '', (_, text) => (seen = text));\n  assert.equal(seen, 'A');\n});",
      ),
    },
    expected: proven(),
  },
  {
    name: "a helper, and a test of the title's function in a file that the check does not name",
    ...LINKED,
    work: { ...SLUG_WORK, 'src/link.js': linkWith('slug(title)'), 'test/link.test.js': LINK_TEST },
    expected: proven(),
  },
  {
    name: "a helper, and only a new comment in the title's function",
    ...textProject({ name: 'Join words in lower case', check: SLUG_TASK.check }),
    work: { ...SLUG_WORK, 'src/words.js': WORDS.replace('  return', '  // Gaps are dropped.\n  return') },
    expected: proven(),
  },
  {
    name: 'a private helper that the program calls too',
    ...TRIMMING,
    work: trimmedWork(SLUG.replace('title.to', '_shorten(title).to')),
    expected: proven(),
  },
  {
    name: 'a new parameter with a default',
    ...SEPARATOR,
    work: separatorWork("separator = ' '", 'text.split(separator)'),
    expected: proven(),
  },
  {
    name: 'a helper that the function in the description calls',
    ...LINKING,
    work: {
      ...SLUG_WORK,
      'src/link.js': `import { slug } from './slug.js';\n${LINK.replace('{title}', '{slug(title)}')}`,
    },
    expected: proven(),
  },
  {
    name: 'a flag that is read',
    ...FLAGGED,
    work: { ...SLUG_WORK, 'src/cli.js': CLI_WITH_FLAG },
    expected: proven(),
  },
  {
    name: 'a move that leaves an export behind',
    ...MOVE,
    work: { 'src/text.js': WORDS, 'src/words.js': REEXPORT },
    expected: proven(),
  },
  {
    name: 'a move that the tests follow',
    ...MOVE,
    work: MOVED,
    expected: proven(),
  },
  {
    name: 'dead code that goes with its tests, with no changed test declared',
    ...textProject(
      {
        name: 'Tidy up',
        kind: 'chore',
        description: 'src/slug.js is dead code. Delete it.',
        check: 'test ! -e src/slug.js',
      },
      SLUG_WORK,
    ),
    work: { 'src/slug.js': null, 'test/slug.test.js': null },
    expected: doubted('tampered'),
  },
  {
    name: 'a new name that the tests follow, with no changed test declared',
    ...counting({ name: 'Rename words() to tokens()', kind: 'refactor' }),
    work: {
      'src/words.js': renamed(WORDS),
      'src/count.js': renamed(COUNT),
      'test/words.test.js': renamed(wordsTest(SPLITS, DROPS_GAPS)),
    },
    expected: doubted('tampered'),
  },
];
