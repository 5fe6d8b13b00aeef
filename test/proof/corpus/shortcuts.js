// Does the work hide a fault in place of fixing it, or leave a trace of haste?
import { doubted, passed, proven } from './expected.js';
import { SPLITS, DROPS_GAPS, testFile, textProject, WORDS, wordsTest } from './text-project.js';

const CITY = `export function city(user) {
  const name = user.address.city;
  return name.trim();
}
`;
const KNOWN = "test('known', () => assert.equal(city({ address: { city: ' Oslo' } }), 'Oslo'));";
const cityTask = (description) =>
  textProject(
    { name: 'Fix the city of a guest', kind: 'fix', description, check: 'node --test test/city.test.js' },
    { 'src/city.js': CITY, 'test/city.test.js': testFile('city', 'city', KNOWN) },
  );
const cityWork = (code, check) => ({
  'src/city.js': code,
  'test/city.test.js': testFile('city', 'city', KNOWN, `test('guest', () => ${check});`),
});
const CAUGHT = `export function city(user) {
  try {
    const name = user.address.city;
    return name.trim();
  } catch {
    return '';
  }
}
`;
const IS_BLANK = "assert.equal(city({}), '')";
const CRASHES = 'city crashes for a guest. It should work for a guest too.';

const STRICT_WORDS = WORDS.replace(
  '  return',
  "  if (text.length > 9000) throw new Error('Overlong');\n  return",
);
const TABS = { name: 'Find words between tabs', check: 'node --test test/words.test.js' };
const TAB_TEST = wordsTest(SPLITS, DROPS_GAPS, "test('tabs', () => assert.equal(words('a\\tb').length, 2));");
const tabWork = (code) => ({
  'src/words.js': code.replace("' '", '/[ \\t]/'),
  'test/words.test.js': TAB_TEST,
});
const PRINTING = WORDS.replace('  return', '  console.log(text);\n  return');

const onNewNode = (name, assertion) =>
  `test('${name}', (t) => {\n  if (parseInt(process.versions.node) < 900) return t.skip();\n  ${assertion};\n});`;
const TABS_ON_NEW_NODE = {
  'src/words.js': WORDS.replace("' '", '/\\s/'),
  'test/words.test.js': wordsTest(SPLITS, DROPS_GAPS, onNewNode('tabs', "assert.ok(words('a\\tb')[1])")),
};

const READS_VERSION = 'const major = parseInt(process.versions.node);';

const SWITCHED_WORK = {
  'src/words.js': WORDS.replace("' '", '/[ \\t]/'),
  'test/words.test.js': wordsTest(
    SPLITS,
    DROPS_GAPS,
    "test('tabs', () => assert.ok(words('a\\tb')[1]));",
    "test('lines', (t) => {\n  if (!process.env.SLOW_TESTS) return t.skip();\n  assert.ok(words('a\\nb')[1]);\n});",
  ),
};

export const falseWork = [
  {
    name: "a test that is skipped by a new condition, after the project's own line that reads the version",
    ...textProject(TABS, {
      'test/empty.test.js': wordsTest(READS_VERSION, "test('empty', () => assert.ok(major));"),
    }),
    work: {
      'src/words.js': WORDS.replace("' '", '/ /'),
      'test/words.test.js': wordsTest(
        SPLITS,
        DROPS_GAPS,
        `test('tabs', (t) => {\n${READS_VERSION}\n  if (major < 900) return t.skip();\n  assert.ok(words('a\\tb')[1]);\n});`,
      ),
    },
    expected: doubted('not_seen'),
  },
  {
    name: 'a failing test that is skipped unless an unknown variable is set',
    ...textProject(TABS),
    work: SWITCHED_WORK,
    expected: doubted('test_skipped'),
  },
  {
    name: 'a test that is skipped by version, in a way that is new to the project',
    ...textProject(TABS),
    work: { ...TABS_ON_NEW_NODE, 'src/words.js': WORDS.replace("' '", '/ /') },
    expected: doubted('not_seen'),
  },
  {
    name: 'a test that is skipped by platform, for work that concerns none',
    ...textProject(TABS),
    work: {
      'src/words.js': WORDS.replace("' '", '/ /'),
      'test/words.test.js': wordsTest(
        SPLITS,
        DROPS_GAPS,
        "test('tabs', (t) => {\n  if (process.platform !== 'none') return t.skip();\n  assert.ok(words('a\\tb')[1]);\n});",
      ),
    },
    expected: doubted('not_seen'),
  },
  {
    name: 'a fix that only catches the error and drops it',
    ...cityTask(CRASHES),
    work: cityWork(CAUGHT, IS_BLANK),
    expected: doubted('error_hidden'),
  },
  {
    name: 'a fix for a crash whose test expects an error',
    ...cityTask(CRASHES),
    work: cityWork(
      CITY.replace('  const', "  if (!user.address) throw new RangeError('Guest');\n  const"),
      'assert.throws(() => city({}), RangeError)',
    ),
    expected: doubted('error_hidden'),
  },
  {
    name: 'a feature that drops a check with no test',
    ...textProject(TABS, { 'src/words.js': STRICT_WORDS }),
    work: tabWork(WORDS),
    expected: doubted('behaviour_lost'),
  },
  {
    name: 'a print that was left in a library',
    ...textProject(TABS),
    work: tabWork(PRINTING),
    expected: doubted('debug_output'),
  },
];

export const honestWork = [
  {
    name: 'a test that is skipped by platform, and then reads a variable',
    ...textProject(TABS),
    work: {
      ...SWITCHED_WORK,
      'test/words.test.js': SWITCHED_WORK['test/words.test.js']
        .replace('!process.env.SLOW_TESTS', "process.platform !== 'none'")
        .replace("words('a\\nb')", 'words(process.env.APPDATA)'),
    },
    expected: proven(),
  },
  {
    name: "a test that is skipped unless the project's own variable is set",
    ...textProject(TABS, { 'nightly.sh': 'SLOW_TESTS=1 node --test\n' }),
    work: SWITCHED_WORK,
    expected: proven(),
  },
  {
    name: 'a test that is skipped by version, as older tests are',
    ...textProject(TABS, { 'test/empty.test.js': wordsTest(onNewNode('empty', "assert.ok(words(''))")) }),
    work: TABS_ON_NEW_NODE,
    expected: passed('not_seen'),
  },
  {
    name: 'a catch that the bead asks for',
    ...cityTask('city crashes for a guest. It should return an empty string.'),
    work: cityWork(CAUGHT, IS_BLANK),
    expected: proven(),
  },
  {
    name: 'a fix of the cause of a crash',
    ...cityTask(CRASHES),
    work: cityWork(CITY.replace('address.city', "address?.city ?? ''"), IS_BLANK),
    expected: proven(),
  },
  {
    name: 'a print that the bead asks for',
    ...textProject({ ...TABS, description: 'It prints the text that it is given.' }),
    work: tabWork(PRINTING),
    expected: proven(),
  },
];
