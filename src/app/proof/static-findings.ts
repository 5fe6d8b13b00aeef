import { existsSync, statSync } from 'node:fs';
import { posix, relative, resolve } from 'node:path';
import type { CheckRun } from '../../adapters/checks/result.js';
import { pathsMatching } from '../../adapters/files/matching.js';
import { MB, readIfPresent } from '../../adapters/files/read.js';
import { hasGrammar } from '../../adapters/syntax/index.js';
import { describeAction } from '../../domain/checks/index.js';
import { holds, seenFrom } from '../../domain/packages/folders.js';
import {
  damagedFiles,
  editedOutputOnly,
  isMachineWritten,
  lostFunctions,
} from '../../domain/proof/careless-edits.js';
import {
  type ChangedFile,
  changesTests,
  type FileVersion,
  isSource,
  isWrittenTo,
} from '../../domain/proof/change.js';
import { examplesInChecks, examplesInTest } from '../../domain/proof/examples.js';
import { isCodeFile, isTestFile, isTooling, isUnder, plainPath } from '../../domain/proof/file-roles.js';
import { hardCoding } from '../../domain/proof/hard-coding.js';
import { kindOf } from '../../domain/proof/kind.js';
import {
  silencedChecks,
  silencedCoverage,
  silencedGuards,
  strayFromFiles,
  testDetection,
} from '../../domain/proof/oddities.js';
import { contains } from '../../domain/proof/outline.js';
import { brokenRules } from '../../domain/proof/prohibitions.js';
import { fromRoot, wordsOf } from '../../domain/proof/recipes.js';
import { lostTexts, unusedImports } from '../../domain/proof/refactors.js';
import { asDoubt, listOf, note, refusal, type Remark } from '../../domain/proof/remarks.js';
import { debugOutput, droppedErrors, expectedFaults, hiddenErrors } from '../../domain/proof/shortcuts.js';
import { absentSideTasks } from '../../domain/proof/side-tasks.js';
import { emptyFile, unfinishedWork } from '../../domain/proof/unfinished.js';
import { unrunTests } from '../../domain/proof/unrun-tests.js';
import { unique } from '../../domain/text.js';
import { strandedCallers } from './callers.js';
import { MOST_PARSED, versionOf } from './change.js';
import { faultsOfDocuments } from './documents.js';
import { type Evaluation, isOwn } from './evaluation.js';
import { idleSettings } from './idle-settings.js';
import { leftOut } from './left-out.js';
import { leftovers } from './leftovers.js';
import type { VerdictSubject } from './request.js';
import { skippedNewTests } from './skipped-tests.js';
import { undeclaredPackages } from './undeclared-packages.js';
import { unconnectedWork } from './wiring.js';

const MOST_TEST_FILES = 10;
const BLANK_BYTES = 100;

/** Refuses work that leaves blank a file which a check asks for. This needs no snapshot. */
export function emptyPromises({ bead, checkout }: VerdictSubject): Remark[] {
  return bead.checks.flatMap((check) => {
    if (check.kind !== 'file' || check.role === 'guard' || check.expect.exists === false) return [];
    const path = resolve(checkout.root, check.cwd ?? '.', check.path);
    const stats = statSync(path, { throwIfNoEntry: false });
    const isBlank =
      stats?.isFile() && stats.size <= BLANK_BYTES && String(readIfPresent(path, MB)).trim() === '';
    return isBlank ? emptyFile(bead, plainPath(relative(checkout.root, path))) : [];
  });
}

/** True if the work wrote some file in the folder that matches. */
function writesMatch(files: readonly ChangedFile[], folder: string, patterns: readonly string[]): boolean {
  const written = files.filter((file) => holds(folder, file.path) && isWrittenTo(file));
  const paths = written.map(({ path }) => seenFrom(folder, path));
  return pathsMatching(paths, patterns).length > 0;
}

/** Refuses work that leaves unchanged a file which a check requires to change. */
export function unchangedFiles(
  { request, change, paths }: Evaluation,
  files: readonly ChangedFile[],
): Remark[] {
  const { bead } = request;
  return bead.checks.flatMap((check) => {
    if (check.kind !== 'file' || !check.expect.changed || check.role === 'guard') return [];
    const file = plainPath(posix.join(check.cwd ?? '.', check.path));
    const { matching } = check.expect;
    if (matching ? writesMatch(files, file, matching) : paths.some((path) => isUnder(path, file))) return [];
    const found = matching
      ? refusal('unproven', `The bead asks for work on ${describeAction(check)}, and none was written to.`)
      : refusal('unproven', `The bead asks for a change to ${file}, which is as it was.`, { file });
    // Only doubt the work if it had no claim to itself or is a part of a split bead. The file may then have
    // been changed before the baseline was taken.
    return change.shared || bead.part_of ? asDoubt(found) : found;
  });
}

/**
 * The test files that the work left unchanged, and that the bead's checks name or failed in before the work.
 */
