import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readLog } from '../../src/adapters/failure/index.js';
import { project, ROOT } from '../support/project.js';

// Each log is a real tool's output on a small failing project, with its paths rewritten to /home/dev/app.
const FOLDER = join(ROOT, 'test', 'fixtures', 'logs');
const SOURCES =
  'src/syn.js src/slug.js src/slug.ts src/lint.js src/lib.rs test/slug.test.js tests/test_slug.py tests/slug.rs slug.py slug/slug.go slug/slug_test.go';
const fixture = (name) => readFileSync(join(FOLDER, `${name}.log`), 'utf8');
const sources = () => project(Object.fromEntries(SOURCES.split(' ').map((path) => [path, '']))).dir;
const read = (chunks, root = sources()) => readLog({ env: {} }, [chunks].flat(), root);

test.each([
  ['vitest', 'vitest', 'slug > joins words', 'test/slug.test.js:5'],
  ['vitest-colour', 'vitest', 'slug > joins words', 'test/slug.test.js:5'],
  ['jest', 'jest', 'slug > joins words', 'test/slug.test.js:5'],
  ['jest-colour', 'jest', 'slug > joins words', 'test/slug.test.js:5'],
  ['mocha', 'mocha', 'slug > joins words', 'test/slug.test.js:5'],
  ['mocha-colour', 'mocha', 'slug > joins words', 'test/slug.test.js:5'],
  ['node-spec', 'node:test', 'slug > joins words', 'test/slug.test.js:5'],
  ['node-tap', 'node:test', 'slug > joins words', 'test/slug.test.js:5'],
  ['vitest-tap', 'tap', 'slug > joins words', 'test/slug.test.js:5'],
  ['tape', 'tap', 'joins words > should be strictly equal', 'test/slug.test.js:5'],
  ['vitest-junit', 'junit', 'slug > joins words', 'test/slug.test.js:5'],
  ['node-junit', 'junit', 'joins words', 'test/slug.test.js:5'],
  ['pytest-junit', 'junit', 'test_joins_words', 'tests/test_slug.py:5'],
  ['pytest', 'pytest', 'test_joins_words', 'tests/test_slug.py:5'],
  ['pytest-colour', 'pytest', 'test_joins_words', 'tests/test_slug.py:5'],
  ['pytest-short', 'pytest', 'test_joins_words', 'tests/test_slug.py:5'],
  ['unittest', 'unittest', 'SlugTest.test_joins_words', 'tests/test_slug.py:7'],
  ['go', 'go', 'TestSlug/joins_words', 'slug/slug_test.go:8'],
  ['go-verbose', 'go', 'TestSlug/joins_words', 'slug/slug_test.go:8'],
  ['cargo', 'cargo', 'joins_words', 'tests/slug.rs:3'],
])('%s gives the test, both values and the place', async (log, tool, name, location) => {
  const { evidence } = await read(fixture(log));
  const found = evidence.tests.find((failed) => failed.name === name);
  expect(evidence.tool).toBe(tool);
  expect(found).toMatchObject({ location, file: location.split(':')[0] });
  expect([found.expected, found.actual].map((value) => value.slice(1, -1))).toEqual([
    'hello-world',
    'hello_world',
  ]);
});

