import { errorTypeOf, evidenceFromMessage } from '../failure/index.js';
import { withSignature } from '../failure/signature.js';
import { proofOf, refusal } from '../proof/remarks.js';
import type { AttemptReport } from '../shapes/attempt.js';
import type { Evidence } from '../shapes/evidence.js';
import { oneLine } from '../text.js';

function failedWith(evidence: Evidence, trace?: string): AttemptReport {
  const { message } = evidence;
  return {
    result: 'failed',
    reason: message,
    evidence,
    error: { type: errorTypeOf(evidence), message, trace },
  };
}

/** The failure of an attempt that no check has judged. */
export const refused = (message: string, trace?: string): AttemptReport =>
  failedWith(evidenceFromMessage(message), trace);

function about(kind: 'conflict' | 'tampered', lead: string, files: readonly string[]): AttemptReport {
  const message = oneLine(`${lead} ${files.join(', ')}`, 400);
  return failedWith(withSignature({ kind, message, tests: [], files: files.slice(0, 10) }));
}

export const conflicted = (files: readonly string[]) =>
  about('conflict', 'The change conflicts with other work in', files);

/** The refusal of an edit to the spec, the config or a log, which say how the work is judged. */
export function tampered(files: readonly string[]): AttemptReport {
  const outcome = about('tampered', 'The change is refused, because it edits', files);
  const finding = refusal('tampered', `${outcome.reason}. Leave \`.intent/\` as it is.`, { file: files[0] });
  return { ...outcome, proof: proofOf([finding], files) };
}
