// A verification as test cases: one for each bead, and one for each suite and guard.
import type { JunitCase, JunitSuite } from '../adapters/verify/junit-report.js';
import type { Verification, VerifyResult } from '../app/verify/index.js';
import type { Unfinished } from '../domain/beads/unfinished.js';
import type { CheckResult } from '../domain/shapes/check.js';
import { oneLine } from '../domain/text.js';
import { checkLines } from './render.js';

const nameOf = ({ bead_id, title }: Pick<Unfinished, 'bead_id' | 'title'>) =>
  oneLine(bead_id ? `${bead_id}: ${title}` : title);

function checkedCase(result: VerifyResult['results'][number]): JunitCase {
  const { passed, checks, proof } = result;
  const details = checkLines(checks.filter((check) => !check.passed));
  return {
    name: nameOf(result),
    duration_ms: checks.reduce((sum, { duration_ms }) => sum + duration_ms, 0),
    failure: passed ? undefined : { message: proof.findings[0]?.message ?? 'A check failed.', details },
  };
}

function unfinishedCase(unfinished: Unfinished, fails: boolean): JunitCase {
  const message = `It ${unfinished.why}`;
  const outcome = fails ? { failure: { message, details: message } } : { skipped: message };
  return { name: nameOf(unfinished), duration_ms: 0, ...outcome };
}

function sessionSuite({ session, results, unchecked }: VerifyResult, verification: Verification): JunitSuite {
  const fails = verification.require_complete;
  const cases = new Map<string | undefined, JunitCase>();
  for (const result of results) cases.set(result.bead_id, checkedCase(result));
  for (const id of unchecked) cases.set(id, { name: id, duration_ms: 0, skipped: 'It has no check to run.' });
  for (const unfinished of verification.incomplete.filter((each) => each.session === session)) {
    if (fails || !cases.has(unfinished.bead_id))
      cases.set(unfinished.bead_id, unfinishedCase(unfinished, fails));
  }
  return { name: session, cases: [...cases.values()] };
}

function projectCase(check: CheckResult): JunitCase {
  const { id, command, passed, duration_ms } = check;
  const failure = passed
    ? undefined
    : { message: `${oneLine(command)} fails.`, details: checkLines([check]) };
  return { name: oneLine(`${id}: ${command}`), duration_ms, failure };
}

export function junitSuites(verification: Verification): JunitSuite[] {
  const { sessions, project } = verification;
  const ofProject = project.length > 0 ? [{ name: 'suite and guards', cases: project.map(projectCase) }] : [];
  return [...sessions.map((session) => sessionSuite(session, verification)), ...ofProject];
}