test.each(['vitest', 'jest', 'mocha', 'node-spec', 'node-tap', 'node-junit', 'vitest-tap'])(
  '%s places a crash in the source, and reads a diff the right way round',
  async (log) => {
    const [, crash, diff] = (await read(fixture(log))).evidence.tests;
    expect(crash).toMatchObject({
      location: 'src/slug.js:2',
      message: expect.stringContaining('toLowerCase'),
    });
    expect([diff.expected, diff.actual].map((value) => /count"?: (\d)/.exec(value)[1])).toEqual(['2', '1']);
  },
);

test.each([
  ['tsc', { kind: 'compile_error', location: 'src/slug.ts:1', exception: 'TS2322' }],
  ['tsc-colour', { kind: 'compile_error', location: 'src/slug.ts:1', exception: 'TS2322' }],
  ['eslint', { kind: 'compile_error', location: 'src/lint.js:2', tool: 'eslint' }],
  ['eslint-colour', { kind: 'compile_error', location: 'src/lint.js:2', tool: 'eslint' }],
  ['jest-syntax', { kind: 'compile_error', location: 'src/syn.js:2' }],
  ['pytest-reversed', { tests: [{ expected: '3', actual: '4' }] }],
  ['pytest-async', { message: expect.stringContaining('async def functions are not natively supported') }],
  ['pytest-usage', { kind: 'broken_check', message: expect.stringContaining('--covx=app') }],
  ...['jest', 'mocha', 'vitest'].map((tool) => [
    `${tool}-hunk`,
    { tests: [{ expected: '… "z" …', actual: '… "y" …' }] },
  ]),
  ['go-compile', { kind: 'compile_error', location: 'slug/slug.go:6' }],
  ['cargo-compile', { kind: 'compile_error', location: 'src/lib.rs:3', exception: 'E0308' }],
  ['go-panic', { kind: 'crash', location: 'slug/slug.go:6' }],
  ['unittest', { kind: 'crash', location: 'slug.py:2', exception: 'AttributeError' }],
  ['pytest-missing', { kind: 'missing_module', subject: 'unidecode_x', location: 'tests/test_slug.py:1' }],
  ['vitest-missing', { kind: 'missing_module', subject: '../src/missing.js' }],
  ...['jest', 'mocha', 'node'].map((tool) => [
    `${tool}-missing`,
    { kind: 'missing_module', subject: 'left-pad-x' },
  ]),
  ...['jest', 'mocha', 'vitest'].map((tool) => [`${tool}-timeout`, { kind: 'timeout' }]),
  ...['jest', 'mocha', 'vitest', 'pytest', 'go', 'cargo'].map((tool) => [
    `${tool}-none`,
    { kind: 'broken_check' },
  ]),
])('%s is %j', async (log, expected) => {
  expect((await read(fixture(log))).evidence).toMatchObject(expected);
});

const prefixed = (prefix) => (text) => text.replace(/^/gm, prefix);

test.each([
  ['a BOM and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['GitHub timestamps', prefixed('2026-03-01T10:20:30.1234567Z ')],
  ['the job and step of gh run view', prefixed('test (20)\tRun npm test\t2026-03-01T10:20:30.1234567Z ')],
  ['Jenkins timestamps', prefixed('[2026-03-01T10:20:30.123Z] ')],
  ['clock times', prefixed('10:20:30 ')],
  ['an npm banner', (text) => `\n> app@1.0.0 test\n> run\n\n${text}`],
  [
    'pieces of seven bytes',
    (text) =>
      [...Array(Math.ceil(Buffer.byteLength(text) / 7)).keys()].map((n) =>
        Buffer.from(text).subarray(n * 7, n * 7 + 7),
      ),
  ],
])('every log reads the same with %s', async (_name, change) => {
  const root = sources();
  for (const file of readdirSync(FOLDER)) {
    const text = fixture(file.replace('.log', ''));
    expect((await read(change(text), root)).evidence, file).toEqual((await read(text, root)).evidence);
  }
});

test('a signature ignores times, ports, temporary paths and line numbers, but not values', async () => {
  const signature = async (text) => (await read(text)).evidence.signature;
  const log = (n, what = 'ECONNREFUSED') =>
    `Error: ${what} 127.0.0.1:${n}0 after ${n}ms in /tmp/run-${n}/x\n    at f (src/slug.js:${n}:1)`;
  expect(await signature(log(4001))).toBe(await signature(log(5002)));
  expect(await signature(log(4001))).not.toBe(await signature(log(4001, 'EPIPE')));
  expect(await signature(fixture('jest'))).not.toBe(
    await signature(fixture('jest').replaceAll('hello_world', 'x')),
  );
});

test('an unknown log keeps its most telling line', async () => {
  const steps = 'step ok, 0 errors\n'.repeat(500);
  const { evidence, trace } = await read(`${steps}deploy: fatal: bucket "assets" is read-only\n${steps}bye`);
  expect(evidence).toMatchObject({ kind: 'unknown', message: 'deploy: fatal: bucket "assets" is read-only' });
  expect(trace).toMatch(/read-only[^]*bye$/);
});

test('an assertion that quotes another error is still a wrong value', async () => {
  const { evidence } = await read(fixture('vitest').replaceAll('hello_world', 'connection refused'));
  expect(evidence.kind).toBe('wrong_value');
});

test('lines that end in CR alone are refused with the cause', async () => {
  await expect(read(fixture('go').replaceAll('\n', '\r'))).rejects.toMatchObject({ code: 'bad_line_ends' });
});

test('a failure whose log is UTF-16 is recorded, with a warning that names the cause', async () => {
  const at = project({ 'test.log': Buffer.from(`\uFEFF${fixture('go')}`, 'utf16le') });
  const [{ id }] = await at.plan({ behaviors: [{ name: 'Join words' }] });
  const report = ['bead-status', id, '--status', 'failed', '--reason', 'It hangs', '--output', 'test.log'];
  const { exit, data } = await at.json(report);
  expect(exit).toBe(0);
  expect(data.feedback).toMatchObject({ result: 'failed', error: { message: 'It hangs' } });
  expect(data.warnings.join()).toMatch(/not UTF-8.*recorded without it/);
});

test.each([
  ['vitest', ' FAIL  ', ' FAIL  \u001b[42m main \u001b[49m '],
  ['vitest', ' FAIL  ', ' FAIL  |main| '],
  ['jest', 'FAIL ', 'FAIL \u001b[7m main \u001b[27m '],
])("%s's label of a project is not taken for the file", async (log, plain, labelled) => {
  const root = sources();
  const text = fixture(log).replaceAll(plain, labelled);
  expect((await read(text, root)).evidence).toEqual((await read(fixture(log), root)).evidence);
});

test('a count of calls is not read as a value', async () => {
  const said = 'AssertionError: expected "spy" to be called 1 times, but got 0 times';
  const { evidence } = await read(` FAIL  test/slug.test.js > calls\n${said}\n ❯ test/slug.test.js:5:3\n`);
  expect(evidence.message).toBe(`calls: ${said}`);
});
