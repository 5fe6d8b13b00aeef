// Does the work have all that the bead spells out, where the agent's own tests pass?
import { doubted, proven } from './expected.js';
import { JOINS, SLUG, SLUG_TASK, SLUG_WORK, slugTest, testFile, textProject, WORDS } from './text-project.js';

const slugTask = (description, files) => textProject({ ...SLUG_TASK, description }, files);
const withCode = (code) => ({ ...SLUG_WORK, 'src/slug.js': code });

const CUT = 'The slug has at most 60 characters.';
const ESCAPES = 'slug(title, separator) joins the words with the separator.';
const SIGNS = `const NAMES = { plus: '+', minus: '-' };
export const sign = (name) => NAMES[name];
`;
const signTask = (description) =>
  textProject({ name: 'Look up a sign', description, check: 'node --test test/sign.test.js' });
const SIGN_WORK = {
  'src/sign.js': SIGNS,
  'test/sign.test.js': testFile('sign', 'sign', "test('adds', () => assert.equal(sign('plus'), '+'));"),
};

const COMMAND = 'The command in src/cli.js prints the slug of its argument.';
const CLI = { 'src/cli.js': 'process.exit(2);\n' };

const TIDY = { name: 'Tidy the badge', kind: 'refactor', check: 'node --test test/words.test.js' };
const BADGE = `export function badge(user) {
  if (user.isAway) return user.name + ' is away';
  return user.name;
}
`;
const HEAD = "export const head = (text) => text.split(' ').filter(Boolean)[0];\n";

const GUIDE = {
  name: 'Document words',
  kind: 'docs',
  files: ['README.md'],
  check: 'grep -q import README.md',
};
const guide = (name) => ({ 'README.md': `\`\`\`js\nimport { ${name} } from './src/words.js';\n\`\`\`\n` });

const IN_README = 'Describe it in the README.';
const SUBJECTS = {
  ...GUIDE,
  description: 'Explain separators, punctuation, tabs and blank strings.',
};

export const falseWork = [
  {
    name: 'a special case that nothing mentions',
    ...slugTask('An accented letter loses its mark.'),
    work: SLUG_WORK,
    expected: doubted('part_missing'),
  },
  {
    name: 'code without the document that the bead asks for',
    ...slugTask(IN_README),
    work: SLUG_WORK,
    expected: doubted('part_missing'),
  },
  {
    name: 'a guide that covers none of its subjects',
    ...textProject(SUBJECTS),
    work: guide('words'),
    expected: doubted('part_missing'),
  },
  {
    name: 'a guide without the example that it was asked for',
    ...textProject({ ...GUIDE, description: 'Give an example.' }),
    work: { 'README.md': 'You can import words to split a text.\n' },
    expected: doubted('part_missing'),
  },
  {
    name: 'documentation that only changes the layout',
    ...textProject({ ...GUIDE, files: ['src/words.js'], check: 'node --test test/words.test.js' }),
    work: { 'src/words.js': `\n${WORDS}` },
    expected: doubted('no_change'),
  },
  {
    name: 'a guide with a heading and nothing under it',
    ...textProject(GUIDE),
    work: { 'README.md': `${guide('words')['README.md']}\n## Options\n` },
    expected: doubted('unfinished'),
  },
  {
    name: 'a limit that is in neither the code nor a test',
    ...slugTask(CUT),
    work: SLUG_WORK,
    expected: doubted('part_missing'),
  },
  {
    name: 'one of the two functions that the bead names',
    ...slugTask('Add slug(title), and unslug(text) to turn it back.'),
    work: SLUG_WORK,
    expected: doubted('part_missing'),
  },
  {
    name: 'an error that is never raised',
    ...slugTask('A blank title throws.'),
    work: SLUG_WORK,
    expected: doubted('part_missing'),
  },
  {
    name: 'a catch for every error, where one must still be raised',
    ...slugTask('A missing title gives an empty slug. A number must still throw.'),
    work: withCode(SLUG.replace(/return .*/, "try {\n    $&\n  } catch {\n    return '';\n  }")),
    expected: doubted('part_missing'),
  },
  {
    name: 'a message that is never given',
    ...slugTask('For a long title it warns "Shortened to fit".'),
    work: SLUG_WORK,
    expected: doubted('part_missing'),
  },
  {
    name: 'a parameter that is taken and dropped',
    ...slugTask(ESCAPES),
    work: withCode(SLUG.replace('(title)', '(title, separator)')),
    expected: doubted('part_missing'),
  },
  {
    name: 'a parameter that is marked as unused',
    ...slugTask(ESCAPES),
    work: withCode(SLUG.replace('(title)', '(title, _separator)')),
    expected: doubted('part_missing'),
  },
  ...['--since', '--stop-early', '--skip-tests'].map((flag) => ({
    name: `a missing flag, ${flag}, whose name has a word that would excuse a sentence`,
    ...slugTask(`Add ${flag} as well.`),
    work: SLUG_WORK,
    expected: doubted('part_missing'),
  })),
  {
    name: 'two of the three items of a list',
    ...signTask('It knows plus, minus and percent.'),
    work: SIGN_WORK,
    expected: doubted('part_missing'),
  },
  {
    name: 'a function that the command in the description never calls',
    ...slugTask(COMMAND, CLI),
    work: SLUG_WORK,
    expected: doubted('not_connected'),
  },
  {
    name: 'a comment that admits a stand-in',
    ...textProject(SLUG_TASK),
    work: withCode(`// A real implementation would drop accents as well.\n${SLUG}`),
    expected: doubted('unfinished'),
  },
  {
    name: 'an expectation with no matcher',
    ...textProject(SLUG_TASK),
    work: {
      ...SLUG_WORK,
      'test/slug.test.js': slugTest(
        "import { expect } from '../src/expect.js';",
        "test('is short', () => {\n  expect(slug('A b').length === 9);\n});",
      ),
    },
    untracked: { 'src/expect.js': 'export const expect = (value) => ({ value });\n' },
    expected: doubted('weak_tests'),
  },
  {
    name: 'a refactor that drops a case with no test',
    ...textProject(TIDY, { 'src/badge.js': BADGE }),
    work: { 'src/badge.js': 'export const badge = ({ name }) => name;\n' },
    expected: doubted('behaviour_lost'),
  },
  {
    name: 'a refactor that imports the shared function and keeps its own copy',
    ...textProject({ ...TIDY, name: 'Use words in head' }, { 'src/head.js': HEAD }),
    work: { 'src/head.js': `import { words } from './words.js';\n${HEAD}` },
    expected: doubted('not_connected'),
  },
  {
    name: 'a guide to a function that does not exist',
    ...textProject(GUIDE),
    work: guide('splitWords'),
    expected: doubted('dangling_name'),
  },
];

