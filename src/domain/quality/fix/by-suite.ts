// Proposals for work that must leave the project's behaviour as it is: tidying, refactors and checkpoints.
import { isCode } from '../../packages/test-kit.js';
import { caseless } from '../../patterns.js';
import { baseName, isTestFile } from '../../proof/file-roles.js';
import type { CheckDraft } from '../../shapes/check.js';
import {
  type AnalysedBead,
  type ProjectFacts,
  type Proposal,
  running,
  testsOfBeads,
  writing,
} from './proposal.js';
import { changingAny, changingUnplaced, sourceFilesOf } from './usual-files.js';
import {
  essential,
  guardingSuite,
  implied,
  MOST_FILES,
  packageOf,
  proposalOf,
  suiteFor,
} from './written-files.js';

const REMOVE_VERB = /delete|remove|drop|replace|删除?|移除/;
const OUTDATED = /old|existing|unused|obsolete|legacy|deprecated/;
const REMOVES_FILE = caseless`^${REMOVE_VERB}(?: the)?(?: ${OUTDATED})?(?: file)? \`?([^\s\`]+?)\`?(?: file)?[.,]?(?:$|[ 、])`;
const REMOVES_FILES = /^(?:delete|remove)(?: \w+){0,2} files\W*$/i;
const MOVES = /^(?:move|rename|relocate|create)\b/i;

export function forTidying(task: AnalysedBead, project: ProjectFacts): Proposal {
  const { bead, files } = task;
  const [lead = '', name] = REMOVES_FILE.exec(bead.title) ?? [];
  const removed = files.find(
    ({ path, state }) => state !== 'new' && (path === name || baseName(path) === name),
  );
  if (removed && !bead.title.startsWith('from ', lead.length)) {
    const gone: CheckDraft = { kind: 'file', path: removed.path, expect: { exists: false } };
    const tests = project.layout.testsOf(removed.path).map((path) => implied(path, project));
    const fresh = essential(files).filter(({ state, isMain }) => state === 'new' && isMain);
    // Leave out the suite if the deleted file has tests of its own. They may be the last ones, and a suite
    // that runs no test fails.
    const suite = tests.length > 0 ? [] : guardingSuite(task, project);
    return proposalOf(
      [gone, ...fresh.map((file) => writing(file)), ...suite],
      [removed, ...tests],
      'the file is gone',
    );
  }
  const obsolete = files.filter(({ state }) => state === 'present').slice(0, MOST_FILES);
  if (REMOVES_FILES.test(bead.title)) {
    const gone = obsolete.map(({ path }): CheckDraft => ({ kind: 'file', path, expect: { exists: false } }));
    return proposalOf(gone, obsolete, 'the files are gone');
  }
  // For a move, check only the new paths, since the old ones will be gone. For other tidying, require
  // existing files to change.
  const fresh = essential(files).filter(({ state }) => state === 'new');
  const isMove = MOVES.test(bead.title);
  const isOfFile = isMove && fresh.length > 0;
  const written = isOfFile ? fresh : essential(files).filter(({ state }) => state !== 'new');
  const suite = guardingSuite(task, project);
  const reason = 'its files change, and no test gets worse';
  const unplaced = written.length === 0 ? changingUnplaced(task) : [];
  if (unplaced.length > 0) return { edit: { checks: [...unplaced, ...suite] }, reason };
  return proposalOf([...written.map((file) => writing(file)), ...suite], written, reason);
}

export function forRefactor(task: AnalysedBead, project: ProjectFacts): Proposal {
  if (suiteFor(task, project).length === 0) return { lacks: 'proof' };
  const named = essential(task.files.filter(({ path }) => isCode(path) && !isTestFile(path)));
  // If the task names new files, check only those. An old file that is split into them may be gone
  // afterwards.
  const fresh = named.filter(({ state }) => state === 'new');
  const written = fresh.length > 0 ? fresh : named;
  const reason = 'its code changes, and the same tests pass';
  const changes =
    written.length > 0 ? written.map((file) => writing(file)) : [changingAny(sourceFilesOf(task))];
  return {
    edit: { checks: [...changes, ...guardingSuite(task, project)], files: written.map(({ path }) => path) },
    reason,
  };
}

const OTHER_RUNNER = /\b(?:bats|e2e|end-to-end|cypress|playwright|load|smoke)\b|\btest:\w/i;
const ASKS_FOR = {
  tests: /\btests?\b|pytest|checkpoint|everything/i,
  lint: /\blint|clippy|\bvet\b/i,
  build: /\bbuilds?\b|\bcompiles?\b/i,
};

/** A checkpoint runs the written tests of at most this many beads, the latest. */
const MOST_SUMMED_UP = 50;

/**
 * The tests of the plan's earlier beads: the suites that they add to, and what they write elsewhere. If there
 * are none, the project's or the package's existing suite.
 */
function suitesSoFar(task: AnalysedBead, project: ProjectFacts): CheckDraft[] {
  const { test_command, packages, workspaces } = project.codebase;
  const isOfAll = packages === undefined || workspaces !== undefined;
  const whole = test_command && isOfAll ? [running(test_command)] : [];
  const used = [...project.suites].map(([cwd, run]) => running(run, cwd));
  const written = testsOfBeads(project.withOwnTests.slice(-MOST_SUMMED_UP));
  if (used.length > 0 && written.length === 0) return used;
  if (whole.length > 0) return [...whole, ...used];
  return [...(used.length > 0 ? used : suiteFor(task, project)), ...written];
}

/** True if the title runs the tests through a recipe, which may set up what the runner alone would lack. */
function namesOtherCommand({ bead }: AnalysedBead, checks: readonly CheckDraft[]): boolean {
  const [recipe] = /\b(?:make|just|task|tox|nox|mise run) [\w:-]+(?=`)/.exec(bead.title) ?? [];
  return recipe !== undefined && !checks.some((check) => check.kind === 'command' && check.run === recipe);
}

/** A checkpoint runs the project's own commands over the work before it. */
export function forCheckpoint(task: AnalysedBead, project: ProjectFacts): Proposal {
  if (OTHER_RUNNER.test(task.bead.title)) return { lacks: 'proof' };
  const { lint_command, build_command, cwd } = packageOf(task, project);
  const commands = {
    tests: suitesSoFar(task, project),
    lint: lint_command ? [running(lint_command, cwd)] : [],
    build: build_command ? [running(build_command, cwd)] : [],
  };
  const asked = (['tests', 'lint', 'build'] as const).filter((name) => ASKS_FOR[name].test(task.bead.title));
  if (asked.includes('tests') && commands.tests.length === 0 && task.noKit?.needs === 'runner')
    return { lacks: 'runner', doubt: task.noKit };
  if (asked.length === 0 || asked.some((name) => commands[name].length === 0)) return { lacks: 'proof' };
  const checks = asked.flatMap((name) => commands[name]);
  if (namesOtherCommand(task, checks)) return { lacks: 'proof' };
  return { edit: { checks, checkpoint: true }, reason: 'the work before it passes as a whole' };
}
