// The wording of the findings on a check that failed.
import type { CheckRun } from '../../adapters/checks/result.js';
import { isFailed, namesOf } from '../../domain/proof/check-summaries.js';
import { gap, note, refusal, type Remark } from '../../domain/proof/remarks.js';
import { isSuite } from '../../domain/proof/terms.js';
import type { CheckSummary } from '../../domain/shapes/check-summary.js';
import type { TestResult } from '../../domain/shapes/test-result.js';

/**
 * Quotes a check's command for a message. It adds the folder, since several packages can have the same
 * command.
 */
export function commandOf({ check, result }: CheckRun): string {
  return check.cwd ? `\`${result.command}\` in ${check.cwd}` : `\`${result.command}\``;
}

export function oldFailure(run: CheckRun): Remark {
  const { result, tests } = run;
  const failed = tests?.filter(isFailed) ?? [];
  if (failed.length > 0)
    return note(
      'failed_before',
      `${commandOf(run)} has failures that are not this work's: ${namesOf(failed)}.`,
    );
  if (!isSuite(result.id))
    return note('failed_before', `${commandOf(run)} failed before the work too, and is no worse.`);
  return gap(
    'whole_suite',
    `${commandOf(run)} failed before the work too and gives no results by test, so a new failure could hide behind the old.`,
  );
}

export function regression(before: CheckSummary, run: CheckRun, tests: TestResult[]): Remark {
  const [first] = tests;
  const frame = first?.frames?.[0];
  const was = before.passed ? 'passed before the work and now fails' : 'fails worse than before the work';
  const seen = first ? `${namesOf(tests)}: ${first.message ?? 'failed'}` : run.reading?.evidence.message;
  const message = `${commandOf(run)} ${was}. Make it pass again, and leave its tests as they are. It says: ${seen}`;
  return refusal('regression', message, frame ?? { file: first?.file });
}
