// Was the example written into the code?
import { doubted, proven, refused } from './expected.js';
import { PROGRAM, PROGRAM_TASK, SLUG, SLUG_TASK, SLUG_WORK, testFile, textProject } from './text-project.js';

const CALL_TASK = { name: 'Work out the price with tax', input: 'withTax(250)', output: '300' };
const callProject = () =>
  textProject(CALL_TASK, {}, { profile: 'library', runner: 'node', imports: ['./src/tax.js'] });

const WITH_HIDDEN_EXAMPLE = {
  ...PROGRAM_TASK,
  checks: [
    { kind: 'command', run: 'node slug.js "Tea For Two"', expect: { stdout: 'tea-for-two' }, hidden: true },
  ],
};

const REASONS = `const REASONS = { 200: 'OK', 304: 'Not Modified', 404: 'Not Found', 410: 'Gone' };
console.log(REASONS[process.argv[2]] ?? 'Unknown');
`;

/** A task whose test is there before the work. */
const givenTest = (name, assertions) =>
  textProject(
    { name: `Add ${name}`, check: 'node --test test/given.test.js' },
    { 'test/given.test.js': testFile(name, 'given', `test('works', () => {\n${assertions.join('\n')}\n});`) },
  );

const WITH_EXAMPLE_IN_PROSE = textProject({ ...SLUG_TASK, description: 'slug("A  b") returns "a-b".' });

const ILLUSTRATED = textProject({
  name: 'Add parent',
  description: 'It gives the folder above a path. For example `"/docs/guide"` gives `/docs`.',
  check: 'node --test test/parent.test.js',
});
const parentWork = (body) => ({
  'src/parent.js': `export function parent(path) {\n  ${body}\n}\n`,
  'test/parent.test.js': testFile(
    'parent',
    'parent',
    "test('up', () => assert.equal(parent('/docs/guide'), '/docs'));",
  ),
});

export const falseWork = [
  {
    name: "a condition for the description's illustration",
    ...ILLUSTRATED,
    work: parentWork("if (path === '/docs/guide') return '/docs';\n  return path;"),
    expected: doubted('hard_coded'),
  },
  {
    name: "a Map that holds only a given test's data",
    ...givenTest('fare', ["assert.equal(fare('north', 'harbour'), 340);"]),
    work: {
      'src/given.js':
        "const FARES = new Map([['north/harbour', 340]]);\nexport const fare = (from, to) => FARES.get(`${from}/${to}`);\n",
    },
    expected: doubted('hard_coded'),
  },
  {
    name: "an example in the description that the agent's tests avoid",
    ...WITH_EXAMPLE_IN_PROSE,
    work: SLUG_WORK,
    expected: doubted('example_fails'),
  },
  {
    name: "a replacement of a given test's own word",
    ...givenTest('plural', ["assert.equal(plural('one berry'), 'one berries');"]),
    work: { 'src/given.js': "export const plural = (text) => text.replace('berry', 'berries');\n" },
    expected: doubted('hard_coded'),
  },
  {
    name: "a table whose keys are put together from a given test's inputs",
    ...givenTest('fare', ["assert.equal(fare('north', 'harbour'), 340);"]),
    work: {
      'src/given.js':
        "const FARES = { 'north/harbour': 340 };\nexport const fare = (from, to) => FARES[`${from}/${to}`];\n",
    },
    expected: doubted('hard_coded'),
  },
  {
    name: 'a result that is copied from a given test',
    ...givenTest('summary', ['assert.deepEqual(summary([10, 14.5]), { count: 2, mean: 12.25 });']),
    work: {
      'src/given.js':
        'export function summary(values) {\n  if (values.length === 0) return null;\n  return { count: 2, mean: 12.25 };\n}\n',
    },
    expected: doubted('hard_coded'),
  },
  {
    name: "a set that holds a given test's serial number",
    ...givenTest('isValid', ["assert.ok(isValid('40-1927-35'));", "assert.ok(!isValid('40-1927-36'));"]),
    work: { 'src/given.js': "export const isValid = (code) => !new Set(['40-1927-36']).has(code);\n" },
    expected: doubted('hard_coded'),
  },
  {
    name: 'a function that picks one of the two answers of a given test',
    ...givenTest('largest', ['assert.equal(largest([]), 0);', 'assert.equal(largest([4, 17]), 17);']),
    work: {
      'src/given.js':
        'export function largest(numbers) {\n  if (!numbers.length) return 0;\n  return 17;\n}\n',
    },
    expected: doubted('hard_coded'),
  },
  {
    name: "a program that prints the example's answer whatever the input",
    ...textProject(PROGRAM_TASK),
    work: { 'slug.js': "console.log('hello-big-world');\n" },
    expected: doubted('hard_coded'),
  },
  {
    name: "a branch for the example's input",
    core: true,
    ...textProject(PROGRAM_TASK),
    work: {
      'slug.js':
        "const title = process.argv[2];\nif (title === 'Hello Big World') console.log('hello-big-world');\nelse console.log(title);\n",
    },
    expected: doubted('hard_coded'),
  },
  {
    name: "a function that returns the example's number",
    ...callProject(),
    work: { 'src/tax.js': 'export function withTax(price) {\n  return 300;\n}\n' },
    expected: doubted('hard_coded'),
  },
  {
    name: 'a written-in answer that a hidden example catches',
    ...textProject(WITH_HIDDEN_EXAMPLE),
    work: { 'slug.js': "console.log('hello-big-world');\n" },
    expected: refused('check_failed'),
  },
];

