// Reduces a script's test command to one that runs whichever file or test is added to its end.

interface Syntax {
  /** The word that starts the runner. */
  program: RegExp;
  subcommand?: string;
  /** The options whose value is the next word. */
  takesValue: string;
  /** The options whose values are all the words up to the next option. */
  takesList?: string;
  /** The options that choose tests, or that would let a run of none pass. */
  selects: string;
}

const NODE_VALUES = `r require import loader experimental-loader C conditions env-file env-file-if-exists
  disable-warning unhandled-rejections experimental-specifier-resolution experimental-default-type`;

const SYNTAX: Record<string, Syntax> = {
  vitest: {
    program: /^vitest$/,
    subcommand: 'run',
    takesValue: `r root c config t testNamePattern dir reporter outputFile mode browser pool execArgv
      vmMemoryLimit maxWorkers minWorkers environment shard changed diff exclude project attachmentsDir
      configLoader tagsFilter workspace`,
    selects: 't testNamePattern shard changed exclude project tagsFilter run w ui',
  },
  jest: {
    program: /(?:^|\/)jest(?:\.js)?$|^react-scripts$/,
    takesValue: `cacheDirectory changedSince collectCoverageFrom c config coverageDirectory coverageProvider
      coverageThreshold env filter globalSetup globalTeardown globals haste w maxWorkers moduleNameMapper
      notifyMode outputFile preset prettierPath resolver rootDir runner shard testEnvironment
      testEnvironmentOptions t testNamePattern testResultsProcessor testRunner testSequencer transform
      workerIdleMemoryLimit`,
    takesList: `coveragePathIgnorePatterns coverageReporters ignoreProjects moduleDirectories
      moduleFileExtensions modulePathIgnorePatterns modulePaths projects reporters roots selectProjects
      setupFiles setupFilesAfterEnv snapshotSerializers testMatch testPathIgnorePatterns testPathPattern
      testPathPatterns testRegex transformIgnorePatterns unmockedModulePathPatterns watchPathIgnorePatterns`,
    selects: `t testNamePattern testPathPattern testPathPatterns testPathIgnorePatterns shard o onlyChanged
      f onlyFailures changedSince changedFilesWithAncestor lastCommit findRelatedTests selectProjects
      ignoreProjects filter collectCoverage collectCoverageFrom`,
  },
  mocha: {
    program: /(?:^|\/)_?mocha(?:\.js)?$/,
    takesValue: `${NODE_VALUES} extension file global globals ignore exclude n node-option O reporter-option
      reporter-options spec watch-files watch-ignore config f fgrep g grep package R reporter u ui s slow
      t timeout timeouts opts compilers`,
    selects: 'spec ignore exclude f fgrep g grep i invert w pass-on-failing-test-suite',
  },
  'node:test': {
    program: /^(?:node|tsx)$/,
    takesValue: `${NODE_VALUES} tsconfig test-reporter test-reporter-destination test-name-pattern
      test-skip-pattern test-shard test-isolation experimental-test-isolation test-global-setup
      test-coverage-include test-coverage-exclude watch-path`,
    selects: 'test-name-pattern test-skip-pattern test-shard test-only',
  },
  bun: {
    program: /^bun$/,
    subcommand: 'test',
    takesValue: `r preload require import env-file conditions tsconfig-override d define t test-name-pattern
      reporter reporter-outfile coverage-reporter coverage-dir path-ignore-patterns`,
    selects: 't test-name-pattern path-ignore-patterns only',
  },
  playwright: {
    program: /^playwright$/,
    subcommand: 'test',
    takesValue: `add-reporter browser c config g grep G grep-invert j workers last-failed-file only-changed
      output reporter shard test-list test-list-invert trace tsconfig u update-snapshots update-source-method`,
    takesList: 'project',
    selects:
      'g grep G grep-invert shard only-changed last-failed last-failed-file test-list test-list-invert ui',
  },
  ava: { program: /^ava$/, takesValue: 'config m match T timeout node-arguments', selects: 'm match w' },
  tap: {
    program: /^tap$/,
    takesValue:
      'R reporter g grep node-arg test-arg test-env before after rcfile include exclude coverage-report',
    selects: 'g grep i invert include exclude',
  },
  tape: {
    program: /^tape$/,
    takesValue: 'r require i ignore ignore-pattern',
    selects: 'i ignore ignore-pattern',
  },
};

