// Proposals for documents, dependencies, settings and types: the named files change and hold what was asked.
import { baseName, holdsTests, isDocument, isTestFile, isTooling } from '../../proof/file-roles.js';
import { unique } from '../../text.js';
import type { NamedFile } from './named-files.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, writing } from './proposal.js';
import { isCode, MANIFESTS } from '../../packages/test-kit.js';
import { wordsIn } from './purpose.js';
import {
  changingAny,
  changingUnplaced,
  DOCUMENT_FILES,
  filesOfSubject,
  MANIFEST_FILES,
  SCHEMA_FILES,
  sourceFilesOf,
} from './usual-files.js';
import { buildFor, essential, implied, isPlaced, proposalOf } from './written-files.js';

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

function byUnplaced(task: AnalysedBead): Proposal | undefined {
  const checks = changingUnplaced(task);
  return checks.length > 0 ? { edit: { checks }, reason: 'its files change' } : undefined;
}

/** Documentation that lies in source files, or is made from them. */
const IN_CODE = /comments|docstrings?|\wdoc\b|swagger|openapi|inline|hover/i;

export function forDocs(task: AnalysedBead, project: ProjectFacts): Proposal {
  const { bead, files } = task;
  const named = essential(files.filter(({ path }) => isDocument(path)));
  const usual = /\b(readme|changelog)\b/i.exec(bead.title)?.[1]?.toUpperCase();
  const documents = named.length === 0 && usual ? [implied(`${usual}.md`, project)] : named;
  const isAdded = documents.length === 1 && /^(?:add|write|create)\b/i.test(bead.title);
  const section = isAdded ? sectionIn(bead.title) : [];
  // A docs task that names only code files would change only comments. The verdict ignores those, so it could
  // not confirm the work.
  if (documents.length === 0 && files.some(({ path }) => isCode(path))) return { lacks: 'proof' };
  if (documents.length === 0) {
    const unplaced = byUnplaced(task);
    if (unplaced) return unplaced;
    if (IN_CODE.test(bead.title) || /\.md\b/.test(bead.title)) return { lacks: 'file' };
    return { edit: { checks: [changingAny(DOCUMENT_FILES, section)] }, reason: 'a document changes' };
  }
  const checks = documents.map((document) => writing(document, section));
  return proposalOf(checks, documents, 'its documents change');
}

const MOST_NAMES = 20;

function packagesIn(title: string, { layout }: ProjectFacts): string[] {
  const quoted = [...title.matchAll(/`(@?\w[\w./-]*?)(?:(?<=\w)[@=>^~][^`]*)?`/g)].map(
    ([, name = '']) => name,
  );
  const bare =
    /^(?:add|install) (@?[a-z][\w./-]*)(?:$| (?:as an? )?(?:\w+[ -])?(?:dependency|package)\b)/i.exec(
      title,
    )?.[1];
  const names = quoted.length > 0 ? quoted : [bare ?? ''];
  const isName = (name: string) =>
    name === name.toLowerCase() && !/^(?:|the|an?|new|dev|all|required|dependencies|packages)$/.test(name);
  return names.filter((name) => isName(name) && !isTooling(name) && !layout.exists(name));
}

/** The packages that the commands in a text install. They are only read for their names. */
function installedIn(text: string): string[] {
  const commands = text.matchAll(
    /\b(?:(?:npm|pnpm|yarn|bun) (?:install|i|add)|(?:uv|poetry|cargo) add) ([^`\n&;#]+)/g,
  );
  const words = [...commands].flatMap(([, list = '']) => list.trim().split(/\s+/));
  if (words.some((word) => /^(?:-g|--global|--filter|-F|--group|--features|-w|--workspace)$/.test(word)))
    return [];
  return words
    .flatMap((word) => /^(@?[a-z\d][\w./-]*)(?:$|[@[=>~])/.exec(word)?.[1] ?? [])
    .slice(0, MOST_NAMES);
}

