// Advice for work that the verdict refused although its checks pass. The verdict's findings already say what
// was seen and what to do.
import { showPlace } from '../../failure/places.js';
import { block } from '../../text.js';
import type { FailureCase } from '../case.js';
import { present, quote, showFunction } from '../wording.js';
import type { Advice } from './advice.js';

const MOST = { findings: 5, functions: 6, edits: 3 };

/**
 * The codes of the findings that show a fault in the work, as against a limit of the verdict's experiments.
 */
const ABOUT_THE_WORK = ['tampered', 'unproven', 'weak_tests', 'unnoticed_function'];

function otherFindings({ report, evidence }: FailureCase): string[] {
  const findings = report.proof?.findings ?? [];
  return findings
    .filter(({ code, message }) => ABOUT_THE_WORK.includes(code) && !message.startsWith(evidence.message))
    .slice(0, MOST.findings)
    .map(({ message }) => message);
}

export function tampered(failure: FailureCase): Advice {
  const edits = failure.found.testEdits?.slice(0, MOST.edits) ?? [];
  return {
    cause: `Refused for editing a test or a setting that judges the work. ${failure.evidence.message}`,
    facts: [
      ...edits.map((edit) => `The edit at ${quote(showPlace(edit))}:${block(edit.diff)}`),
      ...otherFindings(failure),
    ],
  };
}

export function unproven(failure: FailureCase): Advice {
  const { evidence, found } = failure;
  // List the changed functions only for these two findings, since only they come from undoing or emptying the
  // whole change.
  const isAboutAll = /undone, every test still passes|they assert nothing/.test(evidence.message);
  const functions = isAboutAll ? (found.changedFunctions ?? []).slice(0, MOST.functions) : [];
  const at = evidence.location && functions.length === 0 ? ` at ${quote(evidence.location)}` : '';
  return {
    cause: `The checks pass, but they do not prove the work${at}. ${evidence.message}`,
    facts: present(
      functions.length > 0 && `No test notices the change to ${functions.map(showFunction).join(', ')}.`,
      ...otherFindings(failure),
    ),
  };
}
