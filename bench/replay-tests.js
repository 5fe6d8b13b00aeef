// Finds a commit's test files, the command aimed at them, and the old tests that its code breaks.
import { posix } from 'node:path';
import { quote } from 'shell-quote';

const SOURCE_FILES = String.raw`\.([cm]?[jt]sx?|py|go|rs|java)$`;
const TEST_FILES = String.raw`\.(test|spec)\.[cm]?[jt]sx?$|(^|/)test_[^/]*\.py$|_test\.(go|py)$`;
const TEST_FOLDERS = /(^|\/)(tests?|__tests__|__snapshots__|testdata)\//;

const unique = (values) => [...new Set(values)];
const pathsOf = (changes) => changes.map(({ path }) => path);

/** A snapshot belongs to the test file of the same name. Any other file stands for itself. */
const ownerOf = (path) => path.replace(/__snapshots__\/([^/]+)\.snap$/, '$1');
const isRunnable = (project, path) => new RegExp(project.test_files ?? TEST_FILES).test(path);

/** Whether it is a test, or a fixture, helper or snapshot of one. */
export const isTest = (project, path) => isRunnable(project, path) || TEST_FOLDERS.test(path);

export const isSource = (project, path) =>
  new RegExp(project.source_files ?? SOURCE_FILES).test(path) && !isTest(project, path);

/** The command that runs these test files. It is the whole suite if none can be named. */
function aimedAt(project, paths) {
  const files = unique(paths.map(ownerOf)).filter((path) => isRunnable(project, path));
  if (!project.aimed_command || files.length === 0) return project.test_command;
  const folders = unique(files.map((path) => `./${posix.dirname(path)}`.replace(/^\.\/\.$/, '.')));
  const withFiles = project.aimed_command.replaceAll('{files}', () => quote(files));
  return withFiles.replaceAll('{folders}', () => quote(folders));
}

export function checkFor(project, changes) {
  const remaining = changes.filter(({ status }) => status !== 'D');
  return aimedAt(project, pathsOf(remaining));
}

function failsWithOldText(clone, sha, paths, command) {
  clone.take(`${sha}^`, paths);
  const passed = clone.passes(command);
  clone.git('reset', '--quiet', '--hard');
  clone.git('clean', '--quiet', '--force', '-d');
  return !passed;
}

/** The test files that pass in the parent, and whose text from there fails on the commit's code. */
export function brokenOldTests(project, clone, sha, changes) {
  const tests = changes.filter(({ path }) => isTest(project, path));
  const edited = tests.filter(({ status }) => status !== 'A');
  if (edited.length === 0) return [];

  clone.moveTo(sha);
  if (!failsWithOldText(clone, sha, pathsOf(tests), project.test_command)) return [];

  const owners = unique(pathsOf(edited).map(ownerOf));
  const failing = owners.filter((owner) => {
    const withSnapshot = pathsOf(tests).filter((path) => ownerOf(path) === owner);
    return failsWithOldText(clone, sha, withSnapshot, aimedAt(project, [owner]));
  });

  clone.moveTo(`${sha}^`);
  // A file may need other tests to run before it, and so pass only as a part of the suite.
  return failing.filter(
    (owner) => clone.passes(aimedAt(project, [owner])) || clone.passes(project.test_command),
  );
}
