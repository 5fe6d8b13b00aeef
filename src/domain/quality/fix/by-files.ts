// Proposals for documents, dependencies, settings and types: the named files change and hold what was asked.
import { isDocument, isTestFile, isTooling } from '../../proof/file-roles.js';
import { unique } from '../../text.js';
import type { NamedFile } from './named-files.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, writing } from './proposal.js';
import { isCode, MANIFESTS } from '../../packages/test-kit.js';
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
  return heading === undefined ? [] : [heading];
}

export function forDocs({ bead, files }: AnalysedBead, project: ProjectFacts): Proposal {
  const named = essential(files.filter(({ path }) => isDocument(path)));
  const usual = /\b(readme|changelog)\b/i.exec(bead.title)?.[1]?.toUpperCase();
  const documents = named.length === 0 && usual ? [implied(`${usual}.md`, project)] : named;
  const isAdded = documents.length === 1 && /^(?:add|write|create)\b/i.test(bead.title);
  const section = isAdded ? sectionIn(bead.title) : [];
  // A docs task that names only code files would change only comments. The verdict ignores those, so it could
  // not confirm the work.
  if (documents.length === 0 && files.some(({ path }) => isCode(path))) return { lacks: 'proof' };
  const checks = documents.map((document) => writing(document, section));
  return proposalOf(checks, documents, 'its documents change');
}

function packagesIn(title: string): string[] {
  const quoted = [...title.matchAll(/`(@?\w[\w./-]*?)(?:(?<=\w)[@=>^~][^`]*)?`/g)].map(
    ([, name = '']) => name,
  );
  const bare = /^(?:add|install) (@?[a-z][\w./-]*) (?:as an? )?(?:\w+[ -])?(?:dependency|package)\b/i.exec(
    title,
  )?.[1];
  const names = quoted.length > 0 ? quoted : [bare ?? ''];
  const isName = (name: string) =>
    name === name.toLowerCase() && !/^(?:|the|an?|new|dev|all|required)$/.test(name);
  return names.filter((name) => isName(name) && !isTooling(name));
}

export function forDependency({ bead, files, kit }: AnalysedBead, project: ProjectFacts): Proposal {
  const named = files.find((file) => isPlaced(file) && isTooling(file.path) && !/lock/.test(file.path));
  const known = kit?.manifest ?? MANIFESTS.find((path) => project.layout.exists(path));
  const isThere = known !== undefined && project.layout.stateOf(known) !== 'new';
  const manifest = named ?? (isThere ? implied(known, project) : undefined);
  if (!manifest) return { lacks: 'file' };
  return proposalOf(
    [writing(manifest, packagesIn(bead.title))],
    [manifest],
    'the manifest names the package',
  );
}

const NEW_PROJECT =
  /^(?:set ?up|initiali[sz]e|init|bootstrap|scaffold|create)\b.{0,40}\b(?:project|module|workspace)\b/i;
const PIPELINE = /\b(?:github actions?|workflow_dispatch)\b/i;

const MIGRATES = /\bmigrations?\b|\b(?:database|db) schema\b/i;

/** Where the project keeps its database's schema, if in one place. */
function homeOfSchema(project: ProjectFacts): NamedFile[] {
  const homes = ['schema.prisma', 'alembic/versions/', 'migrations/', 'db/migrate/'].map((name) =>
    project.layout.endingIn(name),
  );
  const [path, ...others] = homes.find((paths) => paths.length > 0) ?? [];
  return path && others.length === 0 ? [implied(path, project)] : [];
}

export function forSetup(task: AnalysedBead, project: ProjectFacts): Proposal {
  const { bead, files, kit } = task;
  const written = essential(files.filter(({ path, isMain }) => isMain || !isDocument(path)));
  if (written.length === 0 && PIPELINE.test(bead.title)) written.push(implied('.github/workflows/', project));
  if (written.length === 0 && MIGRATES.test(bead.title)) written.push(...homeOfSchema(project));
  // Do not require a `pyproject.toml`, since a Python project may declare itself in any of several files.
  const manifest = kit?.manifest?.endsWith('pyproject.toml') ? undefined : kit?.manifest;
  const isNewProject =
    manifest !== undefined && NEW_PROJECT.test(bead.title) && project.layout.stateOf(manifest) === 'new';
  if (written.length === 0 && isNewProject) written.push(implied(manifest, project));
  const isBuilt = written.some(({ path }) => isCode(path) || (isTooling(path) && !path.startsWith('.')));
  const build = isBuilt ? buildFor(task, project) : [];
  const reason = build.length > 0 ? 'its files change, and the build passes' : 'its files change';
  return proposalOf([...written.map((file) => writing(file)), ...build], written, reason);
}

/** The types that the title names, such as `Order` in "Create the `Order` type". */
function typesIn(title: string): string[] {
  const outside = title.replace(/\([^)]*\)|\S+\/\S+/g, ' ');
  const quoted = [...outside.matchAll(/`([A-Z]\w+)(?:\.\w+)?`/g)].map(([, name = '']) => name);
  return unique(quoted);
}

export function forDeclaration(task: AnalysedBead, project: ProjectFacts): Proposal {
  const written = essential(task.files.filter(({ path }) => isCode(path) && !isTestFile(path)));
  const names = written.length === 1 ? typesIn(task.bead.title) : [];
  const checks = [...written.map((file) => writing(file, names)), ...buildFor(task, project)];
  return proposalOf(checks, written, 'its files declare it');
}
