import type { Codebase } from '../shapes/spec.js';

/** The test to run. `name` is the titles of its suites and then its own, joined by ` > `. */
export interface TestTarget {
  file?: string;
  name?: string;
  /** The text of the file. It is used to distinguish a suite from a test that has subtests. */
  source?: string;
}

/** An argument, or undefined where the target cannot be written safely. */
type Argument = string | undefined;
/**
 * An option whose pattern must match a whole name. The `^` and `$` around the pattern are the only special
 * characters of the shell that a command may hold.
 */
type Anchored = { option: string; whole: Argument };
type TargetArguments = (target: TestTarget, command: string) => (Argument | Anchored)[];

const LONGEST_TITLE = 200;

/**
 * Characters that have no special meaning to sh or cmd: the first set anywhere, and the second inside double
 * quotes.
 */
const BARE = /^[\w./:=@+-]+$/;
const QUOTABLE = /^[\p{L}\p{M}\p{N}_./:=@+, '#()[\]-]+$/u;

function quoted(argument: Argument | Anchored): Argument {
  if (typeof argument === 'object') {
    const { option, whole } = argument;
    return whole !== undefined && QUOTABLE.test(whole) ? `${option}="^${whole}$"` : undefined;
  }
  if (argument === undefined || BARE.test(argument)) return argument;
  return QUOTABLE.test(argument) ? `"${argument}"` : undefined;
}

function safePath(file: string): Argument {
  const path = file.replaceAll('\\', '/').replace(/^(?:\.\/)+/, '');
  if (/^(?:\/|[A-Za-z]:|$)|(?:^|\/)\.\.(?:\/|$)|[:=]/.test(path)) return undefined;
  // Put `./` in front of a path that a runner would misread: a leading `-` marks an option, and a leading `@`
  // a file of options.
  return /^[-@+]/.test(path) ? `./${path}` : path;
}

/** A regular expression for the title, with `.` for each character that is not plain. */
export const titlePattern = (title: string) =>
  title
    .slice(0, LONGEST_TITLE)
    .replace(/[^\p{L}\p{N}_ ,:-]|[\u{10000}-\u{10FFFF}]/gu, (odd) => (odd.length > 1 ? '.+' : '.'));
const titles = (name: string) => name.split(' > ');
const leaf = (name: string) => titles(name).at(-1) ?? name;
const word = (name: string, shape = /^\w+$/) => (shape.test(name) ? name : undefined);
const stem = (file: string) => word(/([^/]*)\.\w+$/.exec(file)?.[1] ?? '', /^\w[\w-]*$/);
const joined = (...parts: Argument[]) => (parts.includes(undefined) ? undefined : parts.join(''));
const given = <T>(value: Argument, make: (value: string) => T[]) => (value === undefined ? [] : make(value));

const byOption =
  (option: string): TargetArguments =>
  ({ file, name }) => [
    ...given(name, (title) => [`${option}=${titlePattern(leaf(title))}`]),
    ...given(file, (path) => [path]),
  ];

/** For each place where the source has the title as a whole string, the text that comes before it. */
function leadsOf(title: string, source: string): string[] {
  return [...`'"\``].flatMap((mark) => source.split(mark + title + mark).slice(0, -1));
}

/**
 * Splits a test's name into its titles. A title that itself holds ` > ` is kept whole, if the source spells
 * it out.
 */
function titlesInSource(name: string, source: string): string[] {
  const parts = titles(name);
  const start = parts.findIndex((_, at) => leadsOf(parts.slice(at).join(' > '), source).length > 0);
  return start < 0 ? parts : [...parts.slice(0, start), parts.slice(start).join(' > ')];
}

function declaresSuite(title: string, source: string): boolean {
  const leads = leadsOf(title, source);
  return (
    leads.length > 0 && leads.every((lead) => /\b(?:describe|suite)(?:\.\w+)?\(\s*$/.test(lead.slice(-200)))
  );
}

/**
 * The arguments for node:test. A subtest runs only if the test around it matches too, so each enclosing test
 * gets a pattern. Suites get none: they need not match, and one that does runs all its tests. A title that is
 * not found in the source may have been cut or split, so its pattern is not anchored.
 */
const nodeTest: TargetArguments = ({ file, name, source = '' }) => {
  const option = '--test-name-pattern';
  const all = name === undefined ? [] : titlesInSource(name, source);
  const tests = all.filter((title, at) => at === all.length - 1 || !declaresSuite(title, source));
  const patterns = tests.map((title) => {
    const isWhole = title.length <= LONGEST_TITLE && leadsOf(title, source).length > 0;
    return isWhole ? { option, whole: titlePattern(title) } : `${option}=${titlePattern(title)}`;
  });
  return [...patterns, ...given(file, (path) => [path])];
};

/**
 * The arguments for Jest. It reads a file name as a regular expression, so special characters become `.`.
 * After an option that takes a list it would read the name as one more value, so `--` goes in between.
 */
const jest: TargetArguments = ({ file, name }, command) => {
  const args = byOption('--testNamePattern')({ name, file: file?.replace(/[()[\]+]/g, '.') }, command);
  const followsOption = name === undefined && /(?:jest(?:\.js)?|test) .*(?<= )-/.test(command);
  return followsOption ? ['--', ...args] : args;
};

const pytest: TargetArguments = ({ file, name }) => {
  const id = name?.replace(/\[.*/s, '').replaceAll(' > ', '::');
  if (id === undefined) return [file];
  return file ? [joined(file, '::', word(id, /^\w+(?:::\w+)*$/))] : ['-k', word(id.split('::').at(-1) ?? '')];
};

const unittest: TargetArguments = ({ file, name }) => [
  ...given(name, (title) => ['-k', word(leaf(title), /^\w[\w.]*$/)]),
  ...given(file, (path) => [path]),
];

const go: TargetArguments = ({ file, name }) => [
  file === undefined ? './...' : `./${file.replace(/^\.\//, '').replace(/[^/]*\.go$/, '')}`,
  ...given(name, (title) => [{ option: '-run', whole: word(title.split(/\/| > /)[0] ?? '') }]),
];

const cargo: TargetArguments = ({ file, name }) => {
  const target = /^tests\/[^/]+\.rs$/.test(file ?? '') ? [joined('--test=', stem(file ?? ''))] : [];
  if (name !== undefined) return [...target, word(name.replaceAll(' > ', '::'), /^\w+(?:::\w+)*$/)];
  if (target.length > 0) return target;
  const module = /^src\/(?!lib\.rs|main\.rs)([\w/]+?)(?:\/mod)?\.rs$/.exec(file ?? '')?.[1];
  return [joined(module?.replaceAll('/', '::'), '::')];
};

function junitFilter({ file, name }: TestTarget, option: string, between: string): Argument {
  const method = given(name, (title) => [between, word(leaf(title).replace(/\(\)$/, ''))]);
  return joined(option, file && stem(file), ...method);
}

/** The folder of the Maven or Gradle module that holds a file, unless that is the root. */
const moduleOf = (file: Argument) => /^(?!src\/)(.+?)\/src\//.exec(file ?? '')?.[1];

/**
 * The arguments for Maven. It builds every module, since the test's module may depend on the others. The
 * filter matches no test in those others, so Maven is told not to fail for that.
 */
const maven: TargetArguments = (target) => [
  junitFilter(target, '-Dtest=', '#'),
  ...given(moduleOf(target.file), () => ['-Dsurefire.failIfNoSpecifiedTests=false']),
];

const gradle: TargetArguments = (target) => [
  junitFilter(target, '--tests=', '.'),
  ...given(moduleOf(target.file), (folder) => [`--project-dir=${folder}`]),
];

const fileOnly: TargetArguments = ({ file }) => [file];
const rspec: TargetArguments = ({ file, name }) => [
  ...given(name, (title) => [`--example=${leaf(title)}`]),
  ...given(file, (path) => [path]),
];
const minitest: TargetArguments = ({ file, name }) => [
  file,
  ...given(name, (title) => [joined('--name=', word(title))]),
];

/** Django takes a module's dotted name. */
const django: TargetArguments = ({ file, name }) => [
  ...given(file, (path) => [word(path.replace(/\.py$/, '').replaceAll('/', '.'), /^\w[\w.]*$/)]),
  ...given(name, (title) => ['-k', word(leaf(title))]),
];

/**
 * The folder of the .NET test project that holds a file, recognised by an ending such as `Tests` or `Specs`.
 * A folder called just `Tests` does not count, since it may hold several projects.
 */
const projectOf = (file: Argument) =>
  /^(?:[^/]+\/)*?[^/]+(?:Tests?|Specs)(?:\.\w+)*(?=\/)/.exec(file ?? '')?.[0];

/**
 * The arguments for dotnet. A filter with no operator matches part of a test's full name, so the file's name
 * works as a filter: a class is named after its file. The project is named where possible, since `dotnet
 * test` passes silently on a solution that has no test project.
 */
const dotnet: TargetArguments = (target) => [
  ...given(projectOf(target.file), (folder) => [folder]),
  '--filter',
  junitFilter(target, '', '.'),
];

const RUNNERS = new Map<string, [command: string, aim: TargetArguments]>([
  ['vitest', ['npx vitest run', byOption('--testNamePattern')]],
  ['jest', ['npx jest', jest]],
  ['mocha', ['npx mocha', byOption('--grep')]],
  ['node:test', ['node --test', nodeTest]],
  ['bun', ['bun test', byOption('--test-name-pattern')]],
  ['playwright', ['npx playwright test', byOption('--grep')]],
  ['ava', ['npx ava', fileOnly]],
  ['tap', ['npx tap', fileOnly]],
  ['tape', ['npx tape', fileOnly]],
  ['pytest', ['python -m pytest', pytest]],
  ['unittest', ['python -m unittest', unittest]],
  ['django', ['python manage.py test', django]],
  ['go', ['go test', go]],
  ['cargo', ['cargo test', cargo]],
  ['maven', ['mvn test', maven]],
  ['gradle', ['gradle test', gradle]],
  ['rspec', ['bundle exec rspec', rspec]],
  ['minitest', ['bundle exec ruby -Itest', minitest]],
  ['exunit', ['mix test', fileOnly]],
  ['dotnet', ['dotnet test', dotnet]],
  ['phpunit', ['php vendor/bin/phpunit', fileOnly]],
  ['pest', ['php vendor/bin/pest', fileOnly]],
  ['dart', ['dart test', byOption('--name')]],
  ['flutter', ['flutter test', byOption('--name')]],
]);

export const defaultRunnerCommand = (runner: string) => RUNNERS.get(runner)?.[0];

/** A command that runs one test file or one test. Undefined if the runner is unknown or the target unsafe. */
export function testCommand(codebase: Partial<Codebase>, target: TestTarget): string | undefined {
  const runner = RUNNERS.get(codebase.test_runner ?? '');
  const name = target.name?.trim() || undefined;
  const file = target.file ? safePath(target.file) : undefined;
  if (!runner || (target.file ? !file : !name)) return undefined;
  const [command, aim] = runner;
  const start = codebase.runner_command ?? command;
  const args = aim({ file, name, source: target.source }, start).map(quoted);
  if (args.includes(undefined)) return undefined;
  // At the root of a Gradle build with several projects, use `:test`. A bare `test` would run in every
  // subproject too, and fail in each one where no test matches.
  const isGradleRoot = aim === gradle && moduleOf(file) === undefined && codebase.workspaces?.length;
  return [isGradleRoot ? start.replace(/ test$/, ' :test') : start, ...args].join(' ');
}
