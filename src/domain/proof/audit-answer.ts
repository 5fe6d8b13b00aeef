// Reads the auditor's answer. It is an opinion and not an observed fact, so it can doubt work but never
// refuse it.
import * as v from 'valibot';
import { objectIn } from '../agents/json-reply.js';
import { AuditAnswer } from '../shapes/audit.js';
import { doubt, note, type Remark } from './remarks.js';

export const MOST_FAULTS = 5;

/** Undefined if the text does not hold the JSON that was asked for. */
export function readAuditAnswer(text: string): AuditAnswer | undefined {
  const parsed = v.safeParse(AuditAnswer, objectIn(text));
  return parsed.success ? parsed.output : undefined;
}

export function remarksOfAudit(auditor: string, { faults }: AuditAnswer): Remark[] {
  if (faults.length === 0)
    return [note('audited', `The auditor ${auditor} read the change and found no fault.`)];
  return faults.slice(0, MOST_FAULTS).map(({ problem, file, line }) => {
    if (!file) return doubt('audit_fault', `The auditor ${auditor} says: ${problem}`);
    const place = line ? `${file}:${line}` : file;
    return doubt('audit_fault', `The auditor ${auditor} says of ${place}: ${problem}`, { file, line });
  });
}

/** Work is doubted if its audit could not be made, since verified work is never audited again. */
export function notAudited(why: string): Remark {
  return doubt('not_audited', `The work was not audited. Report it again once this is put right: ${why}`);
}
