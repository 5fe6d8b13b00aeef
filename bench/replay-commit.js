// Hands in one real commit as the work on a bead, and times the verdict.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brokenOldTests, checkFor, isTest } from './replay-tests.js';

const SESSION = 'replay';
const SOURCE_FILES = String.raw`\.([cm]?[jt]sx?|py|go|rs|java)$`;

function withTime(job) {
  const began = performance.now();
  const result = job();
  return [result, Math.round(performance.now() - began)];
}

/** Runs the CLI with --json. It throws if the exit is not one of those expected. */
function runCli(cli, clone, args, exits = [0]) {
  const options = { cwd: clone.dir, env: clone.env, encoding: 'utf8', maxBuffer: 2 ** 30 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args, '--json'], options);
  if (!exits.includes(status)) throw new Error(`intent ${args[0]} exited ${status}: ${stdout}${stderr}`);
  return JSON.parse(stdout).data;
}

function behaviorOf(project, commit, { subject, changes }) {
  const source = new RegExp(project.source_files ?? SOURCE_FILES);
  const paths = changes.map(({ path }) => path);
  const files = paths.filter((path) => source.test(path) && !isTest(project, path));
  const check = commit.check ?? checkFor(project, changes);
  return { key: 'commit', name: subject, kind: commit.kind, files, check };
}

/** Makes the bead, waives the gate if need be, and commits the plan as a user would. */
function planBead(cli, clone, project, behavior) {
  const spec = { goal: behavior.name, test_command: project.test_command, behaviors: [behavior] };
  const text = `package intent\n\nversion: 1\nspec: "${SESSION}": ${JSON.stringify(spec, null, 2)}\n`;
  rmSync(join(clone.dir, '.intent'), { recursive: true, force: true });
  mkdirSync(join(clone.dir, '.intent'), { recursive: true });
  writeFileSync(join(clone.dir, '.intent', `session-${SESSION}.cue`), text);

  const [bead] = runCli(cli, clone, ['beads', SESSION]).beads;
  if (bead.gated) runCli(cli, clone, ['bead', 'waive', bead.id, '--reason', 'It is made from a commit']);
  clone.git('add', '.intent');
  clone.git('commit', '--quiet', '--no-verify', '--no-gpg-sign', '-m', 'Plan the work');
  return bead;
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
  const changedTests = brokenOldTests(project, clone, sha, described.changes);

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
