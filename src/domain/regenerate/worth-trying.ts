import { isOutdated } from './case.js';
import type { FailureToRevise } from './index.js';

/** Failures that nothing ties to these files are tried only in a command that has this few of them. */
const MOST_UNTIED = 5;

/** Once this many failures in a row have not come again, the rest are taken to be from elsewhere too. */
export const MOST_MISSES = 3;

const hasSnapshot = ({ failure }: FailureToRevise) => failure.report.attempt?.tree !== undefined;

/** The failures that an experiment could say more of, with those that a verdict saw first. */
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
    ...(reported.length - tied.length > MOST_UNTIED ? tied : reported),
  ];
}
