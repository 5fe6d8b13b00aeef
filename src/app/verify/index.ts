// `intent verify`: the finished beads of one session or of all, and on request the project as a whole.
import { runChecks } from '../../adapters/checks/index.js';
import type { CheckRun } from '../../adapters/checks/result.js';
import { SharedRuns } from '../../adapters/checks/shared-runs.js';
import { locate, NO_SESSIONS } from '../../adapters/store/workspace.js';
import { skippedIn } from '../../domain/beads/skipped.js';
import { type Unfinished, unfinishedIn } from '../../domain/beads/unfinished.js';
import { checkDigest } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { projectChecks } from '../../domain/proof/terms.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Check, CheckResult } from '../../domain/shapes/check.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { suitesOf } from '../proof/package-suites.js';
import { actorOf, openSession, openSessions, reload, type Session, specOf } from '../store/session.js';
import { beadsToVerify, verifyBeads, type VerifyResult } from './beads.js';

export type { VerifyResult };

export interface VerifyRequest {
  /** Left out, every session is verified. */
  session?: string;
  /**
   * Requires the suite and the guards to pass, whether or not they did before. `dry_run` and
   * `require_complete` each imply it.
   */
  all?: boolean;
  /** Writes nothing, and does not rerun a failed check to see whether it is flaky. */
  dry_run?: boolean;
  require_complete?: boolean;
}

export interface Verification {
  passed: boolean;
  dry_run: boolean;
  require_complete: boolean;
  sessions: VerifyResult[];
  /** The suites and the guards, where they have to pass. */
  project: CheckResult[];
  /** The open and the doubted beads. */
  incomplete: Unfinished[];
  warnings: string[];
}

interface VerifyTarget {
  session: Session;
  spec: Spec;
  beads: Revision[];
  /** The suites and the guards. */
  checks: Check[];
}

async function targetOf(ctx: Context, session: Session): Promise<VerifyTarget> {
  const spec = await specOf(ctx, session);
  const beads = beadsToVerify(session, spec);
  const own = beads.flatMap(({ checks }) => checks);
  const suites = await suitesOf(session.workspace.root, spec, own);
  return { session, spec, beads, checks: projectChecks(spec, session.config.guards, suites) };
}

/**
 * Runs the suites and the guards of every session. Sessions mostly share a suite, so each distinct check is
 * run and listed once.
 */
async function runProject(
  ctx: Context,
  targets: readonly VerifyTarget[],
  shared: SharedRuns,
): Promise<CheckRun[]> {
  const runs = new Map<string, CheckRun>();
  for (const { session, spec, checks } of targets) {
    const fresh = checks.filter((check) => !runs.has(checkDigest(check)));
    const where = { root: session.workspace.root, spec, shared, pastTimeout: true };
    for (const run of await runChecks(ctx, fresh, where)) runs.set(checkDigest(run.check), run);
  }
  return [...runs.values()];
}

/**
 * True for a suite that exited 0 without running a test. That would fail a bead's check, but here it is only
 * a warning, since a project may have no tests yet.
 */
const hasNoTests = ({ result, reading }: CheckRun) =>
  result.exit_code === 0 && reading?.evidence.kind === 'broken_check';

async function verifyTargets(
  ctx: Context,
  sessions: Session[],
  request: VerifyRequest,
): Promise<Verification> {
  const { all = false, dry_run = false, require_complete = false } = request;
  const targets = await Promise.all(sessions.map((session) => targetOf(ctx, session)));
  const shared = new SharedRuns();
  for (const { beads, checks } of targets) shared.plan([...beads.flatMap((bead) => bead.checks), ...checks]);

  const results: VerifyResult[] = [];
  for (const { session, spec, beads } of targets) {
    const where = { root: session.workspace.root, spec, actor: actorOf(ctx), shared, dryRun: dry_run };
    results.push(await verifyBeads(ctx, session, beads, where));
  }
  const runs = all || dry_run || require_complete ? await runProject(ctx, targets, shared) : [];
  const project = runs.filter((run) => !hasNoTests(run)).map(({ result }) => result);
  const incomplete = targets.flatMap(({ session, spec }, at) => {
    const checked = results[at]?.results ?? [];
    const outcomes = new Map(checked.map(({ bead_id, passed }) => [bead_id, passed]));
    return unfinishedIn(reload(ctx, session), spec, outcomes);
  });
  const checks = [...results.flatMap((result) => result.results), ...project];
  return {
    passed: checks.every(({ passed }) => passed) && !(require_complete && incomplete.length > 0),
    dry_run,
    require_complete,
    sessions: results,
    project,
    incomplete,
    warnings: [
      ...runs.filter(hasNoTests).map(({ result }) => `\`${result.command}\` ran no tests.`),
      ...sessions.flatMap(skippedIn),
    ],
  };
}

export async function verifyProject(caller: Context, request: VerifyRequest = {}): Promise<Verification> {
  const { cwd, env, now, progress, signal } = caller;
  const ctx = { cwd, env, now, progress, signal, readOnly: request.dry_run };
  const sessions = await openSessions(ctx, request.session);
  if (sessions.length > 0) return verifyTargets(ctx, sessions, request);
  // Treat having no session as an error. With no beads and no checks, verification would always pass.
  const message = `There is no session to verify in ${locate(ctx).root}.`;
  throw new IntentError('no_sessions', message, `If this is a clone, commit .intent/ first. ${NO_SESSIONS}`);
}

/** Runs the checks of one session's finished beads again, and records what has changed. */
export async function verifySession(ctx: Context, name: string): Promise<VerifyResult> {
  const { sessions } = await verifyTargets(ctx, [await openSession(ctx, name)], {});
  return sessions[0] as VerifyResult;
}
