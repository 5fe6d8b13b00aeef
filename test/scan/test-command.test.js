import fc from 'fast-check';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { runnerCommand } from '../../src/domain/checks/runner-command.js';
import { testCommand } from '../../src/domain/checks/test-command.js';
import { tryChecks } from '../support/checks.js';

const aim = (test_runner, file, name) => testCommand({ test_runner }, { file, name });

test.each([
  [
    'vitest',
    'a b.test.ts',
    'slug > joins (all)',
    'npx vitest run "--testNamePattern=joins .all." "a b.test.ts"',
  ],
  ['mocha', '--require.js', undefined, 'npx mocha ./--require.js'],
  ['pytest', 'tests/test_a.py', 'TestA > test_b[1-x]', 'python -m pytest tests/test_a.py::TestA::test_b'],
  ['unittest', 'tests/test_a.py', 'A.test_b', 'python -m unittest -k A.test_b tests/test_a.py'],
  ['go', 'slug/slug_test.go', 'TestSlug/joins', 'go test ./slug/ -run="^TestSlug$"'],
  ['go', 'slug_test.go', 'TestSlug > joins', 'go test ./ -run="^TestSlug$"'],
  ['cargo', 'src/a.rs', 'a > tests > joins', 'cargo test a::tests::joins'],
  [
    'maven',
    'core/src/test/java/ATest.java',
    undefined,
    'mvn test -Dtest=ATest -Dsurefire.failIfNoSpecifiedTests=false',
  ],
  ['gradle', 'src/test/java/ATest.java', 'joins()', 'gradle test --tests=ATest.joins'],
  [
    'gradle',
    'lib/core/src/test/java/ATest.java',
    undefined,
    'gradle test --tests=ATest --project-dir=lib/core',
  ],
  ['cargo', 'tests/slug.rs', 'joins', 'cargo test --test=slug joins'],
  ['maven', 'src/test/java/ATest.java', 'joins()', 'mvn test "-Dtest=ATest#joins"'],
  ['cargo', undefined, '--release', undefined],
  ['jest', '../other/a.test.js', undefined, undefined],
  ['jest', '$HOME.test.js', undefined, undefined],
  ['unheard-of', 'a.test.js', undefined, undefined],
])('%s, %s, %s', (runner, file, name, command) => expect(aim(runner, file, name)).toBe(command));

test('no name or path becomes shell syntax or an option', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab -"\'$`%!^&|;<>()\\/*#@\n'), minLength: 1 });
  const runners = fc.constantFrom(
    'vitest',
    'jest',
    'node:test',
    'pytest',
    'unittest',
    'go',
    'cargo',
    'gradle',
    'rspec',
  );
  const target = fc.option(text, { nil: undefined, freq: 2 });
  fc.assert(
    fc.property(runners, target, target, (runner, file, name) => {
      const written = testCommand({ test_runner: runner }, { file, name, source: `test('${name}')` }) ?? '';
      // Inside double quotes, no shell reads anything into the anchors around a pattern.
      const command = written.replace(/="\^([^"]*)\$"/g, '="$1"');
      expect(command).not.toMatch(/[$`%!^&|;<>\\\n*]/);
      for (const word of parse(command)) expect(word).toMatch(/^(?:[^-@]|-[mk]$|--test$|--?[a-zA-Z-]+=)/);
    }),
    { numRuns: 2000 },
  );
});

test('an awkward title still selects its test in the real runner', async () => {
  const title = 'costs $5 & "more" 100% 🎉';
  const source = `const { test } = require('node:test');
    test('prices', (t) => t.test(${JSON.stringify(title)}, () => {}));
    test('other', () => { throw new Error('not selected'); });`;
  const run = aim('node:test', 'a b.test.js', `prices > ${title}`);
  expect((await tryChecks([{ kind: 'command', run }], { files: { 'a b.test.js': source } })).passed).toEqual([
    true,
  ]);
});

test("a test of Gradle's root project is not looked for in the others", () => {
  const codebase = { test_runner: 'gradle', runner_command: './gradlew test', workspaces: ['lib'] };
  expect(testCommand(codebase, { file: 'src/test/java/ATest.java' })).toBe('./gradlew :test --tests=ATest');
});

test.each([
  ['jest', 'jest --testPathIgnorePatterns integration e2e --ci', 'npx jest --ci'],
  ['jest', 'jest --test-path-pattern=unit -t fast --shard 1/2 -i', 'npx jest -i'],
  ['jest', 'jest --roots src lib --coverage --maxWorkers 2 unit', 'npx jest --roots src lib --maxWorkers 2'],
  ['jest', 'cross-env TZ=UTC jest --passWithNoTests 2>&1', 'npx cross-env TZ=UTC jest'],
  [
    'jest',
    'node --experimental-vm-modules node_modules/.bin/jest src',
    'node --experimental-vm-modules node_modules/.bin/jest',
  ],
  ['jest', 'react-scripts test --watchAll=false --env jsdom', 'npx react-scripts test --env jsdom'],
  ['mocha', 'mocha --reporter ./r.js test', 'npx mocha --reporter ./r.js'],
  ['mocha', 'mocha -R spec --check-leaks test/ test/acceptance/', 'npx mocha -R spec --check-leaks'],
  ['mocha', 'A=1 nyc --reporter lcov mocha -g slow -i --spec a.js -t 5s', 'A=1 npx mocha -t 5s'],
  ['playwright', 'playwright test --pass-with-no-tests', 'npx playwright test'],
  ['playwright', 'playwright test e2e --project a b', 'npx playwright test --project=a --project=b'],
  ['playwright', 'playwright test --project=a e2e -g @smoke', 'npx playwright test --project=a'],
  ['vitest', 'vitest watch --coverage.provider v8 --exclude e2e --dir src unit', 'npx vitest run --dir src'],
  ['bun', 'bun test --preload ./setup.ts test', 'bun test --preload ./setup.ts'],
  [
    'node:test',
    'c8 node --import tsx --test --test-reporter ./r.js test/*.ts',
    'node --import tsx --test --test-reporter ./r.js',
  ],
  ['node:test', 'tsx --test --test-name-pattern fast --experimental-test-coverage', 'npx tsx --test'],
])('%s: `%s` is reduced to `%s`', (runner, script, command) => {
  expect(runnerCommand(runner, script, 'npm')).toBe(command);
});

test('a pinned node:test name runs neither the rest of its suite nor a longer title', async () => {
  const source = `const { describe, it } = require('node:test');
    describe('slug', () => {
      it('joins', () => {});
      it('joins more', () => { throw new Error('not selected'); });
      it('a > b', () => {});
      it('nests', (t) => t.test('inner', () => {}));
    });`;
  const checks = ['slug > joins', 'slug > a > b', 'slug > nests > inner'].map((name) => ({
    kind: 'command',
    run: testCommand({ test_runner: 'node:test' }, { file: 'a.test.js', name, source }),
  }));
  expect((await tryChecks(checks, { files: { 'a.test.js': source } })).passed).toEqual([true, true, true]);
});
