import { defaultRunnerCommand, testCommand } from '../checks/test-command.js';
import { code } from '../text.js';
import { chooseHome, type Hints, type PackageDoubt } from './choose.js';
import { extensionOf, FAMILIES, familyOfFile, familyOfRunner, isCode, NODE } from './families.js';
import { holds, ROOT, seenFrom, within } from './folders.js';
import { type Home, placeIn } from './homes.js';
import { testPath } from './test-path.js';

export { type Hints, isCode };

export const RUNNER_NAMES = FAMILIES.flatMap(({ runners }) => runners);

/** The extensions of source code in languages for which no test can be named and run. */
export const FOREIGN_EXTENSIONS =
  'swift c cc cpp m mm zig lua gd scala hs ml clj erl gleam sol tf r jl'.split(' ');

const FOREIGN_CODE = new RegExp(`\\.(?:${FOREIGN_EXTENSIONS.join('|')})$`, 'i');

export const isForeignCode = (path: string) => FOREIGN_CODE.test(path);

export const MANIFESTS = FAMILIES.flatMap(({ manifest }) => manifest ?? []);

/**
 * Runners to choose last. A plan names these for its framework or its browser tests, so any other runner that
 * it names is more likely to be the one meant.
 */
const LAST_RESORTS = ['playwright', 'django', 'dart'];
const WITH_VITEST = [
  'next',
  'nuxt',
  'astro',
  'sveltekit',
  'svelte',
  'react',
  'preact',
  'vue',
  'solid',
  'express',
  'fastify',
  'hono',
  'koa',
];
const PYTHON_MANAGERS = ['uv', 'poetry', 'pdm', 'pipenv'];

export const isEndToEnd = (path: string) => /(?:^|[/.])e2e[/.]/.test(path);

/** How one bead's tests are named and run. Paths start from the project's root, and commands run in `cwd`. */
export interface TestKit {
  runner: string;
  /** True where the package does not have the runner yet. */
  isNew: boolean;
  /** The folder that its commands run in. Undefined at the root. */
  cwd: string | undefined;
  /** The package's manifest. Undefined where it does not exist yet and has no fixed name, as in C#. */
  manifest: string | undefined;
  /** Runs all of the package's tests. */
  suiteCommand: string;
  /** The path from the root of a file that the plan may have named from inside the package. */
  place(path: string): string;
  /**
   * The path for a new test file that is named after `words`, in the folder where the package would put the
   * test of `source`.
   */
  pathFor(words: string[], source?: string): string;
  /**
   * The command that runs a test file. Undefined for a file that is outside `cwd` or in another language, or
   * whose name is not safe in a shell.
   */
  commandFor(file: string): string | undefined;
}

/**
 * Suggests Vitest for a package that uses one of these frameworks, since it runs their TypeScript and JSX
 * with no further tool.
 */
function ofFramework({ framework, family }: Home, { mayAddPackages }: Hints): string | undefined {
  return mayAddPackages && family === NODE && WITH_VITEST.includes(framework) ? 'vitest' : undefined;
}

function runnerOf(home: Home, hints: Hints, text: string): string | undefined {
  const fits = (runner = '') => home.family.runners.includes(runner);
  if (fits(home.test_runner)) return home.test_runner;
  if (fits(hints.answered)) return hints.answered;
  const named = hints.runners.filter(fits);
  const likely = named.filter((runner) => !LAST_RESORTS.includes(runner));
  const inText = likely.find((runner) => text.toLowerCase().includes(runner));
  return inText ?? likely[0] ?? named[0] ?? home.family.usual ?? ofFramework(home, hints);
}

/** What starts a runner that the package does not have yet. */
function commandOfNewRunner(home: Home, runner: string): string {
  const command = defaultRunnerCommand(runner) as string;
  const manager = home.package_manager ?? '';
  return PYTHON_MANAGERS.includes(manager) ? `${manager} run ${command}` : command;
}

/**
 * For a package that the plan has yet to create, infers from the plan's files whether it uses TypeScript or
 * JSX.
 */
function withDialect(home: Home, hints: Hints): Home {
  if (home.family !== NODE || home.language !== 'unknown') return home;
  const isTyped = hints.files.some((path) => holds(home.path, path) && /^tsx?$/.test(extensionOf(path)));
  const hasJsx = hints.files.some((path) => holds(home.path, path) && /^[jt]sx$/.test(extensionOf(path)));
  return {
    ...home,
    language: isTyped ? 'typescript' : home.language,
    framework: hasJsx ? 'react' : home.framework,
  };
}

function kitOf(home: Home, runner: string): TestKit {
  const isScanned = runner === home.test_runner;
  const start = (isScanned && home.runner_command) || commandOfNewRunner(home, runner);
  const folder = home.tested_from ?? home.path;
  const manifest = home.manifest ?? home.family.manifest;
  const place = (path: string) => placeIn(home, path);
  return {
    runner,
    isNew: !isScanned,
    cwd: folder === ROOT ? undefined : folder,
    manifest: manifest && within(home.path, manifest),
    suiteCommand: (isScanned && home.test_command) || (runner === 'go' ? 'go test ./...' : start),
    place,
    pathFor(words, source) {
      const isOwn = source !== undefined && familyOfFile(source) === home.family;
      const inPackage = isOwn ? seenFrom(home.path, place(source)) : '';
      return within(home.path, testPath(home, runner, words, inPackage));
    },
    commandFor(path) {
      if (!holds(folder, path) || familyOfFile(path) !== home.family) return undefined;
      const file = seenFrom(folder, path);
      if (home.e2e_runner && isEndToEnd(file))
        return testCommand({ ...home, test_runner: home.e2e_runner, runner_command: undefined }, { file });
      return testCommand({ ...home, test_runner: runner, runner_command: start }, { file });
    },
  };
}

function lackOfRunner(home: Home, answered: string | undefined): PackageDoubt {
  const where = home.path === ROOT ? 'the project' : code(home.path);
  const { title, runners } = home.family;
  const other = familyOfRunner(answered);
  const why = other
    ? `${answered} runs ${other.title} tests, and this work is in ${title}, for which ${where} has no test runner.`
    : `No test runner was found for the ${title} in ${where}.`;
  return { needs: 'runner', why: `${why} These would fit: ${runners.join(', ')}.` };
}

function findKit(files: readonly string[], hints: Hints, text: string): TestKit | PackageDoubt {
  const home = chooseHome(files, hints, text);
  if ('needs' in home) return home;
  const runner = runnerOf(home, hints, text);
  return runner ? kitOf(withDialect(home, hints), runner) : lackOfRunner(home, hints.answered);
}

/**
 * The kit of the package that holds a bead's files. `text` is the bead's title, and then its description on
 * further lines. Undefined if the package or its runner cannot be told.
 */
export function kitFor(files: readonly string[], hints: Hints, text = ''): TestKit | undefined {
  const found = findKit(files, hints, text);
  return 'needs' in found ? undefined : found;
}

/** Why `kitFor` gives no kit, in full sentences for a question, and which answer would settle it. */
export function whyNoKit(files: readonly string[], hints: Hints, text = ''): PackageDoubt | undefined {
  const found = findKit(files, hints, text);
  return 'needs' in found ? found : undefined;
}
