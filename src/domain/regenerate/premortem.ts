import { describeAction } from '../checks.js';
import { waitingOn } from '../state.js';
import { oneLine } from '../text.js';
import {
  type Addition,
  type Case,
  codeOf,
  evidenceOf,
  listed,
  present,
  quote,
  rerun,
  subjectOf,
} from './case.js';
import { cause, kindCauses } from './causes.js';

const MOST_STEPS = 5;

function rankedCauses(failure: Case): string[] {
  const { bead, around, earlier, evidence, type } = failure;
  const waiting = waitingOn(around.state, bead);
  const last = earlier.at(-1);
  const repeated = last && evidenceOf(last).signature === evidence.signature;
  return present(
    ...kindCauses(failure),
    waiting.length > 0 &&
      cause(
        10,
        `It was tried before ${waiting.slice(0, 5).join(', ')} was finished`,
        '`intent status` shows that work as open',
      ),
    repeated &&
      cause(
        8.5,
        'The last change never reached the code that runs, since the failure is the same',
        `a line printed from ${codeOf(failure)} does not show in ${rerun(failure)}`,
      ),
    type === 'resource' &&
      cause(
        8,
        `${codeOf(failure)} holds on to memory, files or disk`,
        'their use grows with the size of the input',
      ),
    (type === 'complex' || bead.files.length > 4) &&
      cause(
        type === 'complex' ? 8 : 3,
        `The bead is too large for one attempt${bead.files.length > 1 ? ` (${listed(bead.files)})` : ''}`,
        'its checks can be made to pass one at a time',
      ),
    type === 'unclear' &&
      evidence.kind === 'unknown' &&
      cause(
        8,
        `"${oneLine(bead.what, 100)}" can be read in more than one way`,
        'write down two readings that both fit its checks, and ask with `intent decision request`',
      ),
  )
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 4)
    .map(({ claim, confirm }) => `${claim}. To confirm: ${confirm}.`);
}

function tried({ earlier, evidence }: Case): string[] {
  return earlier.map((report) => {
    const { message, signature } = evidenceOf(report);
    const note = report.reason && report.reason !== message ? `${oneLine(report.reason, 150)}: ` : '';
    return `Revision ${report.revision}: ${note}${quote(message || 'no reason given')}${signature === evidence.signature ? ' (the same failure)' : ''}`;
  });
}

/** Steps that can each be finished and checked alone. */
function split(failure: Case): string[] {
  const { bead, evidence, result } = failure;
  const tests = evidence.tests.filter(({ name }) => name).map(({ name }) => `make ${quote(name)} pass`);
  const checks = bead.checks
    .filter(({ role, hidden }) => role !== 'guard' && !hidden)
    .map((check) => `make ${quote(describeAction(check))} pass`);
  const files = bead.files.map((file) => `finish ${quote(file)}`);
  const steps = [tests, checks, files].find((parts) => parts.length > 1) ?? [
    `cut ${subjectOf(failure)} down to the smallest input that still fails`,
    `fix that case in ${codeOf(failure)}`,
    `make ${result ? quote(result.command) : 'the whole bead'} pass`,
  ];
  return steps.slice(0, MOST_STEPS).map((step, at) => `Step ${at + 1}: ${step}.`);
}

/** What was the root cause? */
export function premortem(failure: Case): Addition {
  const splits = failure.earlier.length > 0 || failure.type === 'complex';
  return {
    sections: [
      { heading: 'Likely causes, the likeliest first', items: rankedCauses(failure) },
      { heading: 'Already tried', items: tried(failure) },
      { heading: 'Split the work', items: splits ? split(failure) : [] },
    ],
  };
}
