import { isOutdated } from './case.js';
import type { FailureToRevise } from './index.js';

/**
 * Some failures have neither a snapshot nor a test file to link them to the present files. They are run again
 * only if there are at most this many of them.
 */
const MOST_UNRELATED = 5;

/**
 * Once this many failures in a row could not be reproduced, the rest are assumed to come from another
 * checkout too.
 */
export const MOST_MISSES = 3;

const hasSnapshot = ({ failure }: FailureToRevise) => failure.report.attempt?.tree !== undefined;

/**
 * The failures that are worth running experiments on. Those that have a snapshot from a verdict come first.
 */
export function worthTrying(opened: readonly FailureToRevise[]): FailureToRevise[] {
  const runnable = opened.filter(({ failure }) => {
    const { report, evidence, bead } = failure;
    if (report.result !== 'failed' || evidence.kind === 'conflict' || isOutdated(failure)) return false;
    return report.attempt !== undefined || bead.checks.some(({ kind }) => kind !== 'file');
  });
  const reported = runnable.filter((each) => !hasSnapshot(each));
  const tied = reported.filter(({ failure }) => failure.evidence.tests.some(({ file }) => file));
  return [
    ...runnable.filter(hasSnapshot),
    ...(reported.length - tied.length > MOST_UNRELATED ? tied : reported),
  ];
}
