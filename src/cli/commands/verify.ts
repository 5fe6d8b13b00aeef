import { resolve } from 'node:path';
import { statsOf } from '../../adapters/files/read.js';
import { writeJunit } from '../../adapters/verify/junit-report.js';
import { type Verification, verifyProject, type VerifyResult } from '../../app/verify/index.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { oneLine, plural, shortList } from '../../domain/text.js';
import type { Handler, Outcome } from '../command.js';
import { checkLines, indent } from '../render.js';
import { junitSuites } from '../verify-junit.js';

const MOST_NAMED = 20;

/** Merges the sessions' results into the shape that the JSON has for a single session. */
function merged(sessions: readonly VerifyResult[]) {
  const ids = (field: 'reopened' | 'broken' | 'restored' | 'unchecked' | 'doubted') =>
    sessions.flatMap((result) => result[field]);
  return {
    session: sessions.length === 1 ? sessions[0]?.session : undefined,
    results: sessions.flatMap(({ session, results }) => results.map((result) => ({ session, ...result }))),
    reopened: ids('reopened'),
    broken: ids('broken'),
    restored: ids('restored'),
    unchecked: ids('unchecked'),
    doubted: ids('doubted'),
  };
}

function sessionLines({ results, restored }: VerifyResult, dryRun: boolean): string[] {
  const lines = results.map(({ bead_id, title, passed, checks }) => {
    const broken = checkLines(checks.filter((each) => !each.passed));
    const name = `${bead_id}  ${oneLine(title, 100)}`;
    return passed ? `✓ ${name}` : `✗ ${name}\n${indent(broken)}`;
  });
  const passing = results.filter(({ passed }) => passed).length;
  return [
    ...lines,
    ...(dryRun ? [] : restored.map((id) => `${id} passes again, and is completed.`)),
    `${passing} of ${plural(results.length, 'completed bead')} still pass.`,
  ];
}

function verifyText({ sessions, project, incomplete, dry_run, require_complete }: Verification): string {
  const blocks = sessions.map((result) => [
    ...(sessions.length > 1 ? [`# ${result.session}`] : []),
    ...sessionLines(result, dry_run),
  ]);
  if (project.length > 0) blocks.push(['# The suite and the guards', checkLines(project)]);
  if (require_complete && incomplete.length > 0)
    blocks.push([
      '# Not complete',
      ...incomplete.map(({ bead_id, title, why }) => `✗ ${bead_id ?? title} ${why}`),
    ]);
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}

const namesOf = ({ incomplete }: Verification) =>
  shortList(
    incomplete.map(({ bead_id, session }) => bead_id ?? `the spec of ${session}`),
    MOST_NAMED,
  );

function failureOf(verification: Verification): Outcome['failure'] {
  const { passed, sessions, project, dry_run } = verification;
  if (passed) return undefined;
  const { reopened, broken } = merged(sessions);
  const commands = project.filter((check) => !check.passed).map(({ command }) => `\`${oneLine(command)}\``);
  const groups = {
    [dry_run ? 'No longer passing' : 'Reopened as failed']: reopened,
    'Still broken': broken,
    'Failing in the project': commands,
  };
  const sentences = Object.entries(groups)
    .filter(([, names]) => names.length > 0)
    .map(([label, names]) => `${label}: ${shortList(names, MOST_NAMED)}.`);
  if (sentences.length === 0) {
    const fix = 'Finish the open beads, and approve or reject the doubted ones. `intent review` shows them.';
    return {
      code: 'incomplete',
      message: `Open or doubted: ${namesOf(verification)}.`,
      fix,
      exit: EXIT.failed,
    };
  }
  const failing = sessions.find(({ results }) => results.some((result) => !result.passed));
  const isUnrecorded = dry_run && reopened.length > 0;
  const command =
    failing && (isUnrecorded ? `verify ${failing.session}` : `beads-regenerate ${failing.session}`);
  const fix = command
    ? `Correct the code, or run \`intent ${command}\` to hand it back to an agent.`
    : 'Correct the code.';
  return { code: 'check_failed', message: sentences.join(' '), fix, exit: EXIT.failed };
}

function warningsOf(verification: Verification): string[] {
  const { unchecked, doubted } = merged(verification.sessions);
  const isTolerated = !verification.require_complete && verification.incomplete.length > 0;
  return [
    ...(unchecked.length > 0 ? [`No check could verify ${oneLine(unchecked.join(', '))}.`] : []),
    ...doubted.map((id) => `${id} stays doubted: its checks are older than one of its criteria.`),
    ...(isTolerated ? [`Open or doubted: ${namesOf(verification)}. --require-complete fails on that.`] : []),
    ...verification.warnings,
  ];
}

/**
 * The path of the JUnit file. A bad path is refused here, before the checks run, since they may take a long
 * time.
 */
function junitPath(cwd: string, name: string | undefined): string | undefined {
  if (name === undefined) return undefined;
  const path = resolve(cwd, name);
  if (!statsOf(path)?.isDirectory()) return path;
  throw new IntentError('bad_junit_path', `${path} is a folder.`, 'Give --junit a file, such as intent.xml.');
}

export const verify: Handler = async (args, terminal) => {
  const junit = junitPath(terminal.cwd, args.text('junit'));
  const verification = await verifyProject(terminal, {
    session: args.text('session'),
    all: args.flag('all'),
    dry_run: args.flag('dry-run'),
    require_complete: args.flag('require-complete'),
  });
  if (junit !== undefined) writeJunit(junit, junitSuites(verification));
  const { sessions, warnings, ...rest } = verification;
  return {
    data: { ...merged(sessions), sessions: sessions.map(({ session }) => session), ...rest },
    text: () => verifyText(verification),
    warnings: warningsOf(verification),
    failure: failureOf(verification),
  };
};
