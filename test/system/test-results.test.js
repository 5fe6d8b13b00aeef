import { describe, expect, test } from 'vitest';
import { runnerCommand } from '../../src/domain/checks/runner-command.js';
import { testCommand } from '../../src/domain/checks/test-command.js';
import {
  outcomes,
  resultOf,
  RUNNER_MODULES,
  SLUG,
  suite,
  suiteOutcomes,
  testedProject,
  thrownResult,
} from '../support/test-results.js';

const NO_TESTS = { passed: false, message: 'ran no tests' };
const nodeProject = (files) =>
  testedProject({ 'package.json': {}, 'slug.cjs': SLUG, ...files }, RUNNER_MODULES);
const loadError = (file, text) => ({
  file,
  outcome: 'failed',
  load_error: true,
  message: expect.stringContaining(text),
});

function aimed(runner, script, file) {
  return testCommand({ test_runner: runner, runner_command: runnerCommand(runner, script, 'npm') }, { file });
}

describe('the runners of JavaScript', () => {
  test.each(['jest', 'mocha', 'mocha --no-warnings', 'mocha --parallel', 'bun test'])('`%s`', async (run) => {
    const imports = run === 'bun test' ? "const { describe, it } = require('bun:test');" : '';
    const seen = await nodeProject({ 'test/a.test.js': suite(imports) }).observe(run);
    expect(outcomes(seen)).toEqual(suiteOutcomes('test/a.test.js'));
    expect(resultOf(seen, 'test/a.test.js > slug > throws')).toMatchObject({
      ...thrownResult('test/a.test.js'),
      frames: expect.arrayContaining([{ file: 'slug.cjs', line: 2 }]),
    });
    expect(resultOf(seen, 'test/a.test.js > slug > counts').message).toMatch(/^AssertionError/);
  });

  test.each(['jest', 'mocha', 'bun test', 'playwright test'])(
    '`%s` names a file that does not load',
    async (run) => {
      const seen = await nodeProject({ 'test/a.test.js': "require('./unwritten.js');" }).observe(run);
      expect(seen.tests).toMatchObject([loadError('test/a.test.js', 'unwritten.js')]);
    },
  );

  test('Playwright tells its projects apart, and all skipped is no pass', async () => {
    const at = nodeProject({
      'playwright.config.js': "module.exports = { projects: [{ name: 'one' }, { name: 'two' }] };",
      'a.spec.js': `const { test, expect } = require('@playwright/test');
        test('counts', () => expect(1).toBe(2));
        test.skip('later', () => {});
        test.fail('later still', () => expect(1).toBe(2));`,
    });
    const seen = await at.observe('playwright test -g counts');
    expect(seen.tests).toMatchObject([
      { id: 'a.spec.js > [one] > counts', expected: '2', actual: '1' },
      { id: 'a.spec.js > [two] > counts', outcome: 'failed' },
    ]);
    expect(await at.observe('playwright test -g later')).toMatchObject(NO_TESTS);
  });

  test('a workspace passes if a test of one package does', async () => {
    const at = nodeProject({
      'pnpm-workspace.yaml': 'packages: [a, b]',
      'a/package.json': { name: 'a', scripts: { test: 'jest --passWithNoTests' } },
      'b/package.json': { name: 'b', scripts: { test: 'mocha' } },
      'b/test/b.js': "it('joins', () => {});",
    });
    const seen = await at.observe('pnpm -r test');
    expect(outcomes(seen)).toEqual({ 'b/test/b.js > joins': 'passed' });
    expect(seen.passed).toBe(true);
  });

  const PLAYWRIGHT = "const it = require('@playwright/test').test;";

  test.each([
    ['jest', 'jest --testPathIgnorePatterns integration', ''],
    ['jest', 'jest --roots integration other', ''],
    ['mocha', 'mocha --reporter ./r.js other', ''],
    ['playwright', 'playwright test --pass-with-no-tests --project one', PLAYWRIGHT],
  ])('%s: a command made from `%s` runs its one file', async (runner, script, imports) => {
    const at = nodeProject({
      'r.js': 'module.exports = class {};',
      'playwright.config.js': "module.exports = { projects: [{ name: 'one' }] };",
      'integration/a.test.js': `${imports} it('aimed at', () => {});`,
      'other/b.test.js': `${imports} it('other', () => {});`,
    });
    const seen = await at.observe(aimed(runner, script, 'integration/a.test.js'));
    expect(seen.tests).toMatchObject([{ name: 'aimed at', outcome: 'passed' }]);
  });
});

