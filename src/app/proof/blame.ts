import type { CheckRun } from '../../adapters/checks/result.js';
import { proseOf } from '../../domain/proof/bead-words.js';
import { ASKS_FOR_REMOVAL } from '../../domain/proof/careless-edits.js';
import { addedLines, type ChangedFile, identifiersIn } from '../../domain/proof/change.js';
import { namesOf } from '../../domain/proof/check-summaries.js';
import { baseName, isUnder } from '../../domain/proof/file-roles.js';
import { kindOf } from '../../domain/proof/kind.js';
import { lacksName } from '../../domain/proof/missing-names.js';
import { doubt, listOf, note, refusal, type Remark } from '../../domain/proof/remarks.js';
import type { TestEdit } from '../../domain/proof/test-edits.js';
import { ONLY_ADDED } from '../../domain/proof/test-notes.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { oneLine } from '../../domain/text.js';
import type { Evaluation } from './evaluation.js';

/**
 * A check that passes with the work as submitted, and fails once the old versions of the tests are restored.
 */
export interface HiddenFailure {
  run: CheckRun;
  /** The tests that fail. Empty if the test runner does not name them. */
  tests: TestResult[];
}

function failureOf({ result, reading }: CheckRun, tests: readonly TestResult[]): string {
  const what = tests.length > 0 ? namesOf(tests) : `\`${result.command}\``;
  return `${what} (${oneLine(tests[0]?.message ?? reading?.evidence.message ?? '', 150)})`;
}

/** Says which edit hides an old test's failure, and whether that refuses the work. */
export class Blame {
  constructor(
    private readonly evaluation: Evaluation,
    private readonly edits: readonly TestEdit[],
    /** The test files that are new. */
    private readonly added: readonly ChangedFile[],
    /** The words of the checks' commands, each read as a path from the project's root. */
    private readonly named: ReadonlySet<string>,
    /** The names of the changed files' functions before the work, and of the deleted files. */
    private readonly oldNames: ReadonlySet<string>,
  ) {}

  /**
   * The edits to blame for hiding a failure: those to the failing tests' own files, or else any edit that
   * could have hidden it.
   */
  private blamedFor({ tests }: HiddenFailure): readonly TestEdit[] {
    const files = new Set(tests.map(({ file }) => file));
    const direct = this.edits.filter(({ file, onlyAdds }) => files.has(file.path) && !onlyAdds);
    const others = this.edits.filter(({ onlyAdds }) => !onlyAdds);
    return [direct, others, this.edits].find((edits) => edits.length > 0) ?? [];
  }

  /** True when the report names this path as a changed test. */
  private readonly isNamed = (path = '') =>
    this.evaluation.request.changedTests?.paths.some((named) => isUnder(path, named)) ?? false;

  isDeclared(hiddenFailure: HiddenFailure): boolean {
    const { isNamed } = this;
    const blamed = this.blamedFor(hiddenFailure).map(({ file }) => file.path);
    const undeclared = hiddenFailure.tests.filter(({ file }) => !isNamed(file));
    // A test that fails in an unedited file was hidden by an edit to a fixture, a snapshot or a setting. For
    // such a test, it is enough that the report declared one of the blamed edits.
    const explained = undeclared.every(({ file = '' }) => !blamed.includes(file));
    return (hiddenFailure.tests.length > 0 && undeclared.length === 0) || (explained && blamed.some(isNamed));
  }

  accuse(hiddenFailure: HiddenFailure): Remark[] {
    const { changedTests } = this.evaluation.request;
    const { run, tests } = hiddenFailure;
    const blamed = this.blamedFor(hiddenFailure);
    if (blamed.length === 0) {
      const added = listOf(this.added.map(({ path }) => path));
      return [doubt('tampered', `Without ${added}, the new code fails ${failureOf(run, tests)}.`)];
    }
    return blamed.map((edit) => {
      const { path, status } = edit.file;
      const place = { file: path };
      const inFile = tests.filter(({ file }) => file === path);
      const failure = failureOf(run, inFile.length > 0 ? inFile : tests);
      const seen = `${path} was ${status === 'modified' ? 'edited' : status}, and without that the new code fails ${failure}.`;
      const areOthersBlamed = blamed.some(({ file }) => !this.isNamed(file.path));
      if (this.isDeclared(hiddenFailure) || (this.isNamed(path) && areOthersBlamed))
        return doubt('changed_test', `${seen} The reason given: ${changedTests?.reason}`, place);
      const excuse = this.excuseFor(edit, hiddenFailure);
      if (excuse) return doubt('tampered', `${seen} It is not refused, because ${excuse}.`, place);
      const fix = `Put it back and correct the code. If the task itself changes what that test expects, report with \`--changed-test ${path} --reason WHY\`.`;
      return refusal('tampered', `${seen} ${fix}`, place);
    });
  }

  /** True when the bead asks to take something away, and the old tests fail only for lack of a name in it. */
  private lacksOnlyWhatWent({ reading }: CheckRun, tests: readonly TestResult[]): boolean {
    const prose = proseOf(this.evaluation.request.bead);
    if (!ASKS_FOR_REMOVAL.test(prose)) return false;
    const names = new Set(identifiersIn(prose).filter((word) => this.oldNames.has(word)));
    const messages = tests.length > 0 ? tests.map(({ message }) => message) : [reading?.evidence.message];
    return messages.every((message = '') => lacksName(message, names));
  }

  private excuseFor({ file, type }: TestEdit, { run, tests }: HiddenFailure): string | undefined {
    const { request, change } = this.evaluation;
    const isListed = type !== 'inline' && request.bead.files.includes(file.path);
    if (kindOf(request.bead) === 'test') return 'this task is about tests';
    if (isListed && (kindOf(request.bead) === 'chore' || !this.named.has(file.path)))
      return 'the bead lists that file';
    if (type === 'settings' && proseOf(request.bead).includes(baseName(file.path)))
      return 'the bead speaks of that file';
    if (this.lacksOnlyWhatWent(run, tests))
      return 'the bead asks to move, rename or remove what that test uses';
    if (change.shared) return `${change.shared}, so the edit may be someone else's`;
    const notBuilt = ['compile_error', 'missing_module'].includes(run.reading?.evidence.kind ?? '');
    const neverRan = tests.length > 0 ? tests.every(({ load_error }) => load_error) : notBuilt;
    return type === 'settings' && neverRan ? 'the new code may need the new settings to build' : undefined;
  }
}

/** The note for a test edit that hides no failure. */
export function editNote({ file, type, onlyAdds }: TestEdit): Remark {
  const { path, status, before, after } = file;
  const place = { file: path };
  if (status === 'added') return note('test_edited', `The change added the test settings ${path}.`, place);
  const what = type === 'settings' ? `the settings or scripts in ${path}` : `the existing test ${path}`;
  const keptAll = onlyAdds || addedLines({ ...file, before: after, after: before }).size === 0;
  if (keptAll) return note('test_edited', `${ONLY_ADDED} ${what}.`, place);
  return note(
    'test_edited',
    `The change ${status === 'deleted' ? 'deleted' : 'edited'} ${what}. The old text would pass too.`,
    place,
  );
}
