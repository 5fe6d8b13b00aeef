// Chooses the tests that will prove a bead: a test file that it names, a new test file, or else whichever
// tests its work writes.
import { extensionOf, NODE } from '../../packages/families.js';
import { folderOf } from '../../packages/folders.js';
import { isCode, type TestKit } from '../../packages/test-kit.js';
import { pattern } from '../../patterns.js';
import { baseName, holdsTests, isNamesake, subjectOfSource } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import type { CheckDraft } from '../../shapes/check.js';
import { unique } from '../../text.js';
import type { NamedFile } from './named-files.js';
import { type AnalysedBead, type ProjectFacts, running, sourcesOf, testsOf, writing } from './proposal.js';
import { isPlaced } from './written-files.js';

const SMALL_WORD = /an?|the|to|for|of|in|on|with|and|or|no/;
const TASK_VERB = /add|create|implement|build|write|make|support|develop/;
const FILLER = pattern`^(?:${SMALL_WORD}|${TASK_VERB}|tests?|unit)$`;
/** These parts of a path say nothing of what a file is for. */
const GENERIC = /^(?:src|index|main|mod|lib|app|route|\+?page|utils?|types|__init__)$|^[[(]/;
const PATH_OR_LETTER = /^`?[\w.]+\/|\w\.\w+`?$|^`\w`$/;

const wordsOf = (text: string) =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];

function titleWords({ title }: Revision): string[] {
  const words = title.replace(/\(.*\)/, ' ').split(/\s+/);
  const prose = words.filter((word) => !PATH_OR_LETTER.test(word));
  return wordsOf(prose.join(' ')).filter((word) => !FILLER.test(word));
}

const startsWithLetter = ([first = '']: string[]) => /^[a-z]/.test(first);

/** True if the plan has its own place for this test: a file of the same name, or other folders for its tests. */
function isPlannedElsewhere(path: string, source: string | undefined, project: ProjectFacts): boolean {
  if (source && project.plannedTests.has(subjectOfSource(source))) return true;
  const folder = `${folderOf(path)}/`;
  return project.testFolders.some((planned) => !folder.endsWith(planned));
}

/**
 * True if a runner's settings may well pass over this file, because the project has tests and none with the
 * same extension.
 */
const isUnlikeOthers = (path: string, { layout }: ProjectFacts) =>
  layout.testExtensions.size > 0 && !layout.testExtensions.has(extensionOf(path));

/** A new test file that is named after the bead's source file or its title. Undefined if neither gives a name. */
function newTestFile(kit: TestKit, task: AnalysedBead, project: ProjectFacts): NamedFile | undefined {
  const source = sourcesOf(task).find(({ path }) => kit.commandFor(kit.pathFor(['a'], path)))?.path;
  const parts = source?.replace(/\.\w+$/, '').split('/') ?? [];
  const subject = wordsOf(parts.findLast((part) => !GENERIC.test(part) && !kit.cwd?.endsWith(part)) ?? '');
  const longest = subject.length > 0 ? subject.length + 2 : 4;
  const names = [subject, unique([...subject, ...titleWords(task.bead)]).slice(0, longest)];
  const paths = names.filter(startsWithLetter).map((words) => kit.pathFor(words, source));
  const path = paths.find((each) => project.layout.stateOf(each) === 'new' && !project.taken.has(each));
  if (!path || isPlannedElsewhere(path, source, project) || isUnlikeOthers(path, project)) return undefined;
  return { path, state: 'new', isMain: true, isTarget: true };
}

/**
 * Gives the full path of a new test file that the task names without its folder, or relative to its package.
 * A bare name goes in the package's usual folder for tests.
 */
function placedTest(file: NamedFile, kit: TestKit, source: string | undefined): NamedFile {
  const isWhole = file.state !== 'unplaced' && (file.state !== 'new' || kit.commandFor(file.path));
  if (isWhole) return file;
  const folder = kit.pathFor(['a'], source).replace(/[^/]*$/, '');
  const path = file.path.includes('/') ? kit.place(file.path) : folder + file.path;
  return { ...file, path, state: 'new' };
}

/** The test files that the task names and that the runner can be aimed at. */
export function namedTests(kit: TestKit, task: AnalysedBead): NamedFile[] {
  const source = sourcesOf(task)[0]?.path;
  const given = testsOf(task);
  // Beside a test that is given with its folder, the usual folder would be a poor guess.
  const sure = given.some(isPlaced) ? given.filter(isPlaced) : given;
  const placed = sure.map((file) => placedTest(file, kit, source));
  return placed.filter(({ path }) => holdsTests(path) && kit.commandFor(path));
}

/** A task with more text than this seldom stays within one part of a project. */
const LONGEST_SIMPLE_TASK = 200;
/** With these runners, a test of any part of a package can lie in the package's folder for tests. */
const TEST_FROM_ONE_FOLDER = [...NODE.runners, 'pytest', 'unittest'];

/**
 * True if the place for a new test follows from the task's title. The files in a description are often several
 * or only suggestions, and so are no guide. Where a project has many tests, those of old code belong among them.
 */
function isPlaceClear(kit: TestKit, task: AnalysedBead, { layout, isDetailed }: ProjectFacts): boolean {
  const { files, what } = task.bead;
  const sources = sourcesOf(task).filter(({ isMain }) => isMain);
  if (sources.length > 0 && sources.every(({ state }) => state !== 'present')) return true;
  if (layout.hasManyTests) return false;
  if (sources.length > 0) return sources.every(({ path }) => !layout.hasTestNamedLike(path));
  const isSimple = !files.some(isCode) && what.length <= LONGEST_SIMPLE_TASK && !isDetailed;
  return isSimple && TEST_FROM_ONE_FOLDER.includes(kit.runner);
}

const MOST_SOURCES_OF_ONE_TEST = 3;

/** The one test file that proves the bead. Undefined if it is better left to the work to choose. */
export function ownTestFile(kit: TestKit, task: AnalysedBead, project: ProjectFacts): NamedFile | undefined {
  const named = namedTests(kit, task);
  const isForSource = ({ path }: NamedFile) =>
    sourcesOf(task).some((source) => isNamesake(path, source.path));
  if (named.length === 0)
    return isPlaceClear(kit, task, project) ? newTestFile(kit, task, project) : undefined;
  // A task may name an existing test only because it has to go on passing.
  // A new module may be called `test_mapper.py` and be no test.
  const isNew = ({ state, path }: NamedFile) =>
    state === 'new' && /(?:^|\/)_*(?:tests?|spec)_*\/|\.(?:test|spec)\./i.test(path);
  // A test whose name the project has in another folder is most likely that one, given by a wrong path.
  const isSpelledOut = ({ path, state }: NamedFile) =>
    task.bead.files.includes(path) &&
    (state !== 'new' || project.layout.endingIn(baseName(path)).length === 0);
  // A step with many files is a whole phase, which one file of tests does not cover.
  const sure = sourcesOf(task).length > MOST_SOURCES_OF_ONE_TEST ? [] : named.filter(isSpelledOut);
  return named.find(({ isMain }) => isMain) ?? sure.find(isForSource) ?? sure.find(isNew);
}

/** The checks that run a test file. None if the runner cannot be aimed at it. */
export function runningTests(kit: TestKit, file: NamedFile, project: ProjectFacts): CheckDraft[] {
  const run = kit.commandFor(file.path);
  if (!run) return [];
  const isShared = file.state !== 'new' || project.taken.has(file.path);
  project.taken.add(file.path);
  project.suites.set(kit.cwd, kit.suiteCommand);
  const checks = [running(run, kit.cwd)];
  // Also require the file to be written, where running it could pass without the work. That is so for a file
  // that already has tests, and in Go, which runs the whole package.
  if (isShared || kit.runner === 'go') checks.push(writing({ path: file.path, state: 'promised' }));
  return checks;
}

/** The check that runs whichever tests the work on the bead writes. */
export function writtenTests({ id }: Revision, project: ProjectFacts): CheckDraft {
  project.withOwnTests.push(id);
  return { kind: 'tests', expect: {} };
}

/** The check for a Go test that the title names. Go finds a test by its name in any package. */
export function namedGoTest({ bead, kit, files }: AnalysedBead): CheckDraft | undefined {
  const name = /\bTest[A-Z]\w+/.exec(bead.title)?.[0];
  const isByName = name && kit?.runner === 'go' && !files.some(({ path }) => isCode(path));
  return isByName ? running(`go test ./... -run ${name}`, kit.cwd) : undefined;
}