describe('Python', () => {
  const files = {
    'slug.py': 'def slug():\n    raise TypeError("no title")\n',
    'test_a.py': `import unittest
from slug import slug

class Slug(unittest.TestCase):
    def test_joins(self): pass
    def test_throws(self): slug()
    @unittest.skip("later")
    def test_waits(self): pass
    @unittest.expectedFailure
    def test_known(self): slug()
`,
    'test_b.py': 'from slug import unwritten\n',
  };

  test.each(['pytest', 'PYTHONPATH=. pytest -p no:cacheprovider', 'python3 -m unittest', 'make test'])(
    '`%s`',
    async (run) => {
      const at = testedProject({ ...files, Makefile: 'test:\n\tpytest -q\n' });
      const seen = await at.observe(run);
      expect(outcomes(seen)).toEqual({
        'test_a.py > Slug > test_joins': 'passed',
        'test_a.py > Slug > test_throws': 'failed',
        'test_a.py > Slug > test_waits': 'skipped',
        'test_a.py > Slug > test_known': 'skipped',
        'test_b.py': 'failed',
      });
      expect(resultOf(seen, 'test_a.py > Slug > test_throws')).toMatchObject({
        message: 'TypeError: no title',
        frames: [
          { file: 'slug.py', line: 2 },
          { file: 'test_a.py', line: 6 },
        ],
      });
      expect(resultOf(seen, 'test_b.py')).toMatchObject(
        loadError('test_b.py', "ImportError: cannot import name 'unwritten'"),
      );
      expect(seen.process.exit).toBe((await at.withoutHooks(run)).exit);
    },
  );

  test('pytest gives the values, counts its own XML once, and only xfail is no pass', async () => {
    const at = testedProject({
      'test_a.py': `import pytest, subprocess, sys

@pytest.mark.parametrize("text", ["a::b"])
def test_counts(text): assert len(text) == 2

@pytest.mark.xfail
def test_known(): assert False

def test_outer(): subprocess.run([sys.executable, "-m", "pytest", "-k", "known"], check=True)
`,
    });
    expect((await at.observe('pytest --junitxml=junit.xml')).tests).toMatchObject([
      {
        name: 'test_counts[a::b]',
        message: expect.stringMatching(/^AssertionError: assert 4 == 2/),
        expected: '2',
        actual: '4',
      },
      { name: 'test_known', outcome: 'skipped' },
      { name: 'test_outer', outcome: 'passed' },
    ]);
    expect(await at.observe('pytest -k known')).toMatchObject(NO_TESTS);
    expect((await at.observe('pytest --collect-only')).passed).toBe(true);
  });

  test('pytest names a conftest that does not load', async () => {
    const seen = await testedProject({ 'conftest.py': 'import unwritten\n' }).observe('pytest');
    expect(seen.tests).toMatchObject([loadError('conftest.py', 'ModuleNotFoundError')]);
  });

  test('pytest still stops at a collection error where the check expects some output', async () => {
    const seen = await testedProject(files).observe('pytest', {
      expect: { exit: 2, stdout_contains: ['Interrupted'] },
    });
    expect(seen.passed).toBe(true);
  });

  test("the user's sitecustomize still runs, and an isolated Python runs with no report", async () => {
    const at = testedProject({ ...files, 'site/sitecustomize.py': 'print("customised")\n' });
    const seen = await at.observe('python3 -m unittest -k joins test_a', { env: { PYTHONPATH: 'site' } });
    expect(seen.process.stdout).toBe('customised\n');
    expect(seen.tests).toHaveLength(1);
    const isolated = await at.observe('python3 -I -m unittest discover -p test_a.py -k joins');
    expect(isolated.passed).toBe(true);
    expect(isolated.tests).toBeUndefined();
  });
});

