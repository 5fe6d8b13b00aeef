import type { PackageDoubt } from '../../packages/choose.js';
import { type Hints, isCode, MANIFESTS, type TestKit } from '../../packages/test-kit.js';
import { isTestFile } from '../../proof/file-roles.js';
import type { BeadEdit } from '../../replan/edit.js';
import type { Revision } from '../../shapes/bead.js';
import type { CheckDraft } from '../../shapes/check.js';
import type { Spec } from '../../shapes/spec.js';
import type { Mentions } from './languages.js';
import type { Layout } from './layout.js';
import type { NamedFile } from './named-files.js';

/** What proposals know of the project and of the plan. */
export interface ProjectFacts extends Hints {
  spec: Spec;
  layout: Layout;
  languages: Mentions;
  /**
   * True if most of the source files, in the project or in the plan, are in a language that has no test kit.
   */
  isForeign: boolean;
  /** True if the plan names a tool through which a runner has to be started, such as uv or Angular's CLI. */
  hasLauncher: boolean;
  /** True if the plan says that the project is to have no tests. */
  forbidsTests: boolean;
  /** The names of the files that earlier beads speak of. Their work may make such a file. */
  mentioned: Set<string>;
  /** True for a plan so long that it is likely to have its own view of where tests go. */
  isDetailed: boolean;
  /** What the test files that the plan names are named after. */
  plannedTests: Set<string>;
  /** The folders in which the plan or its design puts tests. */
  testFolders: string[];
  /** The text of one of the project's files. Empty if there is no such file. */
  textOf(path: string): string;
  /** The test files that beads' checks already use. A proposal adds its own. */
  taken: Set<string>;
  /** By folder, the suite of each package that a proposal has put tests in. */
  suites: Map<string | undefined, string>;
  /** The ids of the beads that a proposal has given a `tests` check. */
  withOwnTests: string[];
  /**
   * True once a bead has set a project up. A generator may then have made any file that later beads name, and may
   * have put the project in a folder of its own.
   */
  isScaffolded: boolean;
}

/** A bead with what has been worked out about it. */
export interface AnalysedBead {
  bead: Revision;
  /** The files that it is to write. */
  files: NamedFile[];
  kit: TestKit | undefined;
  /** Why there is no kit. */
  noKit: PackageDoubt | undefined;
  /** False if the kit is only the likeliest of several, so that no test file should be named with it. */
  isKitSure: boolean;
  /** True for work in a language that has no kit, which names no file in another language. */
  isForeign: boolean;
}

/** The text of the manifests at the project's root. */
export const manifestsOf = ({ textOf }: Pick<ProjectFacts, 'textOf'>) => MANIFESTS.map(textOf).join('\n');

export const sourcesOf = ({ files }: AnalysedBead) =>
  files.filter(({ path }) => isCode(path) && !isTestFile(path));
export const testsOf = ({ files }: AnalysedBead) =>
  files.filter(({ path }) => isCode(path) && isTestFile(path));

/** What a person has to give before a check can be made. */
export type MissingInput =
  'runner' | 'language' | 'criteria' | 'wording' | 'proof' | 'file' | 'measure' | 'parts' | 'need';

export interface NoProposal {
  lacks: MissingInput;
  doubt?: PackageDoubt | undefined;
}

/** A check and why it fits, or what is missing to make one. */
export type Proposal = { edit: BeadEdit; reason: string } | NoProposal;

export function running(run: string, cwd?: string): CheckDraft {
  return cwd === undefined ? { kind: 'command', run, expect: {} } : { kind: 'command', run, expect: {}, cwd };
}

/**
 * A check that the work writes this file. If the file is not new, its existence proves nothing, so the check
 * requires it to change.
 */
export function writing(
  { path, state }: Pick<NamedFile, 'path' | 'state'>,
  contains: string[] = [],
): CheckDraft {
  const expect: { changed?: boolean; contains?: string[] } = {};
  if (state !== 'new') expect.changed = true;
  if (contains.length > 0) expect.contains = contains;
  return { kind: 'file', path, expect };
}

/** The check that runs the tests that these beads write. None if there are no beads. */
export function testsOfBeads(ids: string[]): CheckDraft[] {
  return ids.length > 0 ? [{ kind: 'tests', of: ids, expect: {} }] : [];
}
