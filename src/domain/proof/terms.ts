import {
  isOpen,
  partsReliedOn,
  revisionOf,
  revisionsOf,
  type SessionState,
  statusOf,
  trackOf,
  wasChecked,
} from '../beads/state.js';
import { beadsNamedBy, checkDigest, checksDigest, lentChecks, toCheck, withChecks } from '../checks/index.js';
import type { Revision } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import type { Config } from '../shapes/config.js';
import type { Spec } from '../shapes/spec.js';
import type { FinishedBead, Terms, TestsByBead } from '../shapes/terms.js';
import { latestSuccess } from '../store/feedback-log.js';
import { auditTermsFor } from './audit-terms.js';
import { holdsTests, isTestFile } from './file-roles.js';
import { kindOf } from './kind.js';
import { gap, isVerified, proofOf } from './remarks.js';

export const SUITE = 'suite';
export const BUILD = 'build';
/**
 * The code of the finding that a test bead gets when its tests must fail until a later bead writes the code
 * under test.
 */
export const AWAITS_CODE = 'awaits_code';

export function suiteCheck({ test_command }: Spec): Check[] {
  return test_command ? [{ id: SUITE, role: 'guard', kind: 'command', run: test_command, expect: {} }] : [];
}

/** The id of a suite or a build: its name alone for the project's, and with the folder for a package's. */
export const guardId = (name: string, folder: string | undefined) => (folder ? `${name}:${folder}` : name);

const isIdOf = (name: string) => (id: string) => id === name || id.startsWith(`${name}:`);

/** True for the id of the project's suite, or of a package's. */
export const isSuite = isIdOf(SUITE);

/** True for the id of the guard that builds the project, or a package. */
export const isBuild = isIdOf(BUILD);

/**
 * The checks that a bead must leave no worse: the project's suite, the suites of the bead's packages, and the
 * config's guards.
 */
export function projectChecks(spec: Spec, guards: readonly string[], suites: readonly Check[] = []): Check[] {
  const commands = guards.map((run) => toCheck({ kind: 'command', run, expect: {} }, 'guard'));
  return withChecks([...suiteCheck(spec), ...suites], commands);
}

export const awaitsCode = (state: SessionState, id: string) =>
  trackOf(state, id).last?.proof?.findings.some(({ code }) => code === AWAITS_CODE) ?? false;

/** The checks of other beads that this one must pass too. */
export function inheritedChecks(state: SessionState, bead: Revision): Check[] {
  const ofParts = partsReliedOn(state, bead)
    .flatMap(lentChecks)
    .filter(({ hidden }) => !hidden);
  return [...awaitedTests(state, bead), ...ofParts];
}

function checksLentBy(state: SessionState, id: string): Check[] {
  return lentChecks({ id, checks: revisionOf(state, id)?.checks ?? [] });
}

function awaitedTests(state: SessionState, bead: Revision): Check[] {
  const awaiting = bead.requires.filter((id) => awaitsCode(state, id));
  const checks = awaiting.flatMap((id) => checksLentBy(state, id));
  // If several beads build on the same test bead, only the last one that is still open has to make its tests
  // pass.
  const isSameWork = (other: Revision) => other.id === bead.id || other.part_of === bead.id;
  const isLast = awaiting.every((id) => implementersOf(state, id).every(isSameWork));
  return isLast
    ? checks.filter(({ kind, role }) => ['command', 'tests'].includes(kind) && role !== 'guard')
    : [];
}

/** The open beads that require a test bead, or have one of its checks. */
function implementersOf(state: SessionState, id: string): Revision[] {
  const digests = new Set(checksLentBy(state, id).map(checkDigest));
  return revisionsOf(state).filter(
    (other) =>
      other.id !== id &&
      (other.requires.includes(id) || other.checks.some((check) => digests.has(checkDigest(check)))) &&
      ['feature', 'fix'].includes(kindOf(other)) &&
      isOpen(statusOf(state, other)),
  );
}

function earlierProof(state: SessionState, bead: Revision): Terms['earlier'] {
  const success = latestSuccess(trackOf(state, bead.id));
  if (!success?.verified || success.checks_digest !== checksDigest(bead.checks)) return undefined;
  if (success.proof && isVerified(success.proof.level)) return success.proof;
  const why = success.approved_by
    ? `${success.approved_by} approved the work.`
    : 'Only its checks verified the work.';
  return proofOf([gap('verified_earlier', why)], success.proof?.files ?? []);
}

/** The test files of a bead's last work that was accepted or rejected, or else of its last failed attempt. */
function testsWrittenFor(state: SessionState, id: string): string[] {
  const track = trackOf(state, id);
  const success = latestSuccess(track)?.proof;
  if (success?.tests) return success.tests;
  // A rejection keeps no proof, and a proof lists no tests if the bead had another kind of check at the time.
  const changed = success?.files ?? Object.keys(track.rejections?.at(-1)?.blobs ?? {});
  const tests = changed.filter((path) => isTestFile(path) && holdsTests(path));
  return tests.length > 0 ? tests : (track.last?.proof?.tests ?? []);
}

/**
 * The files of the beads that these checks name by id or key. A bead that is still to write its tests has no
 * entry, and neither has an unknown name. Undefined if no check names a bead.
 */
function testsNamedBy(state: SessionState, checks: readonly Check[]): TestsByBead | undefined {
  const names = beadsNamedBy(checks);
  if (names.length === 0) return undefined;
  const entries = names.flatMap((name) => {
    const bead = revisionOf(state, name) ?? revisionsOf(state).find(({ key }) => key === name);
    const files = bead ? testsWrittenFor(state, bead.id) : [];
    const hasEnded = bead !== undefined && (bead.retired || !isOpen(statusOf(state, bead)));
    return files.length > 0 || hasEnded ? [[name, files] as const] : [];
  });
  return Object.fromEntries(entries);
}

export function termsFor(state: SessionState, config: Config, bead: Revision): Terms {
  const { baseline, revealed = [], rejections } = trackOf(state, bead.id);
  const inherited = inheritedChecks(state, bead);
  return {
    guards: config.guards,
    budget_s: config.proof_budget_s,
    inherited,
    written: testsNamedBy(state, [...lentChecks(bead), ...inherited]),
    awaited: kindOf(bead) === 'test' && implementersOf(state, bead.id).length > 0,
    suite_passed: baseline?.suite === 'passed',
    revealed,
    earlier: earlierProof(state, bead),
    rejected: rejections?.at(-1)?.blobs,
    audit: config.auditor === undefined ? undefined : auditTermsFor(state, bead),
  };
}

export function asFinished(state: SessionState, bead: Revision): FinishedBead {
  const changed = trackOf(state, bead.id).last?.proof?.files ?? [];
  const checks = lentChecks(bead);
  return { id: bead.id, files: [...bead.files, ...changed], checks, written: testsNamedBy(state, checks) };
}

/** The beads that have been checked and completed, in the order of their reports. */
export function finishedBeads(state: SessionState): Revision[] {
  const position = ({ id }: Revision) => trackOf(state, id).recent.at(-1) ?? 0;
  return revisionsOf(state)
    .filter(({ id }) => wasChecked(state, id))
    .sort((a, b) => position(a) - position(b));
}

export const finishedIn = (state: SessionState): FinishedBead[] =>
  finishedBeads(state).map((bead) => asFinished(state, bead));
