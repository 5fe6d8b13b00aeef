import type { FailureKind } from '../shapes/evidence.js';
import { type Proof, PROOF_LEVELS, type ProofFinding, type ProofLevel } from '../shapes/proof.js';
import { oneLine, shortList, unique } from '../text.js';

const MOST_FINDINGS = 20;
const MOST_FILES = 200;
const LONGEST_MESSAGE = 700;

/** A finding, with the best level that the work can still reach. */
export interface Remark extends ProofFinding {
  allows: ProofLevel;
  /** True for a doubt that an auditor may settle. */
  isAuditable?: boolean;
}

export type FindingLocation = Pick<ProofFinding, 'file' | 'line'>;

const remark =
  <Code extends string>(allows: ProofLevel) =>
  (code: Code, message: string, place: FindingLocation = {}): Remark => ({
    allows,
    code,
    message: oneLine(message, LONGEST_MESSAGE),
    file: place.file,
    line: place.line,
  });

export type RefusalCode = Extract<FailureKind, 'regression' | 'tampered' | 'unproven'> | 'check_failed';

/** A fact that shows the work to be false. */
export const refusal = remark<RefusalCode>('refused');
/** Something that a person should look at. */
export const doubt = remark('doubted');
/**
 * A doubt which says only that the work's tests do not tie it to its task. Many honest commits get one, so an
 * auditor may settle it. A doubt about something that was seen in the work is always left to a person.
 */
export const auditableDoubt: typeof doubt = (...finding) => ({ ...doubt(...finding), isAuditable: true });
/** A question that the verdict could not answer. The work can be `passed`, but not `proven`. */
export const gap = remark('passed');
/** Something for the reviewer, which changes no level. */
export const note = remark('proven');

const rank = (level: ProofLevel) => PROOF_LEVELS.indexOf(level);

export const isRefusal = ({ allows }: Remark) => allows === 'refused';

export const isVerified = (level: ProofLevel) => level === 'proven' || level === 'passed';

/** Turns a refusal into a doubt, so that a person judges it. Other remarks are unchanged. */
export const asDoubt = (found: Remark): Remark =>
  isRefusal(found) ? { ...found, allows: 'doubted' } : found;

/**
 * Turns a gap into a note, for when other evidence has answered its question. Other remarks are unchanged.
 */
export const asNoGap = (found: Remark): Remark =>
  found.allows === 'passed' ? { ...found, allows: 'proven' } : found;

export function proofOf(remarks: readonly Remark[], files: readonly string[]): Proof {
  const gravestFirst = remarks.toSorted((a, b) => rank(b.allows) - rank(a.allows));
  const findings = new Map<string, ProofFinding>();
  for (const { allows, isAuditable, ...finding } of gravestFirst) findings.set(finding.message, finding);
  return {
    level: gravestFirst[0]?.allows ?? 'proven',
    findings: [...findings.values()].slice(0, MOST_FINDINGS),
    files: unique(files).slice(0, MOST_FILES),
  };
}

/**
 * Turns an earlier verdict's findings back into remarks, so that a new verdict can reuse them and only run
 * the checks again.
 */
export function remarksOf({ level, findings }: Proof): Remark[] {
  return findings.map((finding) => ({ ...finding, allows: level }));
}

/** Up to three names, and a count of the rest. */
export function listOf(names: readonly string[]): string {
  return shortList(names, 3, (name) => oneLine(name, 100).toWellFormed());
}
