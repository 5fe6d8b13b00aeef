import { lentChecks } from '../../checks/index.js';
import { baseName, isDocument, isEntryPoint, isTestFile } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import type { CheckDraft } from '../../shapes/check.js';
import { unique } from '../../text.js';
import { statedCriteria, testability } from '../testability.js';
import { forDeclaration, forDependency, forDocs, forSetup, forStyling } from './by-files.js';
import { forCheckpoint, forRefactor, forTidying } from './by-suite.js';
import { forBehavior, forTests, forUnclear } from './by-tests.js';
import { kitOfBead } from './kit-choice.js';
import { type NamedFile, namedFiles } from './named-files.js';
import type { Pair } from './pairing.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, testsOfBeads } from './proposal.js';
import { KIND_BY_PURPOSE, type Purpose, purposeOf, wordsIn, writesCode } from './purpose.js';
import { isCode, isForeignCode } from '../../packages/test-kit.js';
import { UNTRACKED } from './written-files.js';

const MOST_CHECKS = 30;
const GENERATES_PROJECT = /^(?:initiali[sz]e|init|scaffold|bootstrap)\b|プロジェクト.{0,6}(?:作成|初期)/i;
const GENERATOR =
  /\b(?:dotnet new|flutter create|(?:npm|pnpm|yarn|bun) create|npx create-|(?:uv|prisma|cargo) (?:init|new))/;

const targetsOf = (bead: Revision, { layout }: ProjectFacts) =>
  namedFiles(bead, layout).filter(({ isTarget }) => isTarget);

/**
 * The bead's purpose as its wording suggests it. If the bead states a `kind` that disagrees, the kind wins.
 */
export function purposeOfBead(bead: Revision, project: ProjectFacts): Purpose {
  if (bead.source?.format === 'gherkin' && bead.kind === undefined) return 'feature';
  const files = targetsOf(bead, project).map(({ path }) => path);
  const worded = purposeOf({
    title: bead.title,
    what: bead.what,
    files,
    labels: bead.source?.labels,
    criteria: statedCriteria(bead),
  });
  if (bead.kind === undefined || KIND_BY_PURPOSE[worded] === bead.kind) return worded;
  return bead.kind === 'chore' ? 'setup' : bead.kind;
}

/** The files that a project's generator makes: its settings, its schema and where it starts. */
const isOftenGenerated = (path: string) =>
  !path.endsWith('/') &&
  !isDocument(path) &&
  (!isCode(path) || isEntryPoint(path) || /\bProgram\.cs$/.test(path));

function taskOf(bead: Revision, project: ProjectFacts): AnalysedBead {
  const files = targetsOf(bead, project).map((file): NamedFile => {
    const mayBeGenerated = project.isScaffolded && file.state === 'new' && isOftenGenerated(file.path);
    return mayBeGenerated ? { ...file, state: 'promised' } : file;
  });
  return { bead, files, ...kitOfBead(bead, files, project) };
}

/**
 * The bead's main checks other than file checks, without their ids, so that another bead can run them too.
 */
function runsOf(bead: Revision): CheckDraft[] {
  const own = lentChecks(bead).filter(({ kind, role }) => kind !== 'file' && role === 'main');
  return own.map(({ id, ...check }) => check);
}

function forCode(task: AnalysedBead, project: ProjectFacts, pairs: readonly Pair[]): Proposal {
  const testsOf = (some: readonly Pair[]) => some.flatMap(({ test }) => runsOf(test));
  const own = pairs.filter(({ isWhole }) => isWhole);
  const proposal = forBehavior(task, project, testsOf(own));
  if ('lacks' in proposal) return proposal;
  const shared = testsOf(pairs.filter(({ isWhole }) => !isWhole));
  const requires = pairs.filter(({ test }) => runsOf(test).length > 0).map(({ test }) => test.id);
  return {
    ...proposal,
    edit: { ...proposal.edit, checks: [...(proposal.edit.checks ?? []), ...shared], requires },
  };
}

function byPurpose(
  purpose: Purpose,
  task: AnalysedBead,
  project: ProjectFacts,
  pairs: readonly Pair[],
): Proposal {
  switch (purpose) {
    case 'manual':
      return { edit: {}, reason: 'only a person can do it, or see that it is done' };
    case 'inspection':
      return { lacks: 'proof' };
    case 'checkpoint':
      return forCheckpoint(task, project);
    case 'docs':
      return forDocs(task, project);
    case 'test':
      return forTests(task, project);
    case 'dependency':
      return forDependency(task, project);
    case 'tidying':
      return forTidying(task, project);
    case 'refactor':
      return forRefactor(task, project);
    case 'setup':
      return forSetup(task, project);
    case 'declaration':
      return forDeclaration(task, project);
    case 'quality':
      return { lacks: 'measure' };
    case 'unclear':
      return forUnclear(task, project);
    case 'styling':
      return forStyling(task, project);
    default:
      return forCode(task, project, pairs);
  }
}

