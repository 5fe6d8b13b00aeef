// Proposals for work that adds no behaviour: the named files change and hold what was asked.
import { familyOfFile, familyOfLanguage, familyOfManifest } from '../packages/families.js';
import { innermost, ROOT } from '../packages/folders.js';
import { baseName, isDocument, isTestFile, isTooling } from '../proof/file-roles.js';
import type { CheckDraft } from '../shapes/check.js';
import { unique } from '../text.js';
import type { NamedFile } from './named-files.js';
import { type Project, type Proposal, running, type Task, writing } from './proposal.js';
import { isCode, MANIFESTS } from './test-kit.js';

const MOST_FILES = 10;
/** Git keeps neither what a build makes nor secrets, so no change could show these. */
export const UNTRACKED =
  /(?:^|\/)(?:node_modules|target|dist|build|tmp|coverage|\.venv|venv|\.git)\/|(?:^|\/)\.env(?:\.local)?$/;

const isPlaced = ({ state, path }: NamedFile) => state !== 'unplaced' && !UNTRACKED.test(path);

/**
 * The files that the work cannot be done without. Of those that are there already, a plan often lists more than
 * need a change, so only the ones in its title count, or else the first.
 */
function essential(files: readonly NamedFile[]): NamedFile[] {
  const hasFullPath = files.some(({ path, isMain }) => isMain && /\/./.test(path));
  // Beside a full path, a bare name is more often a file that is spoken of, or a folder inside another.
  const isSure = ({ path, state, isMain }: NamedFile) =>
    state === 'present' || /\/./.test(path) || (!hasFullPath && (isMain || !path.endsWith('/')));
  const placed = files.filter(isPlaced).filter(isSure);
  const fresh = placed.filter(({ state }) => state === 'new');
  const old = placed.filter(({ state, path }) => state !== 'new' && !path.endsWith('/'));
  const main = old.filter(({ isMain }) => isMain);
  const chosen = fresh.length + main.length > 0 ? [...fresh, ...main] : old.slice(0, 1);
  return chosen.slice(0, MOST_FILES);
}

function proposalOf(checks: CheckDraft[], files: readonly NamedFile[], reason: string): Proposal {
  return files.length > 0
    ? { edit: { checks, files: files.map(({ path }) => path) }, reason }
    : { lacks: 'file' };
}

/** What the scan found of the package that the task's files are in, or else of the project. */
function packageOf({ files, kit }: Task, { codebase }: Project) {
  const path = files.find(isPlaced)?.path ?? kit?.cwd ?? ROOT;
  const around = innermost(codebase.packages ?? [], path).find((each) => each.path !== ROOT);
  // A member of a workspace that is tested from the root is built from there too.
  if (!around || around.tested_from === ROOT)
    return { ...codebase, test_dirs: around?.test_dirs ?? codebase.test_dirs, cwd: undefined };
  return { ...around, cwd: around.path };
}

function buildFor(task: Task, project: Project): CheckDraft[] {
  const { build_command, language, cwd } = packageOf(task, project);
  const family = familyOfLanguage(language);
  const isForeign = ({ path }: NamedFile) =>
    ![family, undefined].includes(familyOfFile(path) ?? familyOfManifest(path));
  return build_command && !task.files.some(isForeign) ? [running(build_command, cwd)] : [];
}

/** The suite of the task's package, if that has tests today. */
function suiteFor(task: Task, project: Project): CheckDraft[] {
  const { kit } = task;
  const hasTests = packageOf(task, project).test_dirs !== undefined || kit?.runner === 'cargo';
  return kit && hasTests ? [running(kit.suiteCommand, kit.cwd)] : [];
}

function implied(path: string, { layout }: Project): NamedFile {
  return { path, state: layout.stateOf(path), isMain: true, isTarget: true };
}

/** The heading in 'Add a Backups section' or 'Add a section on "Backups"'. A word in lower case is no heading. */
function sectionIn(title: string): string[] {
  const quoted =
    /["“`]([^"”`]{2,60})["”`] section\b|\bsection (?:on |called |titled )?["“`]([^"”`]{2,60})["”`]/.exec(
      title,
    );
  const bare = /\ba(?:n| new)? (\p{Lu}[\p{L}\d]+) section\b/u.exec(title);
  const heading = quoted?.[1] ?? quoted?.[2] ?? bare?.[1];
  return heading === undefined ? [] : [heading];
}

