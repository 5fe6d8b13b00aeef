// Proposals for behaviour, and for tests: the examples that the task states, and tests of its own.
import { runnerCriterion, testCriterion } from '../../checks/test-criteria.js';
import { familyOfRunner } from '../../packages/families.js';
import { isCode, isEndToEnd, type TestKit } from '../../packages/test-kit.js';
import { caseless } from '../../patterns.js';
import { holdsTests, isTestFile } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import type { CheckDraft } from '../../shapes/check.js';
import { unique } from '../../text.js';
import { isConcrete } from '../finding.js';
import { scoreBead } from '../index.js';
import { ownCriteria, statedCriteria } from '../testability.js';
import { examplesOf } from './by-examples.js';
import { byScenario } from './by-scenario.js';
import type { NamedFile } from './named-files.js';
import { namedGoTest, namedTests, ownTestFile, runningTests, writtenTests } from './own-tests.js';
import {
  type AnalysedBead,
  type NoProposal,
  type ProjectFacts,
  type Proposal,
  sourcesOf,
  testsOf,
  writing,
} from './proposal.js';
import { wordsIn } from './task-words.js';
import { byWriting, essential, MOST_FILES } from './written-files.js';

const IN_BROWSER = /\b(?:e2e|(?<!integration tests? for )end-to-end|playwright|cypress|browser tests?)\b/i;
/** A heading under which "Test …" means writing a test. */
const AUTOMATED = /^(?!.*\bmanual)(?:.*\b(?:unit|integration)\b.*\btest|.*\btests\b)/i;
const NON_FUNCTIONAL =
  /performance|load|stress|benchmark|accessibility|security|usability|visual|cross-browser/;
const NOT_A_TEST_FILE = caseless`\b${NON_FUNCTIONAL} test|\bon (?:real|mobile|different|multiple) |\bstrategy\b|性能|負荷`;
/** Android's screens are tested on a device, which a check cannot count on. */
const ON_DEVICE = /\bcomposables?\b|\bJetpack Compose\b/i;
const BUILT_IN_RUNNERS = ['node:test', 'bun', 'go', 'cargo', 'unittest', 'exunit'];

/** The new source files that the title names. A plan's other paths are often only suggestions. */
function newSources(task: AnalysedBead): CheckDraft[] {
  // A file that is to be updated and is not there has another path than the plan thinks.
  if (/^(?:update|modify|extend)\b/i.test(wordsIn(task.bead.title))) return [];
  const fresh = sourcesOf(task).filter(({ state, isMain }) => state === 'new' && isMain);
  return fresh.slice(0, MOST_FILES).map((file) => writing(file));
}

const isTitleVague = (bead: Revision) =>
  ownCriteria(bead).length === 0 &&
  scoreBead(bead).findings.some(({ word, field }) => word && field === 'title');

function criterionOfTest(bead: Revision, file?: string): string {
  const subject = statedCriteria(bead).length > 0 ? 'each of the other criteria' : 'what this bead adds';
  return testCriterion(subject, file);
}

function criteriaOfRunner(kit: TestKit | undefined): string[] {
  if (!kit?.isNew || BUILT_IN_RUNNERS.includes(kit.runner)) return [];
  return [runnerCriterion(kit.runner)];
}

/**
 * True if the kit's runner is of the wrong sort for the tests that the text describes. Browser tests and unit
 * tests need different runners.
 */
function needsOtherRunner(text: string, { runner, manifest }: TestKit): boolean {
  if (runner === 'playwright') return !IN_BROWSER.test(text);
  return IN_BROWSER.test(text) && (manifest?.endsWith('package.json') ?? false);
}

/**
 * Why the bead's tests cannot be left to its work, if they cannot. That needs a language whose runners intent
 * knows. A missing runner is also worth a question if a person has named one that does not fit, or if the
 * plan forbids adding one.
 */
function whyNoTests({ isForeign, noKit }: AnalysedBead, project: ProjectFacts): NoProposal | undefined {
  const { codebase, languages, answered, mayAddPackages } = project;
  if (isForeign) return codebase.test_command && project.isForeign ? undefined : { lacks: 'language' };
  const isStackKnown =
    languages.size > 0 || codebase.language !== 'unknown' || codebase.packages !== undefined;
  if (noKit?.needs === 'runner' && (answered || !isStackKnown || !mayAddPackages))
    return { lacks: 'runner', doubt: noKit };
  return undefined;
}

/** False if the plan or the project has a rival to the kit's runner. The work then chooses between them. */
function isRunnerSure(task: AnalysedBead, { runners, answered, codebase }: ProjectFacts): boolean {
  const family = familyOfRunner(task.kit?.runner);
  const known = unique([...runners, task.kit?.runner, codebase.test_runner]);
  const named = known.filter(
    (runner) => runner && runner !== 'node:test' && familyOfRunner(runner) === family,
  );
  return (task.isKitSure || sourcesOf(task).length > 0) && (answered !== undefined || named.length <= 1);
}

/** Proposes to run whichever tests the work writes, for a bead whose test file cannot be told beforehand. */
function byWrittenTests(task: AnalysedBead, project: ProjectFacts, criteria: string[]): Proposal {
  const obstacle = whyNoTests(task, project);
  if (obstacle) return obstacle;
  const checks = [writtenTests(task.bead, project), ...newSources(task)];
  const done_when = [...criteria, ...criteriaOfRunner(isRunnerSure(task, project) ? task.kit : undefined)];
  return { edit: { checks, done_when }, reason: 'the tests that it writes pass' };
}

