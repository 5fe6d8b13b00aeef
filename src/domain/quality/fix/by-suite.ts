// Proposals that rest on the project's suite: those for refactors and for checkpoints.
import { isCode } from '../../packages/test-kit.js';
import { anyOf } from '../../patterns.js';
import { isTestFile } from '../../proof/file-roles.js';
import type { CheckDraft } from '../../shapes/check.js';
import {
  type AnalysedBead,
  type ProjectFacts,
  type Proposal,
  running,
  testsOfBeads,
  writing,
} from './proposal.js';
import { wordsIn } from './task-words.js';
import { changingAny, sourceFilesOf } from './usual-files.js';
import { essential, guardingSuite, packageOf, suiteFor } from './written-files.js';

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

/** What the project's usual commands would not show: the tests of another runner, or the absence of warnings. */
const BEYOND_USUAL_COMMANDS =
  /\b(?:bats|e2e|end-to-end|cypress|playwright|load|smoke|(?:no|zero) warnings)\b|\btest:\w/i;
const EXPECTS_FAILURE = /^(?:re-?)?run\b.*\bfails?\b/i;
const ASKS_FOR = {
  tests: /\btests?\b|pytest|checkpoint|everything|测试/i,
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

const RECIPE = anyOf(
  /\b(?:make|just|task|tox|nox|mise run) [\w:-]+(?=`)/,
  /\b(?:npm|pnpm|yarn|bun)(?: run)? test[-_]\w+/,
);

/** True if the title runs the tests through a recipe, which may set up what the runner alone would lack. */
function namesOtherCommand({ bead }: AnalysedBead, checks: readonly CheckDraft[]): boolean {
  const [recipe] = RECIPE.exec(bead.title) ?? [];
  return recipe !== undefined && !checks.some((check) => check.kind === 'command' && check.run === recipe);
}

/** A checkpoint runs the project's own commands over the work before it. */
export function forCheckpoint(task: AnalysedBead, project: ProjectFacts): Proposal {
  const { title } = task.bead;
  if (BEYOND_USUAL_COMMANDS.test(title) || EXPECTS_FAILURE.test(wordsIn(title))) return { lacks: 'proof' };
  const { lint_command, build_command, cwd } = packageOf(task, project);
  const commands = {
    tests: suitesSoFar(task, project),
    lint: lint_command ? [running(lint_command, cwd)] : [],
    build: build_command ? [running(build_command, cwd)] : [],
  };
  const asked = (['tests', 'lint', 'build'] as const).filter((name) => ASKS_FOR[name].test(title));
  if (asked.includes('tests') && commands.tests.length === 0 && task.noKit?.needs === 'runner')
    return { lacks: 'runner', doubt: task.noKit };
  if (asked.length === 0 || asked.some((name) => commands[name].length === 0)) return { lacks: 'proof' };
  const checks = asked.flatMap((name) => commands[name]);
  if (namesOtherCommand(task, checks)) return { lacks: 'proof' };
  return { edit: { checks, checkpoint: true }, reason: 'the work before it passes as a whole' };
}
