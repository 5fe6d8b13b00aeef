import type { CheckRun } from '../../adapters/checks/result.js';
import { evidenceOfTests } from '../../domain/failure/from-tests.js';
import { errorTypeOf } from '../../domain/failure/index.js';
import { showPlace } from '../../domain/failure/places.js';
import { withSignature } from '../../domain/failure/signature.js';
import { HIDDEN_LABEL } from '../../domain/proof/hidden.js';
import { isRefusal, isVerified, proofOf, type Remark } from '../../domain/proof/remarks.js';
import type { CheckResult } from '../../domain/shapes/check.js';
import type { Evidence } from '../../domain/shapes/evidence.js';
import type { Proof } from '../../domain/shapes/proof.js';
import { unique } from '../../domain/text.js';
import type { CheckedWork } from './checks.js';
import { isOwn } from './evaluation.js';
import type { Verdict, VerdictRequest } from './request.js';

const MOST_NAMED = 10;

function evidenceOfRun(
  { run, tests }: NonNullable<CheckedWork['culprit']>,
  request: VerdictRequest,
): Evidence | undefined {
  // Build the evidence from the blamed tests alone, since the run's output may also show older failures.
  if (tests.length > 0) return withSignature({ ...evidenceOfTests(tests, run.runner), kind: 'regression' });
  const evidence = run.reading?.evidence;
  const passedBefore = !isOwn(run) || (request.again !== undefined && request.terms.earlier !== undefined);
  return evidence && passedBefore && evidence.kind !== 'broken_check'
    ? { ...evidence, kind: 'regression' }
    : evidence;
}

function evidenceOfRemarks(refusals: readonly Remark[]): Evidence {
  const { code, message, file, line } = refusals[0] as Remark;
  const files = unique(refusals.flatMap((remark) => (remark.code === code ? (remark.file ?? []) : [])));
  const location = file && line ? showPlace({ file, line }) : undefined;
  return withSignature({
    kind: code === 'tampered' ? code : 'unproven',
    message,
    location,
    tests: [],
    files: files.slice(0, MOST_NAMED),
  });
}

function shown({ check, result }: CheckRun, { terms }: VerdictRequest): CheckResult {
  const isHidden = check.hidden && result.passed && !terms.revealed.includes(check.id);
  return isHidden ? { ...result, command: HIDDEN_LABEL } : result;
}

/** Puts all that was found into the fields of a report. */
export function verdictOf(
  request: VerdictRequest,
  checked: CheckedWork,
  remarks: Remark[],
  { files, tests }: Pick<Proof, 'files' | 'tests'>,
): Verdict {
  const { runs, excused, culprit } = checked;
  const proof = { ...proofOf(remarks, files), ...(tests && { tests }) };
  const checks = runs.filter((run) => !excused.has(run)).map((run) => shown(run, request));
  const duration_ms = runs.reduce((sum, { result }) => sum + result.duration_ms, 0);
  if (proof.level !== 'refused')
    return { result: 'success', verified: isVerified(proof.level), proof, checks, duration_ms };
  const evidence = culprit ? evidenceOfRun(culprit, request) : evidenceOfRemarks(remarks.filter(isRefusal));
  const error = {
    type: evidence ? errorTypeOf(evidence) : 'unknown',
    message: evidence?.message ?? 'A check failed.',
    trace: culprit?.run.reading?.trace,
  };
  return { result: 'failed', proof, checks, duration_ms, evidence, error };
}
