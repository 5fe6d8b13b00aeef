import type { CheckRun } from '../../adapters/checks/result.js';
import { isFailed, passedIds, runsTests } from '../../domain/proof/check-summaries.js';
import { isTestFile, sharesFileWithCode } from '../../domain/proof/file-roles.js';
import { note, type Remark } from '../../domain/proof/remarks.js';
import { AWAITS_CODE } from '../../domain/proof/terms.js';
import type { Evaluation } from './evaluation.js';
import type { VerdictRequest } from './request.js';

/**
 * Matches a syntax error. A test that cannot be parsed is broken, and is not just waiting for its code. A
 * missing export is excluded, although JavaScript reports it as a SyntaxError.
 */
const MALFORMED =
  /\b(?:SyntaxError|IndentationError|syntax error|Parse failure|PARSE_ERROR)\b(?!.*\bexport\b)/i;

/**
 * Accepts the failure of tests that were written ahead of their code, if an open bead is to write that code.
 */
export async function testFirst(
  { terms, again }: VerdictRequest,
  evaluation: Evaluation | undefined,
  run: CheckRun,
): Promise<Remark | undefined> {
  if (!terms.awaited || !runsTests(run.check) || run.result.timed_out) return undefined;
  const accepted = note(
    AWAITS_CODE,
    `\`${run.result.command}\` fails until a later bead writes the code that it tests.`,
  );
  if (again) return again.findings.some(({ code }) => code === AWAITS_CODE) ? accepted : undefined;
  if (!evaluation?.paths.some((path) => isTestFile(path) || sharesFileWithCode(path))) return undefined;

  const failed = run.tests?.filter(isFailed) ?? [];
  const { kind, message = '' } = run.reading?.evidence ?? {};
  const messages = failed.length > 0 ? failed.map((test) => test.message ?? '') : [message];
  if (kind === 'broken_check' || messages.some((text) => MALFORMED.test(text))) return undefined;
  const passedBefore = passedIds(evaluation.recorded(run.check));
  return failed.some(({ id }) => passedBefore.has(id)) ? undefined : accepted;
}