export function forDocs({ bead, files }: Task, project: Project): Proposal {
  const named = essential(files.filter(({ path }) => isDocument(path)));
  const usual = /\b(readme|changelog)\b/i.exec(bead.title)?.[1]?.toUpperCase();
  const documents = named.length === 0 && usual ? [implied(`${usual}.md`, project)] : named;
  const isAdded = documents.length === 1 && /^(?:add|write|create)\b/i.test(bead.title);
  const section = isAdded ? sectionIn(bead.title) : [];
  // Comments are no change that a verdict can see.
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

export function forDependency({ bead, files, kit }: Task, project: Project): Proposal {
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
function homeOfSchema(project: Project): NamedFile[] {
  const homes = ['schema.prisma', 'alembic/versions/', 'migrations/', 'db/migrate/'].map((name) =>
    project.layout.endingIn(name),
  );
  const [path, ...others] = homes.find((paths) => paths.length > 0) ?? [];
  return path && others.length === 0 ? [implied(path, project)] : [];
}

export function forSetup(task: Task, project: Project): Proposal {
  const { bead, files, kit } = task;
  const written = essential(files.filter(({ path, isMain }) => isMain || !isDocument(path)));
  if (written.length === 0 && PIPELINE.test(bead.title)) written.push(implied('.github/workflows/', project));
  if (written.length === 0 && MIGRATES.test(bead.title)) written.push(...homeOfSchema(project));
  // A Python project may declare itself in any of several files.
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

export function forDeclaration(task: Task, project: Project): Proposal {
  const written = essential(task.files.filter(({ path }) => isCode(path) && !isTestFile(path)));
  const names = written.length === 1 ? typesIn(task.bead.title) : [];
  const checks = [...written.map((file) => writing(file, names)), ...buildFor(task, project)];
  return proposalOf(checks, written, 'its files declare it');
}

const REMOVES_FILE =
  /^(?:delete|remove|drop|replace)(?: the)?(?: (?:old|unused|obsolete|legacy|deprecated))?(?: file)? `?([^\s`]+?)`?(?: file)?(?:$|[.,]? | \()/i;
const REMOVES_FILES = /^(?:delete|remove)(?: \w+){0,2} files\W*$/i;
const MOVES = /^(?:move|rename|relocate)\b/i;

export function forTidying(task: Task, project: Project): Proposal {
  const { bead, files } = task;
  const [lead = '', name] = REMOVES_FILE.exec(bead.title) ?? [];
  const removed = files.find(
    ({ path, state }) => state !== 'new' && (path === name || baseName(path) === name),
  );
  if (removed && !bead.title.startsWith('from ', lead.length)) {
    const gone: CheckDraft = { kind: 'file', path: removed.path, expect: { exists: false } };
    const tests = project.layout.testsOf(removed.path).map((path) => implied(path, project));
    const fresh = essential(files).filter(({ state, isMain }) => state === 'new' && isMain);
    // With its last test gone, a suite that runs none would fail.
    const suite = tests.length > 0 ? [] : suiteFor(task, project);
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
  // The old place of a moved file is not there afterwards, and code that is tidied may be deleted whole.
  const fresh = essential(files).filter(({ state }) => state === 'new');
  const isMove = MOVES.test(bead.title);
  const isOfFile = isMove && fresh.length > 0;
  const written = isOfFile ? fresh : essential(files).filter(({ state }) => state !== 'new');
  const checks = [...written.map((file) => writing(file)), ...suiteFor(task, project)];
  return proposalOf(checks, written, 'its files change, and the tests pass');
}

export function forRefactor(task: Task, project: Project): Proposal {
  if (suiteFor(task, project).length === 0) return { lacks: 'proof' };
  const named = essential(task.files.filter(({ path }) => isCode(path) && !isTestFile(path)));
  // A file that is split into new ones may be gone afterwards.
  const fresh = named.filter(({ state }) => state === 'new');
  const written = fresh.length > 0 ? fresh : named;
  const checks = [...written.map((file) => writing(file)), ...suiteFor(task, project)];
  return proposalOf(checks, written, 'its code changes, and the same tests pass');
}

const OTHER_RUNNER = /\b(?:bats|e2e|end-to-end|cypress|playwright|load|smoke)\b/i;
const ASKS_FOR = {
  tests: /\btests?\b|pytest|checkpoint|everything/i,
  lint: /\blint|clippy|\bvet\b/i,
  build: /\bbuilds?\b|\bcompiles?\b/i,
};

/** The suites that the work before a checkpoint has added tests to, or else the one that there is. */
function suitesSoFar(task: Task, project: Project): CheckDraft[] {
  const used = [...project.suites].map(([cwd, run]) => running(run, cwd));
  if (used.length > 0) return used;
  const { test_command, packages, workspaces } = project.codebase;
  const isOfAll = packages === undefined || workspaces !== undefined;
  return test_command && isOfAll ? [running(test_command)] : suiteFor(task, project);
}

/** A checkpoint runs the project's own commands over the work before it. */
export function forCheckpoint(task: Task, project: Project): Proposal {
  if (OTHER_RUNNER.test(task.bead.title)) return { lacks: 'proof' };
  const { lint_command, build_command, cwd } = packageOf(task, project);
  const commands = {
    tests: suitesSoFar(task, project),
    lint: lint_command ? [running(lint_command, cwd)] : [],
    build: build_command ? [running(build_command, cwd)] : [],
  };
  const asked = (['tests', 'lint', 'build'] as const).filter((name) => ASKS_FOR[name].test(task.bead.title));
  if (asked.length === 0 || asked.some((name) => commands[name].length === 0))
    return { lacks: asked.includes('tests') && !task.kit ? 'runner' : 'proof' };
  const checks = asked.flatMap((name) => commands[name]);
  return { edit: { checks, checkpoint: true }, reason: 'the work before it passes as a whole' };
}
