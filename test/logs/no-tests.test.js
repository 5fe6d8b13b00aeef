import { expect, test } from 'vitest';
import { passedNoTest, ranNoTests } from '../../src/domain/failure/no-tests.js';

const goEvent = (Action, Test) => JSON.stringify({ Action, Package: 'app', Test });

/** For each runner: the summary of a run in which no test ran, and of one in which some did. */
const SUMMARIES = [
  ['Go', 'ok  \tapp\t0.1s\tcoverage: 0.0% of statements [no tests to run]', 'ok  \tapp/b\t0.1s'],
  ['Go', '\tapp\t\tcoverage: 0.0% of statements', 'ok  \tapp/b\t(cached)\tcoverage: 0.0% of statements'],
  ['Go', '--- SKIP: TestA (0.00s)\nPASS\nok  \tapp\t0.1s', '--- PASS: TestB (0.00s)'],
  ['Go', `${goEvent('skip', 'TestA')}\n${goEvent('pass')}`, goEvent('pass', 'TestB')],
  ['Playwright', 'Running 2 tests using 1 worker\n  2 skipped', '  1 passed (1.2s)'],
  ['pytest', '===== 1 xfailed in 0.02s =====', '1 passed, 1 xfailed in 0.02s'],
  ['pytest', '1 skipped, 2 xfailed, 1 warning in 0.02s', '2 passed in 0.02s'],
  [
    'unittest',
    'Ran 2 tests in 0.1s\n\nOK (skipped=1, expected failures=1)',
    'Ran 2 tests in 0.1s\n\nOK (skipped=1)',
  ],
  [
    'Maven',
    '[WARNING] Tests run: 2, Failures: 0, Errors: 0, Skipped: 2',
    '[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 2',
  ],
  ['Maven', '[INFO] No tests to run.', 'Tests run: 1, Failures: 0, Errors: 0, Skipped: 0'],
  ['Gradle', '> Task :a:test NO-SOURCE', '> Task :b:test'],
  ['RSpec', '2 examples, 0 failures, 2 pending', '3 examples, 0 failures, 2 pending'],
  ['RSpec', 'No examples found.\n\n0 examples, 0 failures', '1 example, 0 failures'],
  [
    'minitest',
    '1 runs, 0 assertions, 0 failures, 0 errors, 1 skips',
    '1 runs, 1 assertions, 0 failures, 0 errors, 0 skips',
  ],
  ['ExUnit', '3 tests, 0 failures, 2 excluded, 1 skipped', '1 doctest, 2 tests, 0 failures, 2 excluded'],
  [
    'dotnet',
    'No test matches the given testcase filter `A` in a.dll',
    'Passed!  - Failed:     0, Passed:     4, Skipped:     0, Total:     4',
  ],
  [
    'dotnet',
    'Skipped! - Failed:     0, Passed:     0, Skipped:     2, Total:     2',
    'Test summary: total: 2, failed: 0, succeeded: 2, skipped: 0',
  ],
  ['PHPUnit', 'No tests executed!', 'OK (1 test, 1 assertion)'],
  ['PHPUnit', 'Tests: 2, Assertions: 0, Skipped: 1, Incomplete: 1.', 'Tests: 2, Assertions: 1, Skipped: 1.'],
  ['CTest', 'No tests were found!!!', '1/1 Test #1: joins ......   Passed    0.00 sec'],
];

test.each(SUMMARIES)('%s: %j ran nothing, unless another package did', (_runner, none, some) => {
  expect(ranNoTests(none.split('\n'))).toBe(true);
  expect(ranNoTests(some.split('\n'))).toBe(false);
  expect(ranNoTests(`${none}\n${some}`.split('\n'))).toBe(false);
});

test("a runner's report is believed over its own text, and not over another runner's", () => {
  const report = { tests: [{ outcome: 'skipped' }], runners: ['go'], scripts: [] };
  expect(passedNoTest(report, ['ok  \tapp\t0.1s'], 'make test', () => '')).toBe(true);
  expect(passedNoTest(report, ['1 example, 0 failures'], 'make test', () => '')).toBe(false);
});

test('a silent Maven run whose filter may match nothing ran nothing', () => {
  const command = 'mvn test -Dtest=ATest -Dsurefire.failIfNoSpecifiedTests=false';
  expect(ranNoTests(['[INFO] BUILD SUCCESS'], command)).toBe(true);
});
