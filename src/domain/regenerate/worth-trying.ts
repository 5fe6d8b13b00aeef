import { isOutdated } from './case.js';
import type { Opened } from './index.js';

/** Failures that nothing ties to this project are tried only in a command that has this few of them. */
const MOST_UNTIED = 5;

/** The failures that an experiment could say more of. */
export function worthTrying(opened: readonly Opened[]): Opened[] {
  const runnable = opened.filter(({ failure }) => {
    const { report, evidence, bead } = failure;
    if (report.result !== 'failed' || evidence.kind === 'conflict' || isOutdated(failure)) return false;
    return report.attempt !== undefined || bead.checks.some(({ kind }) => kind !== 'file');
  });
  const tied = runnable.filter(
    ({ failure }) => failure.report.checks.length > 0 || failure.evidence.tests.some(({ file }) => file),
  );
  return runnable.length - tied.length > MOST_UNTIED ? tied : runnable;
}
