import { existsSync, mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../support/project.js';
import {
  outcomes,
  OWN_MODULES,
  resultOf,
  SLUG,
  suite,
  suiteOutcomes,
  testedProject,
  thrownResult,
} from '../support/test-results.js';

const NODE_SUITE = suite("const { describe, it } = require('node:test');");
const passing = (title) => `require('node:test').test('${title}', () => {});`;

describe('node:test', () => {
  const files = { 'slug.cjs': SLUG, 'test/a.test.js': NODE_SUITE };

  test.each(['node --test', 'node --test --test-reporter=dot', 'node test/a.test.js'])(
    '`%s`',
    async (run) => {
      const seen = await testedProject(files).observe(run);
      expect(outcomes(seen)).toEqual(suiteOutcomes('test/a.test.js'));
      expect(resultOf(seen, 'test/a.test.js > slug > throws')).toEqual(thrownResult('test/a.test.js'));
      expect(resultOf(seen, 'test/a.test.js > slug > counts')).toMatchObject({
        message: expect.stringMatching(/^AssertionError: /),
        expected: '2',
        actual: '1',
      });
    },
  );

  test('gives the real error of a file that does not load, and nothing for an empty one', async () => {
    const at = testedProject({ 'a.mjs': '', 'a.test.mjs': "import { x } from './a.mjs';", 'b.test.js': '' });
    expect((await at.observe('node --test')).tests).toEqual([
      {
        id: 'a.test.mjs',
        name: 'a.test.mjs',
        file: 'a.test.mjs',
        outcome: 'failed',
        load_error: true,
        message: "SyntaxError: The requested module './a.mjs' does not provide an export named 'x'",
        frames: [{ file: 'a.test.mjs', line: 1 }],
      },
    ]);
  });

  test('follows scripts into a folder, and numbers the tests of a second run', async () => {
    const scripts = { test: 'npm run unit && npm run unit', unit: 'node --test' };
    const at = testedProject({ 'web/package.json': { scripts }, 'web/a.test.js': passing('joins') });
    const seen = await at.observe('npm test', { cwd: 'web' });
    expect(outcomes(seen)).toEqual({
      'web/a.test.js > joins': 'passed',
      'web/a.test.js > joins #2': 'passed',
    });
  });

  test('leaves alone a runner that a test starts', async () => {
    const outer = `require('node:test').test('outer', () => {
      const { NODE_TEST_CONTEXT, ...env } = process.env;
      require('node:assert').doesNotMatch(JSON.stringify(env), /intent-hook|intent-tests-/);
      require('node:child_process').execSync('node --test inner.js', { env });
    });`;
    const seen = await testedProject({ 'a.test.js': outer, 'inner.js': passing('inner') }).observe(
      'node --test',
    );
    expect(outcomes(seen)).toEqual({ 'a.test.js > outer': 'passed' });
  });

  test('is not heard when the test of a runner with no hook starts it', async () => {
    const tape = "require('node:child_process').execSync('node --test inner.js');";
    const at = testedProject({ 'node_modules/tape/bin/tape': tape, 'inner.js': passing('inner') });
    const seen = await at.observe('node node_modules/tape/bin/tape');
    expect(seen.passed).toBe(true);
    expect(seen.tests).toBeUndefined();
  });

  test("keeps the user's NODE_OPTIONS, and stays out of the coverage", async () => {
    const at = testedProject({ 'first.js': 'console.log("first")', 'a.js': passing('joins') });
    const env = { NODE_OPTIONS: '--require ./first.js' };
    const seen = await at.observe('node --experimental-test-coverage a.js', { env });
    expect(outcomes(seen)).toEqual({ 'a.js > joins': 'passed' });
    expect(seen.process.stdout).toMatch(/^first\n[^]*coverage report/);
    expect(seen.process.stdout).not.toMatch(/\.cjs/);
  });

  test('runs with no report where Node may not read the hook', async () => {
    const flag = process.allowedNodeEnvironmentFlags.has('--permission')
      ? 'permission'
      : 'experimental-permission';
    const at = testedProject({ 'a.js': passing('joins') });
    const seen = await at.observe(`node --${flag} "--allow-fs-read=${at.dir}/*" a.js`);
    expect(seen.passed).toBe(true);
    expect(seen.tests).toBeUndefined();
  });

  test('does not pass a filter with no match, whatever the reporter, nor a hidden failure', async () => {
    const at = testedProject({
      'a.js': passing('joins'),
      'b.js': "require('node:test').test('x', () => x);",
    });
    const filtered = await at.observe('node --test --test-reporter=dot --test-name-pattern=other a.js');
    expect(filtered).toMatchObject({ passed: false, message: 'ran no tests' });
    const hidden = await at.observe('node --test b.js || exit 0');
    expect(hidden).toMatchObject({ passed: false, actual: 'no test passed' });
  });
});

test("vitest reports beside the config's own reporter", async () => {
  const files = {
    'slug.cjs': SLUG,
    'vitest.config.mjs':
      "export default { cacheDir: 'cache', test: { globals: true, reporters: [['junit', { outputFile: 'junit.xml' }]] } };",
    'test/a.test.js': `${suite()}it.fails('is known to fail', () => expect(1).toBe(2));`,
    'test/b.test.js': "import './unwritten.js';",
  };
  const at = testedProject(files, OWN_MODULES);
  const seen = await at.observe('vitest run --configLoader native');
  expect(outcomes(seen)).toEqual({
    ...suiteOutcomes('test/a.test.js'),
    'test/a.test.js > is known to fail': 'skipped',
    'test/b.test.js': 'failed',
  });
  expect(resultOf(seen, 'test/a.test.js > slug > throws')).toEqual(thrownResult('test/a.test.js'));
  expect(resultOf(seen, 'test/b.test.js')).toMatchObject({
    load_error: true,
    message: expect.stringContaining('unwritten.js'),
  });
  expect(at.read('junit.xml')).toContain('slug &gt; joins');
});

describe('JUnit XML', () => {
  const REPORT = `<?xml version="1.0"?>
<testsuite name="app.SlugTest">
  <testcase classname="app.SlugTest" name="joins"><flakyFailure message="once"/></testcase>
  <testcase classname="app.SlugTest" name="waits"><skipped/></testcase>
  <testcase classname="app.SlugTest" name="counts">
    <failure type="org.opentest4j.AssertionFailedError" message="expected: &lt;2&gt; but was: &lt;1&gt;"><![CDATA[
      at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:9)
      at app.SlugTest.counts(SlugTest.java:7)]]></failure>
  </testcase>
</testsuite>`;
  const COPY =
    "const fs = require('node:fs'); fs.writeFileSync(process.argv[2], fs.readFileSync('report.txt'));";
  const FILE = 'core/src/test/java/app/SlugTest.java';

  test('counts only what this run wrote, and finds the source of a class', async () => {
    const reports = 'core/target/surefire-reports';
    const at = testedProject({
      'copy.js': COPY,
      'report.txt': REPORT,
      [FILE]: '',
      [`${reports}/TEST-old.xml`]: REPORT,
    });
    const seen = await at.observe(`node copy.js ${reports}/TEST-new.xml`);
    expect(seen.tests.map(({ outcome }) => outcome)).toEqual(['passed', 'skipped', 'failed']);
    expect(seen.tests[2]).toEqual({
      id: `${FILE} > app.SlugTest > counts`,
      name: 'app.SlugTest > counts',
      file: FILE,
      outcome: 'failed',
      message: 'AssertionFailedError: expected: <2> but was: <1>',
      expected: '2',
      actual: '1',
      frames: [{ file: FILE, line: 7 }],
    });
  });

  test.each([
    ['with a byte order mark', `\uFEFF${REPORT}`, 3],
    ['cut short', REPORT.slice(0, REPORT.indexOf('<failure')), 2],
    ['of another kind', `<coverage>${REPORT.slice(21)}</coverage>`, undefined],
    ['that is empty', '', undefined],
  ])('reads a file %s', async (_kind, report, count) => {
    const seen = await testedProject({ 'copy.js': COPY, 'report.txt': report }).observe(
      'node copy.js junit.xml',
    );
    expect(seen.tests?.length).toBe(count);
  });
});

describe('the private folder', () => {
  function ownTemporaryFolder() {
    const folder = scratch();
    for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, folder);
    onTestFinished(() => vi.unstubAllEnvs());
    return tmpdir();
  }

  test('is removed, as is one that a killed process left', async () => {
    const at = testedProject({ 'a.test.js': passing('joins') });
    const folder = ownTemporaryFolder();
    mkdirSync(join(folder, 'intent-tests-left'));
    utimesSync(join(folder, 'intent-tests-left'), 0, 0);
    expect((await at.observe('node --test')).tests).toHaveLength(1);
    expect(readdirSync(folder)).toEqual([]);
    expect(readdirSync(at.dir)).toEqual(['a.test.js']);
  });

  test('is not needed by a process that outlives the check', async () => {
    const at = testedProject({ 'env.js': 'console.log(JSON.stringify(process.env))' });
    const seen = await at.observe('node env.js');
    const env = JSON.parse(seen.process.stdout);
    expect(seen.tests).toBeUndefined();
    expect(existsSync(env.INTENT_TEST_REPORTS)).toBe(false);
    const { NODE_OPTIONS, INTENT_TEST_REPORTS } = env;
    const later = await at.observe('node -p 1', {
      env: { NODE_OPTIONS, INTENT_TEST_REPORTS },
      expect: { stdout: '1' },
    });
    expect(later.passed).toBe(true);
  });
});

test('the built CLI has the hooks', async () => {
  const at = testedProject({ 'a.test.js': "require('node:test').test.skip('joins', () => {});" });
  const behaviors = [{ name: 'Join the words', check: 'node --test --test-reporter=dot' }];
  const [bead] = await at.plan({ behaviors });
  const { exit, stdout } = await at.run(['check', bead.id]);
  expect(stdout).toContain('no tests');
  expect(exit).toBe(1);
});
