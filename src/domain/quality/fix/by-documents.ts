// Proposals for documents: they change, and hold the section that the task names.
import { isCode } from '../../packages/test-kit.js';
import { isDocument } from '../../proof/file-roles.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, sourcesOf, writing } from './proposal.js';
import { byUnplacedFiles, changingAny, DOCUMENT_FILES, sourceFilesOf } from './usual-files.js';
import { byWriting, essential, implied, proposalOf } from './written-files.js';

/**
 * The heading in 'Add a Backups section' or 'Add a section on "Backups"'. A word in lower case is no heading.
 */
function sectionIn(title: string): string[] {
  const quoted =
    /["“`]([^"”`]{2,60})["”`] section\b|\bsection (?:on |called |titled )?["“`]([^"”`]{2,60})["”`]/.exec(
      title,
    );
  const bare = /\ba(?:n| new)? (\p{Lu}[\p{L}\d]+) section\b/u.exec(title);
  const heading = quoted?.[1] ?? quoted?.[2] ?? bare?.[1];
  return heading === undefined || isDocument(heading) ? [] : [heading];
}

const IN_COMMENTS = /\b(?:comments?|docstrings?|(?:[jk]|js|ts|java|dart|rust|go)docs?)\b/i;
/** Documentation that is made from the code, and the documents of the plan itself. */
const NOT_ANY_DOCUMENT =
  /^document that\b|swagger|openapi|inline|hover|\.md\b|\b(?:module|class|functions?|methods?)$/i;

function forUnnamedDocs(task: AnalysedBead): Proposal {
  if (IN_COMMENTS.test(task.bead.title) && !task.isForeign)
    return { edit: { checks: [changingAny(sourceFilesOf(task))] }, reason: 'a source file changes' };
  const sources = essential(sourcesOf(task));
  if (sources.length > 0 && IN_COMMENTS.test(task.bead.what)) return byWriting(sources);
  // The documentation of a task that names only code may or may not lie in that code.
  if (task.files.some(({ path }) => isCode(path))) return { lacks: 'proof' };
  const unplaced = byUnplacedFiles(task);
  if (unplaced) return unplaced;
  if (NOT_ANY_DOCUMENT.test(task.bead.title)) return { lacks: 'file' };
  return { edit: { checks: [changingAny(DOCUMENT_FILES)] }, reason: 'a document changes' };
}

export function forDocs(task: AnalysedBead, project: ProjectFacts): Proposal {
  const { bead, files } = task;
  const named = essential(files.filter(({ path }) => isDocument(path)));
  const usual = /\b(readme|changelog)\b/i.exec(bead.title)?.[1];
  const documents =
    named.length === 0 && usual ? [implied(project.layout.documentCalled(usual), project)] : named;
  // A README that is named among folders may be meant for those, and not for the root.
  const isAmongFolders = files.some(({ path, isMain }) => isMain && path.endsWith('/'));
  const isUnsure = isAmongFolders && documents.every(({ path }) => !path.includes('/'));
  if (documents.length === 0 || isUnsure) return forUnnamedDocs(task);
  const isAdded = documents.length === 1 && /^(?:add|write|create)\b/i.test(bead.title);
  const section = isAdded ? sectionIn(bead.title) : [];
  const checks = documents.map((document) => writing(document, section));
  return proposalOf(checks, documents, 'its documents change');
}
