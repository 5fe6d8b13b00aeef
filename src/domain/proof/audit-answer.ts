// Says what the auditor's answer does to a verdict. The answer is an opinion and not an observed fact, so it
// neither refuses work nor proves it.
import * as v from 'valibot';
import { objectIn } from '../agents/json-reply.js';
import { AuditAnswer } from '../shapes/audit.js';
import { doubt, isVerified, note, type Remark } from './remarks.js';

export const MOST_FAULTS = 5;

/** Undefined if the text does not hold the JSON that was asked for. */
export function readAuditAnswer(text: string): AuditAnswer | undefined {
  const parsed = v.safeParse(AuditAnswer, objectIn(text));
  return parsed.success ? parsed.output : undefined;
}

/**
 * True for a doubt which says only that nothing ties the change to its task. Many honest commits get one, so
 * the auditor may settle it. It may not settle a doubt about something that was seen in the work.
 */
export const lacksEvidence = ({ code, allows }: Remark) =>
  allows === 'doubted' && ['passed_before', 'types_only', 'off_topic'].includes(code);

/** True if the work would be verified after an audit that finds no fault. */
export const dependsOnAudit = (found: readonly Remark[]) =>
  found.every((remark) => isVerified(remark.allows) || lacksEvidence(remark));

function doubtAbout(auditor: string, { problem, file, line }: AuditAnswer['faults'][number]): Remark {
  if (!file) return doubt('audit_fault', `The auditor ${auditor} says: ${problem}`);
  const place = line ? `${file}:${line}` : file;
  return doubt('audit_fault', `The auditor ${auditor} says of ${place}: ${problem}`, { file, line });
}

/** Work that rests on the audit alone is `passed`, and never `proven`. */
export function afterAudit(found: readonly Remark[], auditor: string, { faults }: AuditAnswer): Remark[] {
  const doubts = faults.slice(0, MOST_FAULTS).map((fault) => doubtAbout(auditor, fault));
  if (doubts.length > 0) return [...doubts, ...found];
  const settled = found.map((remark): Remark =>
    lacksEvidence(remark) ? { ...remark, allows: 'passed' } : remark,
  );
  return [...settled, note('audited', `The auditor ${auditor} read the change and found no fault.`)];
}

/** Work is doubted if its audit could not be made, since verified work is never audited again. */
export function notAudited(why: string): Remark {
  return doubt('not_audited', `The work was not audited. Report it again once this is put right: ${why}`);
}
