// The last resort for a task that no test fits: what its work must leave behind, as far as the task names it.
import { FOREIGN_EXTENSIONS, isForeignCode } from '../../packages/test-kit.js';
import { pattern } from '../../patterns.js';
import { isTestFile } from '../../proof/file-roles.js';
import type { NamedFile } from './named-files.js';
import type { AnalysedBead, ProjectFacts, Proposal } from './proposal.js';
import { byUnplacedFiles, changingAny, changingAnywhere, sourceFilesOf } from './usual-files.js';
import { buildFor, byWriting, essential } from './written-files.js';

const MAKES = /^(?:create|add|implement|build|define|extract|initiali[sz]e|configure)\b/i;
const TYPE_NAME = /[A-Z][a-z]+(?:[A-Z][a-z\d]+)+/;
const SORT_OF_TYPE = /class|struct|component|composable|container|view|protocol/;
/** A name in code style may be a product's, so it counts only in a code span or before a word such as "class". */
const NAMED_TYPE = pattern`^\S+ (?:\w+ ){0,2}(?:\`(${TYPE_NAME})\`|(${TYPE_NAME}) (?:\w+ )?${SORT_OF_TYPE}\b)`;

const isNewFile = ({ state, path }: NamedFile) =>
  state !== 'present' && /\/.+\.\w+$/.test(path) && !isTestFile(path);

/** A description often gives its paths from some package's folder, so each file may lie at any depth. */
function byNewFiles(task: AnalysedBead): Proposal | undefined {
  const checks = essential(task.files).filter(isNewFile).map(changingAnywhere);
  return checks.length > 0 ? { edit: { checks }, reason: 'it writes its new files' } : undefined;
}

function byTypeName(task: AnalysedBead, project: ProjectFacts): Proposal | undefined {
  const { title } = task.bead;
  const [, quoted, bare] = NAMED_TYPE.exec(title) ?? [];
  const name = quoted ?? bare;
  if (!name || !MAKES.test(title)) return undefined;
  const sources = task.isForeign
    ? FOREIGN_EXTENSIONS.map((extension) => `*.${extension}`)
    : sourceFilesOf(task);
  const checks = [changingAny(sources, [name]), ...buildFor(task, project)];
  return { edit: { checks }, reason: 'the code has what it names' };
}

/** For a language whose tests cannot be run, the files of the title must change. */
function byForeignFiles(task: AnalysedBead): Proposal | undefined {
  const named = task.files.filter(({ path, isMain }) => isMain && isForeignCode(path));
  // Beside a test, a source file may be named only as what the test is of.
  const tests = named.filter(({ path }) => isTestFile(path));
  const files = tests.length > 0 ? tests : named;
  const placed = essential(files);
  return placed.length > 0 ? byWriting(placed) : byUnplacedFiles({ ...task, files });
}

export function byTraces(task: AnalysedBead, project: ProjectFacts): Proposal | undefined {
  return byNewFiles(task) ?? byForeignFiles(task) ?? byTypeName(task, project);
}
