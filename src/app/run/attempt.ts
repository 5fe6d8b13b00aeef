import type { AgentReply } from '../../adapters/agents/index.js';
import { between, reversed } from '../../adapters/git/tree.js';
import type { RuleFiles } from '../../adapters/store/rule-files.js';
import { faultOf } from '../../domain/agents/fault.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { sharesFileWithCode } from '../../domain/proof/file-roles.js';
import { refused, tampered } from '../../domain/run/refusal.js';
import type { AttemptOrder, AttemptReport, AttemptResult } from '../../domain/shapes/attempt.js';
import type { ChangedTests, FinishedBead } from '../../domain/shapes/terms.js';
import { judge, takeBaseline, type VerdictSubject } from '../proof/index.js';
import { auditorInRun } from './auditor.js';
import { withSnapshots } from './project-folder.js';
import { noticesOf, whyIncomplete } from './safeguard/notices.js';
import { brokeSetup } from './set-up.js';
import { takeTurns, type TurnPlace } from './turns.js';
import { patchOf, type Work } from './work.js';

const MOST_WARNINGS = 20;

/** Where an attempt is made. */
export interface AttemptFolder extends TurnPlace {
  /** Runs first. */
  prepare?(): Promise<void>;
  /**
   * The finished beads that the work must not break. Left out if the work is merged later, since they are
   * checked at the merge.
   */
  finished?(): FinishedBead[];
  /** Reads the files that the agent may not change. */
  rules(): RuleFiles;
}

export function subjectOfOrder(
  { session, bead, spec, terms }: AttemptOrder,
  { root, workspace }: VerdictSubject['checkout'],
): VerdictSubject {
  return { checkout: { root, workspace }, session, bead, spec, terms };
}

/** The failed report for work that broke a set-up command. */
export function breaksSetup({ message }: IntentError): AttemptReport {
  const words = message.replace(/\s*Nothing was recorded\.$/, '');
  return refused(words, words);
}

/**
 * Runs checks on an agent's work. If the `setup` command fails, the work is blamed, since the command worked
 * before the agent started.
 */
export async function judgeWork(work: () => Promise<AttemptReport>): Promise<AttemptReport> {
  try {
    return await work();
  } catch (error) {
    if (!brokeSetup(error)) throw error;
    return breaksSetup(error);
  }
}

function explained(verdict: AttemptReport, { trouble, timedOut }: AgentReply): AttemptReport {
  if (!trouble) return verdict;
  // The agent did not finish and no check verified its work, so the work is not accepted.
  if (verdict.result === 'success' && !verdict.verified) return refused(trouble);
  const error = timedOut && verdict.error ? { ...verdict.error, type: 'timeout' } : verdict.error;
  return { ...verdict, reason: trouble, error };
}

/** The files whose edits made the checks pass falsely. */
function tamperedFiles(outcome: AttemptReport | undefined): string[] {
  if (outcome?.evidence?.kind !== 'tampered') return [];
  return outcome.evidence.files.filter((path) => !sharesFileWithCode(path));
}

/**
 * One attempt at a bead: the baseline, the agents, and the verdict on what they changed. It writes nothing to
 * the logs.
 */
class AttemptRunner {
  readonly result: AttemptResult;
  private work?: Work;

  constructor(
    private readonly ctx: Context,
    private readonly order: AttemptOrder,
    private readonly place: AttemptFolder,
  ) {
    this.result = { agent: order.team.agent ?? 'agent', routes: [], questions: [] };
  }

  async run(): Promise<void> {
    const { ctx, order, place, result } = this;
    await place.prepare?.();
    const subject = subjectOfOrder(order, place.folder);
    const claiming = { by: 'run' as const, reports: order.track.reports };
    result.baseline = await this.guarded('baseline', () => takeBaseline(ctx, subject, claiming));
    const rules = place.rules();
    const { reply, effects } = await takeTurns(ctx, order, place, result);
    this.work = { before: effects.before, changes: effects.work };
    const brokenRules = this.restoreRules(rules);
    try {
      if (brokenRules.length > 0) result.findings = tampered(brokenRules);
      if (reply.status === 'rejected') throw reply.reason;
      if (brokenRules.length > 0 || result.questions.length > 0) return;
      const notices = order.base ? [] : noticesOf(effects);
      const verdict = explained(await this.judge(reply.value.changedTests, notices), reply.value);
      result.held = verdict.result === 'failed' ? whyIncomplete(effects) : undefined;
      result.findings = verdict;
    } finally {
      await this.keep(this.work);
    }
  }

