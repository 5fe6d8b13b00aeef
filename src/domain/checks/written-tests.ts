// A `tests` check runs the tests that were written for a bead. Which files those are is known only once the
// work is done, so it is turned into commands at each verdict.
import { familyOfFile, familyOfLanguage, isCode } from '../packages/families.js';
import { holds, innermost, ROOT } from '../packages/folders.js';
import { kitFor } from '../packages/test-kit.js';
import { plainPath } from '../proof/file-roles.js';
import type { Check } from '../shapes/check.js';
import type { Codebase } from '../shapes/spec.js';
import { withChecks } from './index.js';

export type TestsCheck = Extract<Check, { kind: 'tests' }>;

/** A package with more of a check's test files than this runs its whole suite instead. */
const MOST_FILES = 10;

interface TestCommand {
  run: string;
  cwd: string | undefined;
  /** The command that runs all the tests of the same package. */
  suite: string;
}

function commandFor(file: string, codebase: Codebase): TestCommand | undefined {
  const kit = isCode(file) ? kitFor([file], { codebase, files: [], runners: [] }) : undefined;
  const byKit = kit && {
    run: kit.commandFor(file) ?? kit.suiteCommand,
    cwd: kit.cwd,
    suite: kit.suiteCommand,
  };
  if (kit?.isNew === false) return byKit;
  // With no known runner, the package's own test command is surer than the language's usual one.
  const [around] = innermost(codebase.packages ?? [], file).filter(({ path }) => path !== ROOT);
  const cwd = around?.test_command ? around.path : undefined;
  const suite = around?.test_command ?? codebase.test_command;
  const isOfFamily = [familyOfFile(file), undefined].includes(
    familyOfLanguage((cwd ? around : codebase)?.language ?? ''),
  );
  return suite && (isOfFamily || !byKit) ? { run: suite, cwd, suite } : byKit;
}

/**
 * The command checks that run these test files, each in its package. The first keeps the id of `check`. Empty
 * if none of the files can be run.
 */
export function commandsFor(check: TestsCheck, files: readonly string[], codebase: Codebase): Check[] {
  const { kind, of, cwd: folder = ROOT, ...shared } = check;
  const inFolder = files.filter((file) => holds(plainPath(folder), file));
  const commands = inFolder.flatMap((file) => commandFor(file, codebase) ?? []);
  const countIn = (cwd: string | undefined) => commands.filter((other) => other.cwd === cwd).length;
  const checks = commands.map(({ run, cwd, suite }): Check => {
    const command = { ...shared, kind: 'command', run: countIn(cwd) > MOST_FILES ? suite : run } as const;
    return cwd === undefined ? command : { ...command, cwd };
  });
  return withChecks([], checks);
}

/** The command checks that run all the project's tests, for when it is not known which are the bead's. */
export function suitesFor(check: TestsCheck, { test_command, packages = [] }: Codebase): Check[] {
  const { kind, of, cwd, ...shared } = check;
  if (test_command) return [{ ...shared, kind: 'command', run: test_command }];
  const suites = packages.flatMap(({ path, tested_from = path, test_command: run }): Check[] =>
    run ? [{ ...shared, kind: 'command', run, cwd: tested_from }] : [],
  );
  return withChecks([], suites);
}