describe('Go', () => {
  const goTests = (name, body) => `package ${name}\n\nimport "testing"\n\n${body}\n`;
  const files = {
    'go.mod': 'module example.com/app\n\ngo 1.21\n',
    'a/a_test.go': goTests(
      'a',
      `func TestJoins(t *testing.T) { t.Log("quiet") }
func TestJoinsMore(t *testing.T) {
	t.Run("one word", func(t *testing.T) {})
	t.Run("two", func(t *testing.T) { t.Errorf("got 1") })
}`,
    ),
    'b/b_test.go': goTests('b', 'func TestB(t *testing.T) { Unwritten() }'),
    'c/c_test.go': goTests('c', 'func TestWaits(t *testing.T) { t.Skip() }'),
    'd/d.go': 'package d\n\nfunc D() int { return 1 }\n',
  };

  test('reports each leaf and each package that does not compile', async () => {
    const seen = await testedProject(files).observe('go test ./...');
    expect(outcomes(seen)).toEqual({
      'a/a_test.go > TestJoins': 'passed',
      'a/a_test.go > TestJoinsMore > one_word': 'passed',
      'a/a_test.go > TestJoinsMore > two': 'failed',
      'b/b_test.go > example.com/app/b': 'failed',
      'c/c_test.go > TestWaits': 'skipped',
    });
    const failed = resultOf(seen, 'a/a_test.go > TestJoinsMore > two');
    expect(failed).toMatchObject({ message: 'got 1', frames: [{ file: 'a/a_test.go', line: 8 }] });
    expect(resultOf(seen, 'b/b_test.go > example.com/app/b')).toMatchObject(
      loadError('b/b_test.go', 'undefined: Unwritten'),
    );
  });

  test.each(['./a', '-v ./a', './b', '-count=1 ./c', './d', '-C a', '-C c'])(
    'prints what `go test %s` prints',
    async (args) => {
      const at = testedProject(files);
      const shown = ({ exit, stdout, stderr }) => ({
        exit,
        stderr,
        stdout: stdout.replace(/\d+\.\d+s/g, ''),
      });
      const seen = await at.observe(`go test ${args}`);
      expect(shown(seen.process)).toEqual(shown(await at.withoutHooks(`go test ${args}`)));
    },
  );

  test('a pinned test runs alone, and is reported from the cache too', async () => {
    const at = testedProject(files);
    const run = testCommand({ test_runner: 'go' }, { file: 'a/a_test.go', name: 'TestJoins' });
    await at.observe(run);
    const again = await at.observe(run);
    expect(again.process.stdout).toContain('(cached)');
    expect(outcomes(again)).toEqual({ 'a/a_test.go > TestJoins': 'passed' });
  });

  test.each(['./c', '-cover ./d', '-json -run=Other ./a'])('`go test %s` is no pass', async (args) => {
    expect(await testedProject(files).observe(`go test ${args}`)).toMatchObject(NO_TESTS);
  });
});

describe('cargo', () => {
  const crate = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
  const files = {
    'Cargo.toml': '[workspace]\nmembers = ["a", "b"]\nresolver = "2"\n',
    'a/Cargo.toml': crate('a'),
    'a/src/lib.rs': '/// ```\n/// a::slug();\n/// ```\npub fn slug() {}\nmod words;\n',
    'a/src/words.rs': '#[test]\nfn counts() { assert_eq!(1, 2) }\n#[test]\n#[ignore]\nfn waits() {}\n',
    'a/tests/whole.rs': '#[test]\nfn joins() {}\n',
    'b/Cargo.toml': crate('b'),
    'b/src/lib.rs': '',
    'b/tests/whole.rs': '#[test]\nfn joins() {}\n',
  };

  test('goes on after a binary fails, and finds each file in a workspace', async () => {
    const seen = await testedProject(files).observe('cargo test -q');
    expect(outcomes(seen)).toEqual({
      'a/src/words.rs > words > counts': 'failed',
      'a/src/words.rs > words > waits': 'skipped',
      'a/tests/whole.rs > joins': 'passed',
      'b/tests/whole.rs > joins': 'passed',
      'a/src/lib.rs > slug (doc)': 'passed',
    });
    expect(resultOf(seen, 'a/src/words.rs > words > counts')).toMatchObject({
      expected: '2',
      actual: '1',
      frames: [{ file: 'a/src/words.rs', line: 2 }],
    });
  });

  test('names a file that does not compile', async () => {
    const at = testedProject({ ...files, 'b/tests/whole.rs': '#[test]\nfn joins() { b::unwritten() }\n' });
    const seen = await at.observe('cargo test', { cwd: 'b' });
    expect(seen.tests).toMatchObject([loadError('b/tests/whole.rs', 'cannot find function `unwritten`')]);
  });
});

test('CTest does not pass with no test, or with all of them skipped', async () => {
  const at = testedProject({
    'CTestTestfile.cmake':
      'add_test(waits false)\nset_tests_properties(waits PROPERTIES SKIP_RETURN_CODE 1)\nadd_test(joins true)\n',
  });
  expect(await at.observe('ctest -R other')).toMatchObject(NO_TESTS);
  expect(await at.observe('ctest -R waits')).toMatchObject(NO_TESTS);
  const seen = await at.observe('ctest --output-junit junit.xml');
  expect(outcomes(seen)).toEqual({ waits: 'skipped', joins: 'passed' });
  expect(seen.passed).toBe(true);
});
