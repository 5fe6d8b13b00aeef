import { unique } from '../../text.js';
import { type Case, codeOf, lenderOf, listed, named, present, quote, subjectOf, valuesOf } from '../case.js';
import { contrast } from '../contrast.js';
import { type Advice, at, said } from './advice.js';

/** The finished beads whose checks or tests now fail. */
export function victimsOf(failure: Case) {
  const { evidence, around, bead, result } = failure;
  const lender = lenderOf(failure);
  if (lender) return [lender];
  const tests = evidence.tests.flatMap(({ file }) => file ?? []);
  const files =
    tests.length > 0 ? tests : unique([...(result?.command.split(/[\s"']+/) ?? []), ...evidence.files]);
  return around.ownersOf('finished', files, bead);
}

export function regression(failure: Case): Advice {
  const values = valuesOf(failure);
  const now =
    values && !/^exit \d/.test(values.expected)
      ? `gives ${quote(values.actual)} where ${quote(values.expected)} is expected`
      : `fails with ${said(failure)}`;
  const mine = failure.result !== undefined && failure.result.role !== 'guard';
  const victims = mine ? [] : victimsOf(failure);
  const whose = victims.length > 0 ? `, which belongs to ${victims.map(named).join(' or ')},` : '';
  return {
    cause: `Regression${at(failure)}: ${subjectOf(failure)}${whose} passed before and now ${now}.`,
    steps: present(
      values && now.startsWith('gives') && contrast(values.expected, values.actual),
      mine
        ? `Later work broke this bead. Find the change to ${codeOf(failure)} with \`git diff HEAD\`, or else \`git log -p\`, and restore the behaviour without undoing that work.`
        : `Narrow your change in ${codeOf(failure)} so that the old behaviour and the new both hold. Do not edit the test that broke.`,
    ),
  };
}

const touched = ({ evidence }: Case) =>
  evidence.files.length > 0 ? listed(evidence.files) : quote(evidence.message);

export const conflict = (failure: Case): Advice => ({
  cause: `Merge conflict: other work changed ${touched(failure)} first.`,
  steps: [`Start again from the current ${touched(failure)}, and keep what the other work added.`],
});

export const tampered = (failure: Case): Advice => ({
  cause: `The last attempt edited ${touched(failure)}, which it is judged by, so its result was not accepted.`,
  steps: [
    `Leave ${touched(failure)} unchanged and fix the code instead. If the task itself changes what a test expects, say so in your report.`,
  ],
});

export const unproven = ({ evidence }: Case): Advice => ({
  cause: `The checks passed, but they did not show that the work was done. ${evidence.message}`,
  steps: ['Write the behaviour, and a test that calls it and compares the result with the right value.'],
});
