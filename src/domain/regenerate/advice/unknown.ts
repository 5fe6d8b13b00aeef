import { oneLine, unique } from '../../text.js';
import { type FailureCase, subjectOf } from '../case.js';
import { outcomeOf } from '../observed.js';
import { present, quote } from '../wording.js';
import { type Advice, at } from './advice.js';

export function unknown(failure: FailureCase): Advice {
  const { evidence, report } = failure;
  if (report.result === 'blocked') {
    const { details, unblocks_when } = report.blocked_by?.type === 'bead' ? report.blocked_by : {};
    const why = unique(present(report.reason, evidence.message, details && `waiting for ${details}`)).map(
      (text) => oneLine(text, 300),
    );
    return {
      cause: `Blocked: ${why.join('; ') || 'no reason was given'}.`,
      steps: present(unblocks_when && `It can go on when: ${oneLine(unblocks_when, 300)}.`),
    };
  }
  const [test] = evidence.tests;
  if (test?.name) return { cause: `Failure${at(failure)}: ${subjectOf(failure)} ${outcomeOf(test)}.` };
  if (!evidence.message) return { cause: 'The failure was reported without a reason or a log.' };
  return { cause: `Failure${at(failure)}: ${quote(evidence.message, 400)}.` };
}