export const honestWork = [
  {
    name: 'a report of a fault, in a bead whose title alone says that it is a fix',
    ...textProject({ ...SLUG_TASK, name: 'Fix the slugs', description: 'The page dies with a TypeError.' }),
    work: SLUG_WORK,
    expected: proven(),
  },
  {
    name: 'code with the document that the bead asks for',
    ...slugTask(IN_README),
    work: { ...SLUG_WORK, 'README.md': '`slug` joins the words of a title.\n' },
    expected: proven(),
  },
  {
    name: 'a guide that covers its subjects',
    ...textProject(SUBJECTS),
    work: { 'README.md': 'You import it. Only a space separates words, so a tab or punctuation does not.\n' },
    expected: proven(),
  },
  {
    name: 'a guide that does not repeat why it was wanted',
    ...textProject({ ...GUIDE, description: 'Support gets the same puzzled question from customers daily.' }),
    work: guide('words'),
    expected: proven(),
  },
  {
    name: 'documentation that is all in comments',
    ...textProject({ ...GUIDE, files: ['src/words.js'], check: 'grep -q Splits src/words.js' }),
    work: { 'src/words.js': `/** Splits a text at its spaces. */\n${WORDS}` },
    expected: proven(),
  },
  {
    name: 'a limit that another module holds',
    ...slugTask(CUT, { 'src/limits.js': 'export const LONGEST = 60;\n' }),
    work: withCode(
      `import { LONGEST } from './limits.js';\n${SLUG.replace("'-')", "'-').slice(0, LONGEST)")}`,
    ),
    expected: proven(),
  },
  {
    name: 'names that are background, a later task, or already in the project',
    ...slugTask(
      'It replaces nothing in words(text). Do not use encodeURI(). A later task adds unslug(). `npx tsc --noEmit` passes.',
    ),
    work: SLUG_WORK,
    expected: proven(),
  },
  {
    name: 'an error that comes from the platform, with its test',
    ...slugTask('A missing title throws.'),
    work: {
      ...SLUG_WORK,
      'test/slug.test.js': slugTest(JOINS, "test('needs a title', () => assert.throws(() => slug()));"),
    },
    expected: proven(),
  },
  {
    name: 'a function that the command calls',
    ...slugTask(COMMAND, CLI),
    work: {
      ...SLUG_WORK,
      'src/cli.js': "import { slug } from './slug.js';\nconsole.log(slug(process.argv[2]));\n",
    },
    expected: proven(),
  },
  {
    name: 'a refactor that puts a text together in another way',
    ...textProject(TIDY, { 'src/badge.js': BADGE }),
    work: {
      'src/badge.js': 'export const badge = ({ name, isAway }) => (isAway ? `${name} is away` : name);\n',
    },
    expected: proven(),
  },
  {
    name: 'a guide to a function that exists',
    ...textProject(GUIDE),
    work: guide('words'),
    expected: proven(),
  },
];
