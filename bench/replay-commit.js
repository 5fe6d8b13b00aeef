// Hands in one real commit as the work on a bead, and times the verdict.
import { planBead, runCli, SESSION, withTime } from './replay-bead.js';
import { brokenOldTests, checkFor, isSource } from './replay-tests.js';

function behaviorOf(project, commit, { subject, changes }) {
  const paths = changes.map(({ path }) => path);
  const files = paths.filter((path) => isSource(project, path));
  const check = commit.check ?? checkFor(project, changes);
  return { key: 'commit', name: subject, description: commit.description, kind: commit.kind, files, check };
}

function reportArguments(bead, changedTests) {
  const success = ['bead-status', bead.id, '--status', 'success'];
  if (changedTests.length === 0) return success;
  const named = changedTests.flatMap((path) => ['--changed-test', path]);
  return [...success, ...named, '--reason', `The old tests expect the behaviour before: ${bead.title}`];
}

export function replayCommit(cli, project, clone, commit) {
  const { sha } = commit;
  const described = clone.describe(sha);
  const behavior = behaviorOf(project, commit, described);
  const changedTests = commit.undeclared ? [] : brokenOldTests(project, clone, sha, described.changes);

  clone.moveTo(`${sha}^`);
  const bead = planBead(cli, clone, project, behavior);
  const [, claimMs] = withTime(() => runCli(cli, clone, ['next', SESSION, '--claim']));
  const paths = described.changes.map(({ path }) => path);
  clone.take(sha, paths);
  clone.installDependencies();

  const commands = [...new Set([behavior.check, project.test_command])];
  const [passed, byHandMs] = withTime(() => commands.map(clone.passes));
  const report = reportArguments(bead, changedTests);
  const [{ feedback }, reportMs] = withTime(() => runCli(cli, clone, report, [0, 1]));

  return {
    subject: described.subject,
    check: behavior.check,
    level: feedback.proof?.level ?? 'none',
    verified: feedback.verified === true,
    findings: feedback.proof?.findings ?? [],
    changed_tests: changedTests,
    check_passed_by_hand: passed[0],
    suite_passed_by_hand: passed.at(-1),
    claim_ms: claimMs,
    by_hand_ms: byHandMs,
    report_ms: reportMs,
    ratio: reportMs / byHandMs,
  };
}
