import { anyOf, pattern } from '../patterns.js';

/** What one line of a runner's output says: that some test ran, that none did, or nothing. */
type SummaryReader = (line: string, later: readonly string[]) => boolean | undefined;

interface SummaryFormat {
  /** The runners that print this summary. It is ignored if one of them gave a structured report. */
  runners: string[];
  read: SummaryReader;
}

function either(none: RegExp, some: RegExp): SummaryReader {
  return (line) => {
    if (some.test(line)) return true;
    return none.test(line) ? false : undefined;
  };
}

function sum(text: string, numbers: RegExp): number {
  return [...text.matchAll(numbers)].reduce((total, match) => total + Number(match[1]), 0);
}

/**
 * Reads a line that gives the number of tests, and how many of those did not run. `none` matches what the
 * runner prints when there were no tests.
 */
function counted(line: RegExp, total: RegExp, notRun: RegExp, none: RegExp): SummaryReader {
  return (text) => {
    if (line.test(text)) return sum(text, total) > sum(text, notRun);
    return none.test(text) ? false : undefined;
  };
}

const unittest: SummaryReader = (line, later) => {
  const total = /^Ran (\d+) tests? in /.exec(line)?.[1];
  if (total === undefined) return undefined;
  const verdict = later.find((next) => next.startsWith('OK (')) ?? '';
  return Number(total) > sum(verdict, /(?:skipped|expected failures)=(\d+)/g);
};

/**
 * Reads Go's result for each test, which it prints with -v or -json. Those are preferred to a package's "ok"
 * line, which Go also prints when every test was skipped.
 */
const goByTest = either(
  /^--- SKIP: |^\{.*"Action":"skip"|^\{.*"Output":"testing: warning: no tests to run/,
  /^--- (?:PASS|FAIL): |^\{.*"Action":"(?:pass|fail)".*"Test":/,
);

const goByPackage = either(
  /\[no test(?: files|s to run)\]|^\S+\s+coverage: 0\.0% of statements$/,
  /^ok\s+\S+\s+(?!.*\[no tests to run\])[(\d]|^FAIL\s/,
);

const NOT_RUN = /skipped|deselected|x(?:fail|pass)ed|warnings?/;
const SUMMARIES: SummaryFormat[] = [
  // Tape prints the same lines.
  { runners: ['node:test'], read: either(/^[#ℹ] pass +0$|^1\.\.0\b/, /^[#ℹ] (?:pass|fail) +[1-9]/) },
  {
    runners: ['vitest', 'jest'],
    read: either(
      /^No test(?:s| files) found\b|^Tests:? +(?:no tests|0 total|\d+ (?:skipped|todo|expected fail))/,
      /^Tests:? .{0,80}\b[1-9]\d* (?:passed|failed)/,
    ),
  },
  { runners: ['mocha'], read: either(/^0 passing \(/, /^[1-9]\d* (?:passing \(|failing$)/) },
  { runners: ['bun'], read: either(/^0 pass$/, /^[1-9]\d* (?:pass|fail)$/) },
  {
    runners: ['playwright'],
    read: either(/^Running \d+ tests? using \d+ worker/, /^[1-9]\d* (?:passed \(|failed$|flaky$)/),
  },
  {
    runners: ['pytest'],
    read: either(
      pattern`^(?:=+ )?(?:no tests ran|\d+ ${NOT_RUN}(?:, \d+ \w+){0,4}) in \d`,
      /^(?:=+ )?(?:\d+ \w+, ){0,4}[1-9]\d* (?:passed|failed|errors?)\b.{0,100} in \d/,
    ),
  },
  { runners: ['unittest'], read: unittest },
  { runners: ['go'], read: goByTest },
  { runners: ['cargo'], read: either(/^test result: ok\. 0 passed/, /^test result: (?:FAILED|ok\. [1-9])/) },
  // RSpec, minitest, ExUnit and gleeunit.
  {
    runners: [],
    read: counted(
      /^\d+ (?:examples?|runs?|(?:doc)?tests?|propert(?:y|ies)), .*\d+ failures?/,
      /(\d+) (?:examples?|runs?|(?:doc)?tests?|propert(?:y|ies))\b/g,
      /(?<!\()\b(\d+) (?:pending|skips|skipped|excluded)/g,
      /^No examples found|^There are no tests to run|^All tests have been excluded/,
    ),
  },
  // Maven.
  {
    runners: ['junit'],
    read: counted(
      /^(?:\[\w+\] )?Tests run: \d/,
      /Tests run: (\d+)/g,
      /Skipped: (\d+)/g,
      /^(?:\[\w+\] )?(?:No tests (?:to run|were executed)|Tests are skipped)/,
    ),
  },
  // Gradle.
  {
    runners: ['junit'],
    read: either(
      /^> Task \S*:test (?:NO-SOURCE|SKIPPED)/,
      /^> Task \S*:\w*[tT]est(?: UP-TO-DATE| FROM-CACHE| FAILED)?$/,
    ),
  },
  // dotnet.
  {
    runners: [],
    read: either(
      anyOf(
        /^No test (?:is available in|matches the given testcase filter)/,
        /^\w+! +- Failed: +0, Passed: +0,/,
        /^Test summary: total: /,
      ),
      anyOf(
        /^\w+! +- Failed: +(?:[1-9]|0, Passed: +[1-9])/,
        /^Test summary: .*\b(?:failed|succeeded): [1-9]/,
        /^(?:Passed|Failed): +[1-9]\d*$/,
      ),
    ),
  },
  // PHPUnit.
  {
    runners: [],
    read: counted(
      /^Tests: \d+, Assertions: |^OK \(\d+ tests?, /,
      /^(?:Tests: |OK \()(\d+)/g,
      /(?:Skipped|Incomplete): (\d+)/g,
      /^No tests executed!/,
    ),
  },
  // CTest. The line of each test is read, since the total counts a skipped test as passed.
  {
    runners: [],
    read: either(
      /^No tests were found!!!|^\d+\/\d+ +Test +#\d+: .*\*\*\*(?:Skipped|Not Run \(Disabled\))/,
      /^\d+\/\d+ +Test +#\d+: .*(?: Passed|\*\*\*(?:Failed|Exception|Timeout))/,
    ),
  },
];

/**
 * True if the summaries say that some test ran, false if they say that none did, and undefined if there is
 * none.
 */
export function someTestRan(lines: readonly string[], reported: readonly string[] = []): boolean | undefined {
  const namesGoTests = lines.some((line) => goByTest(line, []) !== undefined);
  const all = namesGoTests ? SUMMARIES : [...SUMMARIES, { runners: ['go'], read: goByPackage }];
  const summaries = all.filter(({ runners }) => !runners.some((runner) => reported.includes(runner)));
  let ran: false | undefined;
  for (const [at, line] of lines.entries()) {
    const later = lines.slice(at + 1, at + 3);
    const said = summaries.map(({ read }) => read(line, later));
    if (said.includes(true)) return true;
    if (said.includes(false)) ran = false;
  }
  return ran;
}
