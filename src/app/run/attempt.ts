import type { AgentReply } from '../../adapters/agents/index.js';
import type { FileChange, Tree } from '../../adapters/git/tree.js';
import type { RuleFiles } from '../../adapters/store/rule-files.js';
import type { Workspace } from '../../adapters/store/workspace.js';
import { faultOf } from '../../domain/agent-fault.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { isIntentFile, sharesFileWithCode } from '../../domain/proof/file-roles.js';
import { refused, tampered } from '../../domain/run/refusal.js';
import type { AttemptOrder, AttemptResult, Outcome } from '../../domain/shapes/attempt.js';
import type { ChangedTests, FinishedBead } from '../../domain/shapes/terms.js';
import { judge, type Subject, takeBaseline } from '../verdict/index.js';
import { type Desk, relay } from './relay.js';

export interface Workbench extends Omit<Desk, 'carried'> {
  tree: Tree;
  workspace: Workspace;
  /** Runs first. */
  prepare?(): Promise<void>;
  /** Runs once the tree's snapshot is taken. Says whether the files now hold an earlier attempt's work. */
  begin(before: string): Promise<boolean>;
  /** The files that already hold the work of earlier attempts at this bead. */
  unfinished?: readonly string[] | undefined;
  /** The beads that the work must not break. Where it is merged later, they are checked then. */
  finished?(): FinishedBead[];
  /** Set where the agent shares its folder with the real `.intent/`. */
  rules?: RuleFiles;
}

export interface Attempt {
  result: AttemptResult;
  /** What the agents changed, less what was refused. Missing if none started. */
  changes?: FileChange[];
}

export function subjectOfOrder(
  { session, bead, spec, terms }: AttemptOrder,
  checkout: Subject['checkout'],
): Subject {
  return { checkout, session, bead, spec, terms };
}

export const brokeSetup = (error: unknown): error is IntentError =>
  error instanceof IntentError && error.code === 'setup_failed';

/** Runs checks on an agent's work. A `setup` that fails now, having worked before, is that work's failure. */
export async function judgeWork(work: () => Promise<Outcome>): Promise<Outcome> {
  try {
    return await work();
  } catch (error) {
    if (!brokeSetup(error)) throw error;
    const message = error.message.replace(/\s*Nothing was recorded\.$/, '');
    return refused(message, message);
  }
}

async function verdictOn(
  ctx: Context,
  order: AttemptOrder,
  bench: Workbench,
  result: AttemptResult,
  changedTests?: ChangedTests,
) {
  const finished = bench.finished?.() ?? [];
  const verdict = await judgeWork(() =>
    judge(ctx, { ...subjectOfOrder(order, bench), finished, changedTests, recorded: true }),
  );
  // Nobody watched the agent, so `intent status` tells of every old test that it touched.
  const edits =
    verdict.result === 'success' ? verdict.proof?.findings.filter(({ code }) => code === 'test_edited') : [];
  const warnings = [
    ...(edits ?? []).map(({ message }) => message),
    ...result.routes.flatMap(({ decision }) => ('handoff_limit' in decision.metadata ? decision.reason : [])),
  ];
  return warnings.length > 0 ? { ...verdict, warnings: warnings.slice(0, 20) } : verdict;
}

function explained(verdict: Outcome, { trouble, timedOut }: AgentReply): Outcome {
  if (!trouble) return verdict;
  // Nothing speaks for unverified work that the agent never finished.
  if (verdict.result === 'success' && !verdict.verified) return refused(trouble);
  const error = timedOut && verdict.error ? { ...verdict.error, type: 'timeout' } : verdict.error;
  return { ...verdict, reason: trouble, error };
}

/** Undoes the refused edits, keeping their text in the transcript. */
async function undo({ tree, rules, transcript }: Workbench, edits: FileChange[]): Promise<void> {
  for (const { path, name, text } of rules?.changed() ?? []) {
    transcript.section(`Undone edit to ${name}`, text);
    rules?.restore(path);
  }
  for (const { path, status, after } of edits)
    transcript.section(`Undone edit to ${path}`, status === 'deleted' ? '(deleted)' : await tree.read(after));
  if (edits.length > 0) await tree.put(edits, 'before');
}

/** The files whose edits made the checks pass falsely. */
function tamperedFiles(outcome: Outcome | undefined): string[] {
  if (outcome?.evidence?.kind !== 'tampered') return [];
  return outcome.evidence.files.filter((path) => !sharesFileWithCode(path));
}

async function baselineOf(ctx: Context, order: AttemptOrder, bench: Workbench) {
  try {
    return await takeBaseline(ctx, subjectOfOrder(order, bench), {
      by: 'run',
      reports: order.track.reports,
      carried: bench.unfinished,
    });
  } catch (error) {
    // In the user's tree, the attempt before may be what broke the setup.
    if (brokeSetup(error) && order.track.reports > 0) return undefined;
    throw error;
  }
}

async function work(ctx: Context, order: AttemptOrder, bench: Workbench, attempt: Attempt): Promise<void> {
  const { result } = attempt;
  const { tree } = bench;
  await bench.prepare?.();
  result.baseline = await baselineOf(ctx, order, bench);
  const before = await tree.snapshot();
  const desk = { ...bench, carried: await bench.begin(before) };
  const [reply] = await Promise.allSettled([relay(ctx, order, desk, result)]);
  const changes = await tree.changes(before, await tree.snapshot());
  const rules = [
    ...(bench.rules?.changed().map(({ name }) => name) ?? []),
    ...changes.map(({ path }) => path).filter(isIntentFile),
  ];
  try {
    if (rules.length > 0) result.findings = tampered(rules);
    else if (reply.status === 'fulfilled' && result.questions.length === 0)
      result.findings = explained(
        await verdictOn(ctx, order, bench, result, reply.value.changedTests),
        reply.value,
      );
  } finally {
    const undone = new Set([...rules, ...tamperedFiles(result.findings)]);
    await undo(
      bench,
      changes.filter(({ path }) => undone.has(path)),
    );
    attempt.changes = changes.filter(({ path }) => !undone.has(path));
  }
  if (reply.status === 'rejected') throw reply.reason;
}

/** One attempt at a bead: the baseline, the agents, and the verdict on what they changed. It records nothing. */
export async function performAttempt(ctx: Context, order: AttemptOrder, bench: Workbench): Promise<Attempt> {
  const attempt: Attempt = { result: { agent: order.team.agent ?? 'agent', routes: [], questions: [] } };
  const { result } = attempt;
  const started = performance.now();
  try {
    await work(ctx, order, bench, attempt);
  } catch (error) {
    if (!(error instanceof IntentError) || error.exit === EXIT.disk) throw error;
    result.findings = undefined;
    result.fault = faultOf(error);
  }
  if (result.findings) result.findings.duration_ms = Math.round(performance.now() - started);
  bench.transcript.section('Result', `${JSON.stringify(result, null, 2)}\n`);
  return attempt;
}
