// For a task that names no file, the sort of file that such work always changes. The check then asks for a
// change to any file of that sort, and does not guess which.
import { FAMILIES, familyOfRunner } from '../../packages/families.js';
import { ROOT } from '../../packages/folders.js';
import { MANIFESTS } from '../../packages/test-kit.js';
import { anyOf, pattern } from '../../patterns.js';
import type { CheckDraft } from '../../shapes/check.js';
import type { NamedFile } from './named-files.js';
import type { AnalysedBead, ProjectFacts, Proposal } from './proposal.js';
import { wordsIn } from './task-words.js';
import { MOST_FILES } from './written-files.js';

export const DOCUMENT_FILES = ['*.md', '*.mdx', '*.rst', '*.adoc', '*.rmd', '*.qmd'];

export const MANIFEST_FILES = [...MANIFESTS, 'requirements*.txt', 'setup.py', 'build.gradle*', '*.csproj'];

const PIPELINE_FILES = [
  '.github/workflows/',
  '.gitlab-ci.yml',
  '.circleci/',
  'azure-pipelines.yml',
  'Jenkinsfile',
];
const CONTAINER_FILES = ['*Dockerfile*', 'Containerfile', '*compose*.yml', '*compose*.yaml'];
const SCHEMA_FILES = ['*migrat*', '*.sql', '*.sq', '*.prisma', 'schema.*', '**/alembic/versions/'];
const LINTER_FILES = [
  '*eslint*',
  '*prettier*',
  'biome.json*',
  '*ruff.toml',
  '.flake8',
  '.golangci.*',
  '*rustfmt.toml',
  '.pre-commit-config.yaml',
];

/** The subjects of a title, each with the files that hold it. */
const BY_SUBJECT: [RegExp, string[]][] = [
  [
    /\b(?:github actions?|workflow_dispatch|ci(?:\/cd)?|nightly|continuous integration)\b(?!-)/i,
    PIPELINE_FILES,
  ],
  [/\bterraform\b/i, ['*.tf']],
  [/\b(?:docker|podman|containeri[sz])/i, CONTAINER_FILES],
  [/\b(?:prisma|sql|postgres\w*|drizzle) schema\b/i, SCHEMA_FILES],
  [
    /\b(?:eslint|prettier|biome|ruff|linting|linters?|formatting tools)\b/i,
    [...LINTER_FILES, ...MANIFEST_FILES],
  ],
];

const START_VERB = /set ?up|initiali[sz]e|init|bootstrap|scaffold|create/;
const NEW_PROJECT = anyOf(
  'i',
  pattern`^${START_VERB}\b.{0,40}\b(?:project(?! repo)|workspace|monorepo)\b`,
  /\b(?:project|repo(?:sitory)?) (?:set-?up|scaffold)|^(?:\w+ (?:&|and) )?scaffold/,
);
const NEW_PACKAGE = anyOf(
  'i',
  /^(?:initiali[sz]e|scaffold|bootstrap) X as an? |^create the (?:\w+ )?solution\b/,
  /^(?:initiali[sz]e|scaffold)\b.{0,40}\b(?:app|frontend|backend|monorepo)\b/,
  /^(?:front|back)end project scaffold/,
  /^初始化.{0,60}(?:專案|项目)|プロジェクトを作成/,
);
const DATABASE_OBJECT =
  /\b(?:database|db|sql) (?:schema|index|table|trigger|function)|^implement (?:triggers|functions sql)/i;
/** A "migration path" or a "migration workflow" is about moving to something new, and need touch no database. */
const MAKES_MIGRATION = /^(?!migration ).*\bmigrations?\b(?! (?:test|workflow)|.*\bproduction\b)/i;
const WRITES_MIGRATION = /\b(?:create|write|add|generate)\b[^.\n]{0,40}\b(?:migrations?|prisma schema)\b/i;

/** A check that the work changes some file of a sort, and that files of that sort hold these texts. */
export function changingAny(matching: string[], contains: string[] = []): CheckDraft {
  const expect = { changed: true, matching };
  return { kind: 'file', path: ROOT, expect: contains.length > 0 ? { ...expect, contains } : expect };
}

/** A check that the work changes a file whose path ends as this one's does. */
export const changingAnywhere = ({ path }: NamedFile) =>
  changingAny([`**/${path.replace(/[[\]\\]/g, '\\$&')}`]);

/** The checks that each file of the title changes, wherever it lies, for those whose folder cannot be told. */
export function changingUnplaced({ files }: AnalysedBead): CheckDraft[] {
  const unplaced = files.filter(
    ({ state, isMain, path }) => state === 'unplaced' && isMain && !path.endsWith('/'),
  );
  return unplaced.slice(0, MOST_FILES).map(changingAnywhere);
}

export function byUnplacedFiles(task: AnalysedBead): Proposal | undefined {
  const checks = changingUnplaced(task);
  return checks.length > 0 ? { edit: { checks }, reason: 'its files change' } : undefined;
}

function startsPackage({ bead }: AnalysedBead, { codebase }: ProjectFacts): boolean {
  const words = wordsIn(bead.title);
  // A package that is there already may need no change.
  if (codebase.packages?.some(({ path }) => path !== ROOT && bead.title.includes(path))) return false;
  const isEmptyProject = codebase.language === 'unknown' && !codebase.packages;
  return NEW_PACKAGE.test(words) || (isEmptyProject && NEW_PROJECT.test(words));
}

function changesSchema(words: string, what: string, { layout }: ProjectFacts): boolean {
  if (MAKES_MIGRATION.test(words)) return true;
  if (/\b(?:database|db|schema|tables?)\b/i.test(words) && WRITES_MIGRATION.test(what)) return true;
  return DATABASE_OBJECT.test(words) && layout.matching(/migrat|\.(?:sql|prisma)$/i).length > 0;
}

/** The patterns of the files that a task of setting up must change, if its subject shows them. */
export function filesOfSubject(task: AnalysedBead, project: ProjectFacts): string[] | undefined {
  const { bead, isForeign } = task;
  const words = wordsIn(bead.title);
  if (!isForeign && startsPackage(task, project)) return MANIFEST_FILES;
  const [, patterns] = BY_SUBJECT.find(([subject]) => subject.test(words)) ?? [];
  return patterns ?? (changesSchema(words, bead.what, project) ? SCHEMA_FILES : undefined);
}

/** The patterns of source files in the language of the task's package, or else in any language. */
export function sourceFilesOf({ kit, isKitSure }: AnalysedBead): string[] {
  const own = isKitSure ? familyOfRunner(kit?.runner) : undefined;
  const families = own ? [own] : FAMILIES;
  return families.flatMap(({ extensions }) => extensions.map((extension) => `*.${extension}`));
}
