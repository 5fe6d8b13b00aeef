import { unique } from '../../text.js';
import { type FailureCase, ownerOfFailedCheck, subjectOf } from '../case.js';
import { listed, named, quote } from '../wording.js';
import { type Advice, at, said } from './advice.js';
import { whatItDid } from './code.js';

/** The finished beads whose checks or tests now fail. */
export function brokenBeads(failure: FailureCase) {
  const { evidence, around, bead, result } = failure;
  const owner = ownerOfFailedCheck(failure);
  if (owner) return [owner];
  const tests = evidence.tests.flatMap(({ file }) => file ?? []);
  const files =
    tests.length > 0 ? tests : unique([...(result?.command.split(/[\s"']+/) ?? []), ...evidence.files]);
  return around.ownersOf('finished', files, bead);
}

export function regression(failure: FailureCase): Advice {
  const now = whatItDid(failure) ?? `fails with ${said(failure)}`;
  const mine = failure.result !== undefined && failure.result.role !== 'guard';
  const broken = mine ? [] : brokenBeads(failure);
  const whose = broken.length > 0 ? `, which belongs to ${broken.map(named).join(' or ')},` : '';
  const before = mine ? 'passed when this bead was completed' : 'passed before';
  return { cause: `Regression${at(failure)}: ${subjectOf(failure)}${whose} ${before}, and now it ${now}.` };
}

export function conflict({ evidence }: FailureCase): Advice {
  const files = evidence.files.length > 0 ? listed(evidence.files) : quote(evidence.message);
  return {
    cause: `Merge conflict: other work changed ${files} first.`,
    steps: ['Start again from the current files, and keep what the other work added.'],
  };
}
