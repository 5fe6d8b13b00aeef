import { isCode, isForeignCode } from '../../packages/test-kit.js';
import { baseName, isTestFile, isTooling } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import { unique } from '../../text.js';
import { statedCriteria } from '../testability.js';
import { runsOf } from './by-children.js';
import { forDocs } from './by-documents.js';
import { forDeclaration, forSetup, forStyling } from './by-files.js';
import { forDependency } from './by-manifest.js';
import { forCheckpoint, forRefactor } from './by-suite.js';
import { forBehavior, forTests, forUnclear } from './by-tests.js';
import { forTidying } from './by-tidying.js';
import { byTraces } from './by-traces.js';
import { kitOfBead } from './kit-choice.js';
import { type NamedFile, namedFiles } from './named-files.js';
import type { Pair } from './pairing.js';
import type { AnalysedBead, MissingInput, ProjectFacts, Proposal } from './proposal.js';
import { KIND_BY_PURPOSE, type Purpose, writesCode } from './purpose.js';
import { afterEarlierWork, noteWhatItMayMake } from './scaffolding.js';
import { purposeOf } from './wording/second-opinion.js';
import { UNTRACKED } from './written-files.js';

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
    goal: project.spec.goal,
  });
  if (bead.kind === undefined || KIND_BY_PURPOSE[worded] === bead.kind) return worded;
  return bead.kind === 'chore' ? 'setup' : bead.kind;
}

function taskOf(bead: Revision, project: ProjectFacts): AnalysedBead {
  const files = targetsOf(bead, project);
  return { bead, files, ...kitOfBead(bead, files, project) };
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
      return pairs.some(({ isWhole }) => isWhole) ? forCode(task, project, pairs) : forUnclear(task, project);
    case 'styling':
      return forStyling(task, project);
    default:
      return forCode(task, project, pairs);
  }
}

/** Where a proposal lacks one of these, no test fits the task, but the task does ask for work on the project. */
const HAS_TRACES: MissingInput[] = ['language', 'criteria', 'file', 'measure'];

function orByTraces(proposal: Proposal, task: AnalysedBead, project: ProjectFacts): Proposal {
  const hasTraces = 'lacks' in proposal && HAS_TRACES.includes(proposal.lacks);
  return (hasTraces && byTraces(task, project)) || proposal;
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
  // A data file that is not in the project is more likely one that the program makes when it runs.
  const mayBeData = ({ path, state }: NamedFile) =>
    state !== 'present' &&
    !isTooling(path) &&
    /^[^/]+\.(?:json|toml)$/.test(path) &&
    !/^(?:create|add)\b/i.test(bead.title);
  const isInTitle = files.some(
    (file) => file.isMain && !file.path.endsWith('/') && !mayBeData(file) && isObject(file.path, bead.title),
  );
  const isSql = files.some(({ path }) => path.endsWith('.sql'));
  return bead.kind === undefined && (isInTitle || isSql) && !files.some(({ path }) => isCode(path));
}

/** True for a heading that opens with an existing file and gives no order. It may only describe that file. */
const mayOnlyDescribe = ({ bead, files }: AnalysedBead, purpose: Purpose) =>
  purpose === 'unclear' && /^\W*\S+\.\w/.test(bead.title) && files.some(({ state }) => state === 'present');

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
  const purpose =
    writesCode(worded) && writesNoCode(task) && !mayOnlyDescribe(task, worded) ? 'setup' : worded;
  const proposal = orByTraces(byPurpose(purpose, task, project, pairs), task, project);
  const checks =
    'edit' in proposal ? proposal.edit.checks?.map((check) => afterEarlierWork(check, project)) : [];
  noteWhatItMayMake(bead, project);
  const placed = task.files.filter(({ state }) => state !== 'unplaced');
  for (const { path } of placed) project.layout.promise(path);
  if ('lacks' in proposal) return proposal;

  const proposed = proposal.edit.files ?? [];
  const files = purpose === 'checkpoint' ? [] : unique([...filesKept(task, purpose, project), ...proposed]);
  for (const path of proposed) project.layout.promise(path);
  // Code whose tests intent cannot run is checked as a settings file is, but its kind does not become
  // `chore`.
  const kind = KIND_BY_PURPOSE[files.some(isForeignCode) ? worded : purpose];
  return { ...proposal, edit: { ...proposal.edit, checks, kind, clear: ['files'], files } };
}