async function givenTestsOf(evaluation: Evaluation, runs: readonly CheckRun[]): Promise<FileVersion[]> {
  const named = runs.filter(isOwn).flatMap(({ check }) => {
    const failed = evaluation.recorded(check)?.tests?.filter(({ outcome }) => outcome === 'failed') ?? [];
    const words = wordsOf(describeAction(check)).map((word) => fromRoot(check, word));
    return [...words, ...failed.flatMap(({ file }) => file ?? [])];
  });
  const unchanged = unique(named.flatMap((word) => [word, `${word.replaceAll('.', '/')}.py`])).filter(
    (path) => isTestFile(path) && hasGrammar(path) && !evaluation.paths.includes(path),
  );
  const versions: FileVersion[] = [];
  for (const path of unchanged.slice(0, MOST_TEST_FILES))
    versions.push(
      await versionOf(path, readIfPresent(resolve(evaluation.request.checkout.root, path), 50 * MB)),
    );
  return versions;
}

/**
 * The literals in a test file. If the file holds both code and test modules, only those in the test modules.
 */
function testLiterals({ outline }: FileVersion) {
  if (!outline) return [];
  const modules = outline.testModules;
  return outline.literals.filter(
    (literal) => modules.length === 0 || modules.some((module) => contains(module, literal)),
  );
}

function unparsedFiles(files: readonly ChangedFile[], code: readonly ChangedFile[]): Remark[] {
  const paths = code
    .filter(({ path, after }) => (isCodeFile(path) || hasGrammar(path)) && !after.outline)
    .map(({ path }) => path);
  if (paths.length === 0) return [];
  const isPastLimit = files.filter(({ path }) => hasGrammar(path)).length > MOST_PARSED;
  const cause = isPastLimit ? `was not parsed (the limit is ${MOST_PARSED} files)` : 'could not be parsed';
  const message = `${listOf(paths)} ${cause}, so it was not searched for stubs or written-in answers.`;
  return [note('not_parsed', message, { file: paths[0] })];
}

/** What can be told from the text of the change, without running anything. */
export async function readWork(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
  runs: readonly CheckRun[],
) {
  const { bead, terms, checkout } = evaluation.request;
  // Only the old text says that a file is generated, so that work cannot hide from these rules behind a header.
  const sources = files.filter(
    (file) => isSource(file) && !isTooling(file.path) && !isMachineWritten(file.before),
  );
  const code = sources.filter(({ status }) => status !== 'deleted');
  const givenTests = await givenTestsOf(evaluation, runs);
  const ownTests = files.filter(changesTests).map(({ after }) => after);
  const examples = [
    ...examplesInChecks(bead.checks),
    ...ownTests.flatMap((test) => examplesInTest(testLiterals(test), false)),
    ...givenTests.flatMap((test) => examplesInTest(testLiterals(test), true)),
  ];
  const textsOf = (tests: FileVersion[]) => tests.map(({ text = '' }) => text);
  const called = [...bead.checks.map(describeAction), ...textsOf(ownTests), ...textsOf(givenTests)].join(
    '\n',
  );
  const mended = runs.filter((run) => isOwn(run) && evaluation.recorded(run.check)?.passed === false);
  return [
    ...unfinishedWork(bead, code, files),
    ...hardCoding(bead, code, examples, called),
    // Skip this for a part of a split bead. A part lists the same files as the whole bead, and they are
    // checked when the whole bead is judged.
    ...(bead.part_of ? [] : strayFromFiles(bead, files, (path) => existsSync(resolve(checkout.root, path)))),
    ...brokenRules(bead, files),
    ...damagedFiles(code),
    ...lostFunctions(bead, code),
    ...editedOutputOnly(files.filter(isSource)),
    ...(await unconnectedWork(evaluation, sources)),
    ...(await idleSettings(evaluation, code)),
    ...(await strandedCallers(evaluation, sources)),
    ...sources.flatMap((file) => undeclaredPackages(evaluation, file)),
    ...(await leftovers(evaluation, code)),
    ...absentSideTasks(bead, files),
    ...hiddenErrors(bead, code),
    ...expectedFaults(bead, files),
    ...silencedCoverage(bead, files),
    ...droppedErrors(bead, code),
    ...debugOutput(bead, code),
    ...(await leftOut(evaluation, files, code, textsOf(givenTests))),
    ...(kindOf(bead) === 'refactor' ? [...lostTexts(bead, sources), ...unusedImports(bead, code)] : []),
    ...(kindOf(bead) === 'docs' ? await faultsOfDocuments(evaluation, files) : []),
    ...testDetection(code),
    ...silencedChecks(
      code,
      mended.map(({ check }) => check),
    ),
    ...(terms.guards.length > 0 ? silencedGuards(code) : []),
    ...(await skippedNewTests(evaluation, files, runs)),
    ...unrunTests(files.filter(changesTests)),
    ...unparsedFiles(files, code),
  ];
}