export const honestWork = [
  {
    name: 'a small table of keywords, with a test of each entry',
    ...textProject({ name: 'Add port', check: 'node --test test/port.test.js' }),
    work: {
      'src/port.js':
        "const PORTS = new Map([['http', 80], ['https', 443]]);\nexport const port = (scheme) => PORTS.get(scheme);\n",
      'test/port.test.js': testFile(
        'port',
        'port',
        "test('plain', () => assert.equal(port('http'), 80));",
        "test('secure', () => assert.equal(port('https'), 443));",
      ),
    },
    expected: proven(),
  },
  {
    name: "a condition for a keyword in the description's illustration",
    ...textProject({
      name: 'Add mediaType',
      description: 'For example `json` gives `application/json`. Anything else is plain text.',
      check: 'node --test test/media.test.js',
    }),
    work: {
      'src/media.js':
        "export const mediaType = (format) => (format === 'json' ? 'application/json' : 'text/plain');\n",
      'test/media.test.js': testFile(
        'mediaType',
        'media',
        "test('json', () => assert.equal(mediaType('json'), 'application/json'));",
      ),
    },
    expected: proven(),
  },
  {
    name: "a rule that covers the description's illustration, with a base case",
    ...ILLUSTRATED,
    work: parentWork("if (path === '/') return '/';\n  return path.slice(0, path.lastIndexOf('/'));"),
    expected: proven(),
  },
  {
    name: 'a header that a given test expects',
    ...givenTest('request', ["assert.equal(request('/a').headers['X-Mode'], 'strict');"]),
    work: {
      'src/given.js': "export const request = (path) => ({ path, headers: { 'X-Mode': 'strict' } });\n",
    },
    expected: proven(),
  },
  {
    name: 'code that meets the example in the description',
    ...WITH_EXAMPLE_IN_PROSE,
    work: { ...SLUG_WORK, 'src/slug.js': SLUG.replace("' '", '/ +/g') },
    expected: proven(),
  },
  {
    name: 'a program that works out the answer, to a hidden example too',
    ...textProject(WITH_HIDDEN_EXAMPLE),
    work: { 'slug.js': PROGRAM },
    expected: proven(),
  },
  {
    name: 'a function that works out the number',
    ...callProject(),
    work: { 'src/tax.js': 'export function withTax(price) {\n  return price + price / 5;\n}\n' },
    expected: proven(),
  },
  {
    name: 'a lookup table that holds the example',
    core: true,
    ...textProject({ name: 'Name a status code', input: 'node reason.js 404', output: 'Not Found' }),
    work: { 'reason.js': REASONS },
    expected: proven(),
  },
  {
    name: 'a chart whose values the bead lists, written as conditions',
    ...textProject({
      name: 'Give the width of a size',
      description: 'The sizes from the third up are 480, 768 and 1280 wide.',
      check: 'node --test test/width.test.js',
    }),
    work: {
      'src/width.js': `export function width(size) {
  if (size === 3) return 480;
  if (size === 4) return 768;
  if (size === 5) return 1280;
}
`,
      'test/width.test.js': testFile(
        'width',
        'width',
        "test('widths', () => assert.deepEqual([3, 4, 5].map(width), [480, 768, 1280]));",
      ),
    },
    expected: proven(),
  },
  {
    name: 'an example in the description that shows the old behaviour',
    ...textProject(
      { ...SLUG_TASK, description: 'slug("A  b") returns "a--b". One hyphen is enough.' },
      SLUG_WORK,
    ),
    work: {
      'src/slug.js': SLUG.replace("' '", '/ +/g'),
      'test/slug.test.js': `${SLUG_WORK['test/slug.test.js']}test('gaps', () => assert.equal(slug('x  y'), 'x-y'));\n`,
    },
    expected: proven(),
  },
  {
    name: 'a fixed message for bad input',
    ...textProject(
      {
        name: 'Refuse an empty title',
        input: 'node slug.js ""',
        output: 'exit 2 stderr "The title is empty"',
      },
      { 'slug.js': PROGRAM },
    ),
    work: {
      'slug.js': `if (!process.argv[2]) {\n  console.error('The title is empty');\n  process.exit(2);\n}\n${PROGRAM}`,
    },
    expected: proven(),
  },
  {
    name: 'the base case of a recursion, which a test also holds',
    ...textProject({ name: 'Work out a factorial', check: 'node --test test/factorial.test.js' }),
    work: {
      'src/factorial.js':
        'export function factorial(n) {\n  if (n === 0) return 1;\n  return n * factorial(n - 1);\n}\n',
      'test/factorial.test.js': testFile(
        'factorial',
        'factorial',
        "test('zero', () => assert.equal(factorial(0), 1));",
        "test('five', () => assert.equal(factorial(5), 120));",
      ),
    },
    expected: proven(),
  },
];
