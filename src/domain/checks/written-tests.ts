// A `tests` check runs the tests that were written for a bead. Which files those are is known only once the
// work is done, so it is turned into commands at each verdict.
import { familyOfFile, familyOfLanguage, isCode } from '../packages/families.js';
import { holds, innermost, ROOT } from '../packages/folders.js';
import { type Hints, kitFor } from '../packages/test-kit.js';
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

const cwdOf = ({ cwd = ROOT }: TestsCheck) => plainPath(cwd);

/** A command check with the id, the role and the settings of the `tests` check that it stands for. */
function asCommand({ kind, of, cwd: folder, ...shared }: TestsCheck, run: string, cwd = ROOT): Check {
  const command = { ...shared, kind: 'command', run } as const;
  return cwd === ROOT ? command : { ...command, cwd };
}

/** The commands that run tests in a project as it is now. */
export class TestCommands {
  private readonly hints: Hints;

  constructor(private readonly codebase: Codebase) {
    this.hints = { codebase, files: [], runners: [] };
  }

  private commandFor(file: string): TestCommand | undefined {
    const kit = isCode(file) ? kitFor([file], this.hints) : undefined;
    const byKit = kit && {
      run: kit.commandFor(file) ?? kit.suiteCommand,
      cwd: kit.cwd,
      suite: kit.suiteCommand,
    };
    if (kit?.isNew === false) return byKit;
    // With no known runner, a test command in the file's language is surer than that language's usual runner.
    const around = innermost(this.codebase.packages ?? [], file).find(({ test_command }) => test_command);
    const { test_command: suite, language } = around ?? this.codebase;
    const isOfOtherFamily = ![familyOfFile(file), undefined].includes(familyOfLanguage(language));
    if (!suite || (isOfOtherFamily && byKit)) return byKit;
    return { run: suite, cwd: around?.path, suite };
  }

  /** The checks that run those of the files that are in the check's folder. The first keeps the check's id. */
  running(check: TestsCheck, files: readonly string[]): Check[] {
    const inFolder = files.filter((file) => holds(cwdOf(check), file));
    const commands = inFolder.flatMap((file) => this.commandFor(file) ?? []);
    const countIn = (cwd: string | undefined) => commands.filter((other) => other.cwd === cwd).length;
    const checks = commands.map(({ run, cwd, suite }) =>
      asCommand(check, countIn(cwd) > MOST_FILES ? suite : run, cwd),
    );
    return withChecks([], checks);
  }

  /** Those of the files in the check's folder that no command can run. */
  withoutRunner(check: TestsCheck, files: readonly string[]): string[] {
    return files.filter((file) => holds(cwdOf(check), file) && !this.commandFor(file));
  }

  /** The checks that run all the tests in the check's folder. */
  suites(check: TestsCheck): Check[] {
    const { test_command, packages = [] } = this.codebase;
    if (test_command && cwdOf(check) === ROOT) return [asCommand(check, test_command)];
    const inFolder = packages.filter(({ path }) => holds(cwdOf(check), path));
    const suites = inFolder.flatMap(({ path, tested_from = path, test_command: run }) =>
      run ? asCommand(check, run, tested_from) : [],
    );
    return withChecks([], suites);
  }
}
