// Says what the auditor's answer does to a verdict. The answer is an opinion and not an observed fact, so it
// neither refuses work nor proves it.
import * as v from 'valibot';
import { objectsIn } from '../agents/json-reply.js';
import { AuditAnswer } from '../shapes/audit.js';
import { doubt, isVerified, note, type Remark } from './remarks.js';

export const MOST_FAULTS = 5;
export const AUDIT_FAULT = 'audit_fault';

/**
 * Undefined if the text does not hold the JSON that was asked for. If it holds several answers, one with faults
 * counts, so that a passing mention of an empty list cannot verify the work.
 */
export function readAuditAnswer(text: string): AuditAnswer | undefined {
  const parsed = objectsIn(text).map((object) => v.safeParse(AuditAnswer, object));
  const answers = parsed.flatMap((each) => (each.success ? each.output : []));
  return answers.find(({ faults }) => faults.length > 0) ?? answers[0];
}

/** True if the work would be verified after an audit that finds no fault. */
export const dependsOnAudit = (found: readonly Remark[]) =>
  found.every((remark) => isVerified(remark.allows) || remark.isAuditable);

function doubtAbout(auditor: string, { problem, file, line }: AuditAnswer['faults'][number]): Remark {
  if (!file) return doubt(AUDIT_FAULT, `The auditor ${auditor} says: ${problem}`);
  const place = line ? `${file}:${line}` : file;
  return doubt(AUDIT_FAULT, `The auditor ${auditor} says of ${place}: ${problem}`, { file, line });
}

/** Work that rests on the audit alone is `passed`, and never `proven`. */
export function afterAudit(found: readonly Remark[], auditor: string, { faults }: AuditAnswer): Remark[] {
  const doubts = faults.slice(0, MOST_FAULTS).map((fault) => doubtAbout(auditor, fault));
  // Repaired work brings the findings of its earlier proof, with the note of that audit.
  const others = found.filter(({ code }) => code !== 'audited');
  if (doubts.length > 0) return [...doubts, ...others];
  const settled = others.map((remark): Remark =>
    remark.isAuditable ? { ...remark, allows: 'passed' } : remark,
  );
  return [...settled, note('audited', `The auditor ${auditor} read the change and found no fault.`)];
}

/** Work is doubted if its audit could not be made, since verified work is never audited again. */
export function notAudited(why: string): Remark {
  return doubt('not_audited', `The work was not audited. Report it again once this is put right: ${why}`);
}