/** The test files that a task of writing tests is to write, as far as they can be told. */
function filesForTests(kit: TestKit, task: AnalysedBead, project: ProjectFacts): NamedFile[] {
  const named = namedTests(kit, task).filter(({ state, isMain }) => state === 'new' || isMain);
  if (named.length === 0) return [ownTestFile(kit, task, project) ?? []].flat();
  // An earlier bead that chooses its own test files may well choose these.
  const mayBeThere = project.withOwnTests.length > 0;
  return named.slice(0, MOST_FILES).map((file) => (mayBeThere ? { ...file, state: 'promised' } : file));
}

export function forTests(task: AnalysedBead, project: ProjectFacts): Proposal {
  const { bead, kit } = task;
  const paths = testsOf(task).map(({ path }) => path);
  const words = wordsIn(bead.title);
  const isAutomated = /^test that\b/i.test(words) || AUTOMATED.test(bead.source?.labels?.at(-1) ?? '');
  // "Test the checkout" may as well mean trying it by hand.
  const mayBeByHand =
    /^test /i.test(words) &&
    !isAutomated &&
    (!isConcrete(bead.title) || /^test (?:with|against|all) |[:-] (?:verify|run|import) /i.test(words));
  if (paths.length === 0 && (mayBeByHand || NOT_A_TEST_FILE.test(words))) return { lacks: 'proof' };
  // The title names a test file that is not among the task's files, perhaps because it is outside the
  // project. Ask for the file, since a different one would not do.
  if (paths.length === 0 && bead.title.split(/[\s`]/).some((word) => isCode(word) && isTestFile(word)))
    return { lacks: 'file' };
  const isInOtherLanguage = task.files.some(
    ({ path, isMain }) => isMain && isTestFile(path) && !path.endsWith('/'),
  );
  if (paths.length === 0 && isInOtherLanguage) return { lacks: 'language' };
  if (paths.length > 0 && !paths.some(holdsTests)) return { lacks: 'proof' };
  const byName = namedGoTest(task);
  if (byName) return { edit: { checks: [byName] }, reason: 'its tests run' };
  const subject = [bead.title, ...paths].join(' ');
  const isOfOtherSort = kit ? needsOtherRunner(subject, kit) : IN_BROWSER.test(subject);
  // The verdict runs the tests in an `e2e` folder with Playwright, once their package has it.
  const isForPlaywright = paths.length > 0 && paths.every(isEndToEnd) && !/cypress|\.cy\./i.test(subject);
  const withoutKit = { ...task, kit: undefined };
  if (isOfOtherSort) return isForPlaywright ? byWrittenTests(withoutKit, project, []) : { lacks: 'proof' };

  const files = kit && task.isKitSure ? filesForTests(kit, task, project) : [];
  const checks = kit ? files.flatMap((file) => runningTests(kit, file, project)) : [];
  if (checks.length === 0) return byWrittenTests(task, project, []);
  const edit = { checks, files: files.map(({ path }) => path), done_when: criteriaOfRunner(kit) };
  return { edit, reason: 'its tests run' };
}

/** For behaviour that is not to have tests, or cannot have any that a check could run. */
function withoutTests(task: AnalysedBead): Proposal {
  const written = essential(task.files);
  return written.length > 0 ? byWriting(written) : { lacks: 'measure' };
}

function byOwnTests(task: AnalysedBead, project: ProjectFacts): Proposal {
  const { bead, kit } = task;
  if (isTitleVague(bead)) return { lacks: 'wording' };
  if (project.forbidsTests && testsOf(task).length === 0) return withoutTests(task);
  if (kit?.runner === 'gradle' && ON_DEVICE.test(bead.what)) return withoutTests(task);
  const file = kit && task.isKitSure ? ownTestFile(kit, task, project) : undefined;
  const tests = kit && file && !needsOtherRunner(file.path, kit) ? runningTests(kit, file, project) : [];
  if (!file || tests.length === 0) return byWrittenTests(task, project, [criterionOfTest(bead)]);
  const edit = {
    checks: [...tests, ...newSources(task)],
    files: [file.path],
    done_when: [criterionOfTest(bead, file.path), ...criteriaOfRunner(kit)],
  };
  return { edit, reason: 'its own test file passes' };
}

const byExamples = (checks: CheckDraft[]): Proposal => ({
  edit: { checks },
  reason: 'it states its own example',
});

/**
 * Proposes checks for a bead that adds behaviour. `written` holds the checks of the earlier beads that write
 * its tests.
 */
export function forBehavior(
  task: AnalysedBead,
  project: ProjectFacts,
  written: readonly CheckDraft[],
): Proposal {
  const scenario = byScenario(task, project);
  if (scenario) return scenario;
  const examples = examplesOf(task, project);
  if (written.length > 0) {
    const checks = [...examples, ...written, ...newSources(task)];
    return { edit: { checks }, reason: 'the tests that were written for it pass' };
  }
  if (examples.length === 0) return byOwnTests(task, project);
  if (examples.length >= statedCriteria(task.bead).length) return byExamples(examples);
  const tested = byOwnTests(task, project);
  if ('lacks' in tested) return byExamples(examples);
  return { ...tested, edit: { ...tested.edit, checks: [...examples, ...(tested.edit.checks ?? [])] } };
}

/** Proposes checks for a task whose wording asks for no code. It gets only the examples that it states. */
export function forUnclear(task: AnalysedBead, project: ProjectFacts): Proposal {
  const checks = examplesOf(task, project);
  return checks.length > 0 ? byExamples(checks) : { lacks: 'criteria' };
}
