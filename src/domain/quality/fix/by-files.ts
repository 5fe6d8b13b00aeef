// Proposals for settings, styles and types: their files change and hold what was asked.
import { isCode } from '../../packages/test-kit.js';
import { baseName, holdsTests, isDocument, isTestFile, isTooling } from '../../proof/file-roles.js';
import type { CheckDraft } from '../../shapes/check.js';
import { unique } from '../../text.js';
import { forDependency, installsPackages } from './by-manifest.js';
import { forTests } from './by-tests.js';
import type { NamedFile } from './named-files.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, writing } from './proposal.js';
import {
  byUnplacedFiles,
  changingAny,
  changingAnywhere,
  filesOfSubject,
  sourceFilesOf,
} from './usual-files.js';
import { buildFor, essential, proposalOf } from './written-files.js';

/** True for a step whose own list asks for tests, as the first phase of a plan often does. */
const listsTests = ({ bead }: AnalysedBead) =>
  /^\W*(?:\d+\W+)?(?:write|add|create) (?:\w+ ){0,2}tests\b|^tests to /im.test(bead.what);

export function forSetup(task: AnalysedBead, project: ProjectFacts): Proposal {
  const isBeside = ({ path, isMain }: NamedFile) =>
    !isMain && (isDocument(path) || (isTestFile(path) && holdsTests(path)));
  const written = essential(task.files.filter((file) => !isBeside(file)));
  const unplaced = written.some(({ isMain }) => isMain) ? undefined : byUnplacedFiles(task);
  if (unplaced) return unplaced;
  if (written.length > 0) return byChange(written, task, project);
  const patterns = filesOfSubject(task, project);
  if (patterns) return { edit: { checks: [changingAny(patterns)] }, reason: 'a file of its sort changes' };
  if (installsPackages(task)) return forDependency(task, project);
  return listsTests(task) ? forTests(task, project) : { lacks: 'file' };
}

/** Styles can be seen only by a person. The most that a check can show is that their files changed. */
export function forStyling(task: AnalysedBead, project: ProjectFacts): Proposal {
  const written = essential(task.files.filter(({ isMain }) => isMain));
  return written.length > 0
    ? byChange(written, task, project)
    : (byUnplacedFiles(task) ?? { lacks: 'measure' });
}

/** True for a file that can break a build. A manifest may rightly name what only a later bead will add. */
const isBuiltFrom = (path: string) =>
  isCode(path)
    ? !isTestFile(path)
    : isTooling(path) && !/^\.|[Mm]akefile$|^Cargo\.toml$/.test(baseName(path));

/** True for a folder that the task fills. An earlier bead may well have made it. */
const mayBeThere = ({ path }: NamedFile, { bead }: AnalysedBead) =>
  path.endsWith('/') && !/director|folder|structure|目录|目錄|結構|结构|ディレクトリ/i.test(bead.title);

function checkOf(file: NamedFile, task: AnalysedBead, project: ProjectFacts): CheckDraft {
  const { codebase, layout, isScaffolded } = project;
  const [top = ''] = file.path.split('/');
  // In a project with packages, a description often gives a new path from the folder of one of them.
  const mayBeInPackage =
    codebase.packages !== undefined && !file.isMain && !layout.exists(top) && file.state === 'new';
  const mayBeInNewProject = isScaffolded && !file.path.includes('/') && file.state === 'new';
  if ((mayBeInPackage || mayBeInNewProject) && !file.path.endsWith('/')) return changingAnywhere(file);
  return writing(mayBeThere(file, task) ? { ...file, state: 'promised' } : file);
}

function byChange(written: NamedFile[], task: AnalysedBead, project: ProjectFacts): Proposal {
  const isBuilt = written.some(({ path }) => isBuiltFrom(path));
  const build = isBuilt ? buildFor(task, project) : [];
  const reason = build.length > 0 ? 'its files change, and the build gets no worse' : 'its files change';
  const checks = written.map((file) => checkOf(file, task, project));
  return proposalOf([...checks, ...build], written, reason);
}

/** The types that the title names, such as `Order` in "Create the `Order` type". */
function typesIn(title: string): string[] {
  const outside = title.replace(/\([^)]*\)|\S+\/\S+/g, ' ');
  const quoted = [...outside.matchAll(/`([A-Z]\w+)(?:\.\w+)?`/g)].map(([, name = '']) => name);
  const bare = /\b([A-Z][a-z]+[A-Z]\w+) (?:enum|type|interface|struct|protocol)\b/.exec(outside)?.[1];
  return unique([...quoted, ...(bare ? [bare] : [])]);
}

export function forDeclaration(task: AnalysedBead, project: ProjectFacts): Proposal {
  const written = essential(task.files.filter(({ path }) => isCode(path) && !isTestFile(path)));
  const names = written.length <= 1 ? typesIn(task.bead.title) : [];
  const unplaced = written.length === 0 ? byUnplacedFiles(task) : undefined;
  if (unplaced) return unplaced;
  if (written.length === 0 && names.length > 0 && !task.isForeign)
    return { edit: { checks: [changingAny(sourceFilesOf(task), names)] }, reason: 'the code declares it' };
  const checks = [...written.map((file) => writing(file, names)), ...buildFor(task, project)];
  return proposalOf(checks, written, 'its files declare it');
}
