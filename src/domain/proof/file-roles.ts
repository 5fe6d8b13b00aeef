import { anyOf, pattern } from '../patterns.js';

const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|exs?|php|cs|dart|swift|lua|sh)$/;

const TEST_FOLDER = /(?:^|\/)(?:tests?|e2e|__tests__|__mocks__|__snapshots__|__fixtures__|testdata)\//;
/**
 * A `spec` or `specs` folder. It may also hold prose and API descriptions, so only the code in it counts as
 * tests.
 */
const SPEC_FOLDER = /^(?:(?!src\/|lib\/)[^/]+\/)*specs?\//;
const TEST_NAMES = [
  /[._](?:test|spec)s?(?:-d)?\.\w+$/,
  /-tests?\.\w+$/,
  /(?:^|\/)(?:test_[^/]*|tests?\.\w+|conftest\.py)$/,
  /[a-z]Tests?\.\w+$/,
  /\.(?:feature|snap|golden)$/,
];

const RUNNER_SETTINGS = [
  /(?:^|\/)(?:vitest|jest|playwright|ava|karma)\.(?:config|conf|workspace|setup)\.[\w.]+$/,
  /(?:^|\/)(?:\.mocharc\.\w+|\.c8rc[.\w]*|\.nycrc[.\w]*|\.rspec|bunfig\.toml|phpunit\.xml[.\w]*)$/,
  /(?:^|\/)(?:pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|\.coveragerc|conftest\.py)$/,
];
const GUARD_SETTINGS = [
  /(?:^|\/)(?:tsconfig[\w.-]*\.json|eslint\.config\.\w+|\.eslintrc[.\w]*|\.eslintignore|biome\.jsonc?)$/,
  /(?:^|\/)(?:\.?ruff\.toml|\.?mypy\.ini|\.flake8|\.golangci\.\w+|clippy\.toml)$/,
];

const MANIFEST_NAME = anyOf(
  /package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements[\w.-]*\.txt/,
  /go\.(?:mod|sum)|Cargo\.toml/,
);
const BUILD_SCRIPT_NAME =
  /pom\.xml|[\w.]+\.gradle(?:\.kts)?|Gemfile|[Mm]akefile|[Jj]ustfile|[\w.-]+\.config\.[cm]?[jt]s/;
const BUILD_FILES = [
  pattern`(?:^|\/)${MANIFEST_NAME}$`,
  pattern`(?:^|\/)${BUILD_SCRIPT_NAME}$`,
  /[.-]lock(?:b|\.json|\.yaml)?$|(?:^|\/)\.(?:git\w+|editorconfig|prettier\w*|npm\w+)$|^\.github\//,
];

const DOCUMENT =
  /\.(?:mdx?|rst|adoc)$|(?:^|\/)(?:README|CHANGELOG|CHANGES|AUTHORS|LICEN[CS]E|NOTICE)(?:\.txt)?$/i;

const ENTRY_POINT =
  /(?:^|\/)(?:bin\/[^/]+|(?:cli|main|index|app|server|routes?|router|__main__|__init__)\.\w+)$/;

const matchesAny = (patterns: readonly RegExp[], path: string) => patterns.some((each) => each.test(path));

/** A test, or a helper, fixture or snapshot that only tests use. */
export function isTestFile(path: string): boolean {
  if (TEST_FOLDER.test(path) || matchesAny(TEST_NAMES, path)) return true;
  return SPEC_FOLDER.test(path) && CODE.test(path);
}

/** In JavaScript this name marks a test file, even if its tests are made by a function of the project's own. */
export const isNamedAsTest = (path: string) => /\.(?:test|spec)\.\w+$/.test(path);

const TEST_HELPER = /conftest|setup|_helper\.|^(?:test[_-]?)?helpers?\.|^test-?utils?\./i;

/**
 * False for the helpers and fixtures in a test folder, going by the name. A Rust file needs no "test" in its
 * name, since Cargo runs every file in that folder. Mocha and Jest do the same in theirs.
 */
export function holdsTests(path: string): boolean {
  if (isNamedAsTest(path)) return true;
  const name = baseName(path);
  const isRunByFolder = /\.rs$|(?:^|\/)(?:test|__tests__)\/[^/]+\.[cm]?js$/.test(path);
  return (isTestFile(name) || /test|spec/i.test(name) || isRunByFolder) && !TEST_HELPER.test(name);
}

/** A file that tells a test runner what to run, or what counts as a pass. */
export const isRunnerSettings = (path: string) => matchesAny(RUNNER_SETTINGS, path);

/** A file that tells a type checker or a linter what to let through. */
export const isGuardSettings = (path: string) => matchesAny(GUARD_SETTINGS, path);

/** A manifest, a lock file or a tool's settings: part of a project, but none of its behaviour. */
export const isTooling = (path: string) =>
  matchesAny([...BUILD_FILES, ...RUNNER_SETTINGS, ...GUARD_SETTINGS], path);

/**
 * True for a Rust source file. It may hold both code and tests, so restoring the file to undo a change to its
 * tests would undo the change to its code too.
 */
export const sharesFileWithCode = (path: string) => path.endsWith('.rs') && !isTestFile(path);

/** A file where a program starts, or where a package or a server gathers its parts. */
export const isEntryPoint = (path: string) => ENTRY_POINT.test(path);

/** True for a literal path. A bead's `files` may also hold globs, or words from an imported plan. */
export const isPlainPath = (path: string) => /^[\w.@-][\w./@-]*$/.test(path) && /[./]/.test(path);

export const isDocument = (path: string) => DOCUMENT.test(path);

export const isCodeFile = (path: string) => CODE.test(path);

export const isIntentFile = (path: string) => /^\.intent(?:\/|$)/i.test(path);

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

const USUALLY_EMPTY =
  /^(?:__init__\.pyi?|py\.typed|conftest\.py|\..*(?:keep|nojekyll|nomedia|touch)|.*\.lock)$/;

/** True for a file that does its job by being there. */
export const isUsuallyEmpty = (path: string) => USUALLY_EMPTY.test(baseName(path));

/** A file's name without its extensions. */
export const stemOf = (path: string) => baseName(path).replace(/(?<=.)\..*/, '');

const moduleName = (path: string) => stemOf(path.replace(/\/(?:index|__init__)\.[\w.]+$/, ''));

export const subjectOfSource = (file: string) => moduleName(file).replace(/^_/, '');
export const subjectOfTest = (file: string) => moduleName(file).replace(/^test_|[_-](?:test|spec)s?$/, '');

/**
 * True when a test file is named after a source file, as `test_slug.py` and `slug.test.js` are after `slug`.
 */
export const isNamesake = (testFile: string, file: string) =>
  subjectOfTest(testFile) === subjectOfSource(file);

/**
 * Normalises a path that a person typed to the form that snapshots use: with `/`, and without a leading `./`
 * or a trailing `/`.
 */
export const plainPath = (path: string) =>
  path.trim().replaceAll('\\', '/').replace(/^\.\//, '').replace(/\/$/, '');

/** True when `path` is the named file, or lies in the named folder. */
export function isUnder(path: string, named: string): boolean {
  const plain = plainPath(named);
  return path === plain || path.startsWith(`${plain}/`);
}
