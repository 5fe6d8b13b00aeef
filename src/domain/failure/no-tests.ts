import type { TestResult } from '../shapes/test-result.js';
import { someTestRan } from './summaries.js';

/** What the test runners of one command reported. */
export interface TestReport {
  tests: TestResult[];
  runners: string[];
  /** The files that node:test ran to their end, and that declare no test. */
  scripts: string[];
}

/** Gives a test file's text. */
type SourceOf = (file: string) => string | undefined;

/**
 * node:test counts a file that declares no test as one passing test. This gives the names of such files, if
 * nothing else ran.
 */
function passedAsFiles(lines: readonly string[]): string[] {
  const passed = lines.flatMap(
    (line) => /^(?:ok \d+ - |✔ )(?!.*# SKIP)(.+?)(?: \([\d.]+ms\))?$/.exec(line)?.[1] ?? [],
  );
  const onlyFiles = passed.every((name) => /\.[cm]?[jt]sx?$/.test(name));
  return onlyFiles && !lines.some((line) => /^(?:not ok|✖) /.test(line)) ? passed : [];
}

/** True for a script that asserts at its top level, and so is a test although it declares none. */
function asserts(source: string | undefined): boolean {
  const code = source?.replace(/^\s*(?:\/\/|import\b|(?:const|let|var)\b.*\brequire\().*/gm, '');
  return code === undefined || /\b(?:assert|expect|should|throw|exit)|[eE]qual\(|\bok\(/.test(code);
}

/** True when a test runner's own summary says that it ran nothing. */
export function ranNoTests(
  output: readonly string[],
  command = '',
  sourceOf: SourceOf = () => undefined,
): boolean {
  const lines = output.map((line) => line.trim());
  const files = passedAsFiles(lines);
  // From Node 22 on, a file whose tests were all filtered out also counts as one passing test.
  const filtered = command.includes('--test-name-pattern');
  if (files.length > 0 && (filtered || !files.some((file) => asserts(sourceOf(file))))) return true;
  // With no test, tape prints nothing at all.
  if (/(?:^|\s)tape\s/.test(command) && !/[>|]/.test(command) && lines.join('') === '') return true;
  const ran = someTestRan(lines);
  // With this option Maven prints nothing when its filter matches no test in any module, so assume that none
  // ran unless a summary says otherwise.
  if (command.includes('failIfNoSpecifiedTests=false')) return ran !== true;
  // With no test project, `dotnet test` exits 0 and names no test assembly.
  const isSilent = /^dotnet test\b[^>|;&]*$/.test(command) && !lines.some((line) => line.includes('.dll'));
  return isSilent ? ran !== true : ran === false;
}

/**
 * True for a test run in which no test passed. If the runner gave a structured report, that takes precedence
 * over its printed output.
 */
export function passedNoTest(
  report: TestReport | undefined,
  output: readonly string[],
  command: string,
  sourceOf: SourceOf,
): boolean {
  // A command that starts with `!` asks for its tests to fail.
  if (!report || /^\s*!/.test(command)) return ranNoTests(output, command, sourceOf);
  if (report.tests.some(({ outcome }) => outcome === 'passed')) return false;
  if (report.scripts.some((file) => asserts(sourceOf(file)))) return false;
  const lines = output.map((line) => line.trim());
  return someTestRan(lines, report.runners) !== true;
}
