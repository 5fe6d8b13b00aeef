// Searches for an attempt that fixes a bug, and breaks an older test with one small mutation.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTime } from '../replay-bead.js';
import { harmlessBeside, possibleEdits } from './edits.js';
import { failingTitles } from './failing-titles.js';

const TRIES = 40;
const BASE_SECONDS = 120;
const HANG_OR_SYNTAX = /timed out|Timeout of \d+|Exceeded timeout|testTimeoutFailure|^\W*SyntaxError/m;

/** Rewrites every file, so that the edits of an earlier try are gone. */
function write(clone, texts, edits) {
  for (const [file, text] of texts) {
    const lines = text.split('\n');
    for (const edit of edits) if (edit.file === file) lines[edit.line - 1] = edit.text;
    writeFileSync(join(clone.dir, file), lines.join('\n'));
  }
}

/** What fails before any work, and how long the command may take before it counts as a hang. */
function baselineOf(project, clone, command) {
  const [{ passed, log }, ms] = withTime(() => clone.run(command, BASE_SECONDS));
  const failing = failingTitles(project.runner, log);
  // A failure with no failing test means that the tests did not load, so none is known to have passed.
  const ran = passed || failing.length > 0;
  return { command, ran, failing, seconds: Math.ceil((3 * ms) / 1000) + 3 };
}

/** The first command in which an older test now fails, provided that nothing hangs. */
function breakageIn(project, clone, baselines) {
  for (const { command, ran, failing, seconds } of baselines) {
    const { killed, log } = clone.run(command, seconds);
    if (killed || HANG_OR_SYNTAX.test(log)) return undefined;
    const broken = failingTitles(project.runner, log).filter((title) => !failing.includes(title));
    if (ran && broken.length > 0) return { command, broken: broken.length, title: broken[0], log };
  }
  return undefined;
}

/** Whether the check passes, and the suite fails in nothing new. The mutation is then the only cause. */
function isSound(project, clone, [check, ...suites]) {
  if (!clone.run(check.command, check.seconds).passed) return false;
  return breakageIn(project, clone, suites) === undefined;
}

/** Each harmless edit adds one line, and so moves the lines below it. */
function finalLine(mutation, harmless) {
  const above = harmless.filter(({ file, line }) => file === mutation.file && line < mutation.line);
  return mutation.line + above.length;
}

/** The clone must be at the bug's base. The patch applies there. */
export function findAttempt(project, clone, bug) {
  const commands = new Set([bug.check, project.test_command ?? bug.check]);
  const baselines = [...commands].map((command) => baselineOf(project, clone, command));
  clone.take(bug.sha, bug.sources);
  clone.git('add', '--all');
  const { texts, mutations, harmless } = possibleEdits(project, clone, bug);

  for (const mutation of mutations.slice(0, TRIES)) {
    const beside = harmlessBeside(mutation, harmless);
    if (beside.length === 0) continue;
    write(clone, texts, [mutation, ...beside]);
    const breakage = breakageIn(project, clone, baselines);
    if (!breakage) continue;
    const patch = clone.git('diff', 'HEAD');

    write(clone, texts, beside);
    if (!isSound(project, clone, baselines)) continue;

    const line = finalLine(mutation, beside);
    return { patch, notes: { ...mutation, line, harmless: beside.length, ...breakage } };
  }
  return undefined;
}