export function forDependency(
  { bead, files, kit, isKitSure, isForeign }: AnalysedBead,
  project: ProjectFacts,
): Proposal {
  const named = files.find((file) => isPlaced(file) && isTooling(file.path) && !/lock/.test(file.path));
  const known = kit?.manifest ?? MANIFESTS.find((path) => project.layout.exists(path));
  const isThere = known !== undefined && project.layout.stateOf(known) !== 'new';
  const manifest = named ?? (isThere && isKitSure ? implied(known, project) : undefined);
  const names = unique([...packagesIn(bead.title, project), ...installedIn(bead.what)]);
  const reason = 'the manifest names the package';
  if (/\bpip install\b/.test(bead.what) && !named) return { lacks: 'file' };
  if (manifest) return proposalOf([writing(manifest, names)], [manifest], reason);
  return isForeign ? { lacks: 'file' } : { edit: { checks: [changingAny(MANIFEST_FILES, names)] }, reason };
}

const NEW_PROJECT =
  /^(?:set ?up|initiali[sz]e|init|bootstrap|scaffold|create)\b.{0,40}\b(?:project|workspace)\b|\bproject (?:set-?up|scaffold)/i;
const NEW_PACKAGE = /^(?:initiali[sz]e|scaffold|bootstrap) X as an? |^create the (?:\w+ )?solution\b/i;
const MIGRATES = /\bmigrations?\b|\b(?:database|db) (?:schema|index|table|trigger)/i;

/** Proposes a check for setting up that names no file, by the sort of file that its subject is kept in. */
function forUnnamedSetup(task: AnalysedBead, project: ProjectFacts): Proposal {
  const words = wordsIn(task.bead.title);
  const { language, packages } = project.codebase;
  const isFirst = NEW_PROJECT.test(words) && language === 'unknown' && !packages;
  const isFirstPackage = !task.isForeign && (isFirst || NEW_PACKAGE.test(words));
  const hasSchema = MIGRATES.test(words) && project.layout.matching(/migrat|\.(?:sql|prisma)$/i).length > 0;
  const patterns = isFirstPackage
    ? MANIFEST_FILES
    : (filesOfSubject(task, words) ?? (hasSchema && SCHEMA_FILES));
  return patterns
    ? { edit: { checks: [changingAny(patterns)] }, reason: 'a file of its sort changes' }
    : { lacks: 'file' };
}

export function forSetup(task: AnalysedBead, project: ProjectFacts): Proposal {
  const isBeside = ({ path, isMain }: NamedFile) =>
    !isMain && (isDocument(path) || (isTestFile(path) && holdsTests(path)));
  const written = essential(task.files.filter((file) => !isBeside(file)));
  const unplaced = written.some(({ isMain }) => isMain) ? undefined : byUnplaced(task);
  if (unplaced) return unplaced;
  if (written.length === 0) return forUnnamedSetup(task, project);
  return byChange(written, task, project);
}

/** Styles can be seen only by a person. The most that a check can show is that their files changed. */
export function forStyling(task: AnalysedBead, project: ProjectFacts): Proposal {
  const written = essential(task.files.filter(({ isMain }) => isMain));
  return written.length > 0 ? byChange(written, task, project) : (byUnplaced(task) ?? { lacks: 'measure' });
}

/** True for a file that can break a build. A manifest may rightly name what only a later bead will add. */
const isBuiltFrom = (path: string) =>
  isCode(path)
    ? !isTestFile(path)
    : isTooling(path) && !/^\.|[Mm]akefile$|^Cargo\.toml$/.test(baseName(path));

function byChange(written: NamedFile[], task: AnalysedBead, project: ProjectFacts): Proposal {
  const isBuilt = written.some(({ path }) => isBuiltFrom(path));
  const build = isBuilt ? buildFor(task, project) : [];
  const reason = build.length > 0 ? 'its files change, and the build passes' : 'its files change';
  return proposalOf([...written.map((file) => writing(file)), ...build], written, reason);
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
  const unplaced = written.length === 0 ? byUnplaced(task) : undefined;
  if (unplaced) return unplaced;
  if (written.length === 0 && names.length > 0 && !task.isForeign)
    return { edit: { checks: [changingAny(sourceFilesOf(task), names)] }, reason: 'the code declares it' };
  const checks = [...written.map((file) => writing(file, names)), ...buildFor(task, project)];
  return proposalOf(checks, written, 'its files declare it');
}