  /**
   * Runs checks under the folder's `CheckGuard`, if it has one. If they rewrite a file that the agent
   * changed, as a formatter does, the rewritten version becomes part of the work.
   */
  private async guarded<T>(step: string, checks: () => Promise<T>): Promise<T> {
    const { order, place, work } = this;
    if (!place.guard) return checks();
    const about = { token: `${order.token}-${step}`, session: order.session, bead_id: order.bead.id };
    const { value, changes } = await place.guard.run(about, checks, work?.changes);
    const rewritten = new Map(changes.map(({ fullPath, after }) => [fullPath, after]));
    if (work)
      work.changes = work.changes.map((change) =>
        between(change, change.before, rewritten.get(change.fullPath) ?? change.after),
      );
    return value;
  }

  /** Undoes the edits to the spec and the config, keeping their text in the transcript. Gives their names. */
  private restoreRules(rules: RuleFiles): string[] {
    const edits = rules.changed();
    for (const { path, name, text } of edits) {
      this.place.transcript.section(`Undone edit to ${name}`, text);
      rules.restore(path);
    }
    return edits.map(({ name }) => name);
  }

  private async judge(changedTests: ChangedTests | undefined, notices: string[]): Promise<AttemptReport> {
    const { ctx, order, place, result } = this;
    const finished = place.finished?.() ?? [];
    const auditor = auditorInRun(ctx, order, result, place.transcript);
    const request = {
      ...subjectOfOrder(order, place.folder),
      finished,
      changedTests,
      auditor,
      recorded: true,
    };
    const verdict = await this.guarded('verdict', () => judgeWork(() => judge(ctx, request)));
    // Nobody watched the agent, so warn of every existing test that it edited. `intent status` shows these
    // warnings.
    const findings = verdict.result === 'success' ? (verdict.proof?.findings ?? []) : [];
    const warnings = [
      ...findings.filter(({ code }) => code === 'test_edited').map(({ message }) => message),
      ...result.routes.flatMap(({ decision }) =>
        'handoff_limit' in decision.metadata ? decision.reason : [],
      ),
      ...notices,
    ];
    return warnings.length > 0 ? { ...verdict, warnings: warnings.slice(0, MOST_WARNINGS) } : verdict;
  }

  /**
   * Undoes the edits that were refused as tampering, keeping their text in the transcript. The remaining
   * changes become the result's patch.
   */
  private async keep({ before, changes }: Work): Promise<void> {
    const { ctx, order, place, result } = this;
    const refusedPaths = tamperedFiles(result.findings);
    const undone = changes.filter(({ path }) => refusedPaths.includes(path));
    const rest = { before, changes: changes.filter((change) => !undone.includes(change)) };
    await withSnapshots(ctx, place.folder, async (snapshots) => {
      for (const { path, status, after } of undone) {
        const text = status === 'deleted' ? '(deleted)' : await snapshots.trees.read(after);
        place.transcript.section(`Undone edit to ${path}`, text.toString());
      }
      await snapshots.trees.write(undone.map(reversed));
      await place.noteWork?.(snapshots, rest);
      // The patch holds only the agent's changes, and not the files that a copy's set-up command wrote.
      result.patch = await patchOf(snapshots, { ...rest, before: order.base ?? before });
    });
  }
}

export async function performAttempt(
  ctx: Context,
  order: AttemptOrder,
  place: AttemptFolder,
): Promise<AttemptResult> {
  const attempt = new AttemptRunner(ctx, order, place);
  const { result } = attempt;
  const started = performance.now();
  try {
    await attempt.run();
  } catch (error) {
    if (!(error instanceof IntentError) || error.exit === EXIT.disk) throw error;
    result.findings = undefined;
    result.fault = faultOf(error);
  }
  result.duration_ms = Math.round(performance.now() - started);
  if (result.findings) result.findings.duration_ms = result.duration_ms;
  place.transcript.section('Result', `${JSON.stringify({ ...result, patch: undefined }, null, 2)}\n`);
  return result;
}