/** Words before a file which show that the code will handle it, and that the work does not write it. */
const HANDLES_FILE =
  /^implement\b|\b(?:emits|creates|reads|loads|writes|triggers|generates)\b|\bfor $|自动生成/i;

function isObject(path: string, title: string): boolean {
  const at = title.indexOf(baseName(path));
  return at >= 0 && !HANDLES_FILE.test(title.slice(0, at));
}

/**
 * True for a task that looks like a feature but only changes settings or data. It names no source file, and
 * either its title names some other file or it has an SQL file.
 */
function writesNoCode({ bead, files }: AnalysedBead): boolean {
  const isInTitle = files.some(
    ({ path, isMain }) => isMain && !path.endsWith('/') && isObject(path, bead.title),
  );
  const isSql = files.some(({ path }) => path.endsWith('.sql'));
  return bead.kind === undefined && (isInTitle || isSql) && !files.some(({ path }) => isCode(path));
}

/**
 * The files to list on the bead. The verdict expects each to exist and one to change, so only those that the
 * work may write are kept.
 */
function filesKept({ bead, kit }: AnalysedBead, purpose: Purpose, { layout }: ProjectFacts): string[] {
  const named = namedFiles(bead, layout).filter(({ path }) => !UNTRACKED.test(path));
  const written = named.filter(({ isTarget, state }) => isTarget || state === 'present');
  const kept = purpose === 'test' ? written.filter(({ path }) => isTestFile(path)) : written;
  const isInPackage = ({ state, path }: NamedFile) =>
    state === 'unplaced' && path.includes('/') && isCode(path);
  return kept.map((file) => (kit?.cwd && isInPackage(file) ? kit.place(file.path) : file.path));
}

/**
 * Proposes a check for a bead that has none aimed at it. The proposal never includes a command that is copied
 * from the plan.
 */
export function proposeCheck(bead: Revision, project: ProjectFacts, pairs: readonly Pair[]): Proposal {
  const task = taskOf(bead, project);
  const worded = purposeOfBead(bead, project);
  // A heading that only names an existing file may describe it and ask for nothing.
  const mayDescribe =
    worded === 'unclear' &&
    /^\W*\S+\.\w/.test(bead.title) &&
    task.files.some(({ state }) => state === 'present');
  const purpose = writesCode(worded) && writesNoCode(task) && !mayDescribe ? 'setup' : worded;
  const proposal = byPurpose(purpose, task, project, pairs);
  project.isScaffolded ||= GENERATES_PROJECT.test(wordsIn(bead.title)) || GENERATOR.test(bead.what);
  const placed = task.files.filter(({ state }) => state !== 'unplaced');
  for (const { path } of placed) project.layout.promise(path);
  if ('lacks' in proposal) return proposal;

  const proposed = proposal.edit.files ?? [];
  const files = purpose === 'checkpoint' ? [] : unique([...filesKept(task, purpose, project), ...proposed]);
  for (const path of proposed) project.layout.promise(path);
  // Code whose tests intent cannot run is checked as a settings file is, but its kind does not become
  // `chore`.
  const kind = KIND_BY_PURPOSE[files.some(isForeignCode) ? worded : purpose];
  return { ...proposal, edit: { ...proposal.edit, kind, clear: ['files'], files } };
}

/** Makes one check of all those that run other beads' tests. */
function withTestsJoined(checks: readonly CheckDraft[]): CheckDraft[] {
  const ids = checks.flatMap((check) => (check.kind === 'tests' && check.of) || []);
  return [...testsOfBeads(unique(ids)), ...checks.filter(({ kind }) => kind !== 'tests')];
}

/**
 * A parent is done when its children are, so it runs their checks together. It waits for all of them, so the
 * tests of most are enough.
 */
export function proposeForParent(children: readonly Revision[]): Proposal | undefined {
  const checked = children.filter((child) =>
    ['aimed', 'specific', 'exists'].includes(testability(child).strength),
  );
  const files = checked.flatMap(({ checks }) => checks.filter((check) => check.kind === 'file'));
  const present = files.map(({ path, expect: { changed, ...expect } }): CheckDraft => ({
    kind: 'file',
    path,
    expect,
  }));
  const runs = withTestsJoined(checked.flatMap(runsOf));
  const checks = (runs.length > 0 ? runs : present).slice(0, MOST_CHECKS);
  const isWhole = children.every((child) => checked.includes(child) || child.kind === 'manual');
  const tested = children.filter((child) => child.kind === 'feature' && checked.includes(child));
  if (checks.length === 0 || !(isWhole || tested.length * 2 > children.length)) return undefined;
  return {
    edit: { kind: 'chore', checkpoint: true, checks, clear: ['files'] },
    reason: "its children's checks pass together",
  };
}