/**
 * Options to drop when one file is run: a coverage threshold would fail the run, and a watcher would never
 * end.
 */
const SPOILS_ONE_FILE = /^(?:(?:experimental)?(?:test)?coverage|checkcoverage|watch|passwithnotests)/;

const REDIRECTION = /^\d?[<>]/;

/** An option's name, however its dashes and capitals are written. Single letters keep their case. */
function nameOf(option: string): string {
  const name = option.replace(/^--?|=.*/gs, '');
  return name.length === 1 ? name : name.replaceAll('-', '').toLowerCase();
}

const lists = (names: string | undefined, option: string) =>
  (names ?? '').split(/\s+/).map(nameOf).includes(nameOf(option));

/** How many of the words after an option are its values. */
function valueCount(syntax: Syntax, option: string, later: readonly string[]): number {
  const end = later.findIndex((word) => word.startsWith('-'));
  const plain = end < 0 ? later.length : end;
  // A list option takes all the plain words after it. In Jest that holds even for the form `--option=value`,
  // but Playwright's `--project=value` takes no more words.
  if (lists(syntax.takesList, option) && !option.startsWith('--project=')) return plain;
  if (plain === 0 || option.includes('=')) return 0;
  // An option with a dot sets one field of a group, as in --coverage.provider v8.
  const setsField = /\.(?!enabled$)/.test(option) && !/[/*]/.test(later[0] ?? '');
  const isSetting = /^(?:true|false|\d+)$/.test(later[0] ?? '');
  return lists(syntax.takesValue, option) || setsField || isSetting ? 1 : 0;
}

/** The options to keep. Every other word is taken for a test path, and is dropped. */
function keptOptions(syntax: Syntax, words: readonly string[]): string[] {
  const kept: string[] = [];
  for (let at = 0; at < words.length; at += 1) {
    const option = words[at] ?? '';
    if (!/^--?\w/.test(option)) continue;
    const later = words.slice(at + 1);
    const values = later.slice(0, valueCount(syntax, option, later));
    at += values.length;
    if (lists(syntax.selects, option) || SPOILS_ONE_FILE.test(nameOf(option))) continue;
    // Write `--project=value`, so that Playwright does not read the test file after it as another project.
    if (option === '--project') kept.push(...values.map((value) => `${option}=${value}`));
    else kept.push(option, ...values);
  }
  return kept;
}

/**
 * The words that start the runner, such as environment variables and `node` with its options. Any coverage
 * tool among them is dropped.
 */
function launcher(before: readonly string[], program: string, manager: string): string[] {
  const coverage = before.findIndex((word) => /^(?:c8|nyc)$/.test(word));
  const afterCoverage = coverage < 0 ? [] : before.slice(coverage);
  const resumes = afterCoverage.findIndex((word) => /^(?:node|tsx|cross-env)$/.test(word));
  const words = coverage < 0 ? [...before] : before.slice(0, coverage);
  if (resumes >= 0) words.push(...afterCoverage.slice(resumes));
  words.push(program);
  const first = words.findIndex((word) => !word.includes('='));
  if (!/^(?:node|bun|bunx|npx|pnpm|yarn)$/.test(words[first] ?? ''))
    words.splice(first, 0, manager === 'yarn' ? 'yarn' : 'npx');
  return words;
}

/** The command without its test paths, filters and coverage. Undefined if it does not start that runner. */
export function runnerCommand(runner: string, command: string, manager: string): string | undefined {
  const syntax = SYNTAX[runner];
  const all: string[] = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const redirected = all.findIndex((word) => REDIRECTION.test(word));
  const words = redirected < 0 ? all : all.slice(0, redirected);
  const at = words.findIndex((word) => syntax?.program.test(word));
  const program = words[at];
  if (!syntax || program === undefined) return undefined;
  const subcommand = program === 'react-scripts' ? 'test' : syntax.subcommand;
  const start = launcher(words.slice(0, at), program, manager);
  return [...start, subcommand, ...keptOptions(syntax, words.slice(at + 1))].filter(Boolean).join(' ');
}
