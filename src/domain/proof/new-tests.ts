// Finds the test files that a change wrote.
import { isCode } from '../packages/families.js';
import { significantWords } from './bead-words.js';
import {
  addedLines,
  type ChangedFile,
  changedFunctions,
  changesInlineTests,
  type FileVersion,
} from './change.js';
import { holdsTests, isCodeFile, isNamedAsTest, isTestFile, stemOf } from './file-roles.js';

/** Folders of data for tests. The data may be whole projects, with tests that are not meant to be run. */
const TEST_DATA = /(?:^|\/)(?:_*fixtures_*|testdata|__mocks__)\//;

/** True for code in a language that has test runners. Settings, styles, SQL and shell scripts are not such code. */
export const isTestableCode = (path: string) =>
  !isTestFile(path) && (isCode(path) || path.endsWith('.swift'));

/** True if a change to such code adds or edits a function, and does not only move one or declare something. */
export function hasNewLogic(sources: readonly ChangedFile[]): boolean {
  const isUnparsed = ({ status, after }: ChangedFile) => status !== 'deleted' && !after.outline;
  return sources.some(isUnparsed) || changedFunctions(sources).length > 0;
}

const testNames = ({ outline }: FileVersion) => outline?.tests.map(({ name }) => name) ?? [];

function isRunnable(file: ChangedFile): boolean {
  const { path, status, after } = file;
  if (status === 'deleted' || !isCodeFile(path) || TEST_DATA.test(path)) return false;
  if (!isTestFile(path)) return changesInlineTests(file);
  return after.outline ? testNames(after).length > 0 || isNamedAsTest(path) : holdsTests(path);
}

function gainsTests(file: ChangedFile): boolean {
  const before = new Set(testNames(file.before));
  return file.status === 'added' || testNames(file.after).some((name) => !before.has(name));
}

/**
 * The files to which the change added tests. If it added none, they are the test files that it edited. A file
 * that was only adjusted beside new tests is left to the suite, which knows what failed in it before.
 */
export function testsWrittenIn(files: readonly ChangedFile[]): ChangedFile[] {
  const edited = files.filter(isRunnable);
  const extended = edited.filter(gainsTests);
  return extended.length > 0 ? extended : edited;
}

/** Words are compared by their first letters, so that "subtraction" matches "subtracts". */
const STEM = 5;
const stemsIn = (text: string) => significantWords(text).map((word) => word.slice(0, STEM));

/** True if the names of these test files, or their added lines, have a word of the title. */
export function areAbout(tests: readonly ChangedFile[], title: string): boolean {
  const wanted = new Set(stemsIn(title));
  const texts = tests.flatMap((file) => [stemOf(file.path), ...addedLines(file).values()]);
  return texts.some((text) => stemsIn(text).some((stem) => wanted.has(stem)));
}
