// Finds out when a check fails because a copy lacks something, which is never the bead's fault.
import { runChecks } from '../../adapters/checks/index.js';
import type { CheckRun } from '../../adapters/checks/result.js';
import { withoutInstalls } from '../../adapters/copy/environment.js';
import type { LocalFiles } from '../../adapters/copy/local-files.js';
import { faultOf } from '../../domain/agents/fault.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { gotWorse, newFailures } from '../../domain/proof/check-summaries.js';
import { listOf } from '../../domain/proof/remarks.js';
import { projectChecks } from '../../domain/proof/terms.js';
import type { AttemptOrder, AttemptReport, AttemptResult, Fault } from '../../domain/shapes/attempt.js';
import { oneLine } from '../../domain/text.js';
import { measureProject } from '../proof/index.js';
import { withTestCommands } from '../proof/written-tests.js';
import type { CopySettings, ProjectCopy } from './copies.js';
import type { InCopies } from './in-copy.js';
import { brokeSetup } from './set-up.js';

const MOST_SUSPECTS = 10;
const ADD_TO_COPY =
  'Name the ignored files that it needs under `run.copy` in .intent/config.yaml, and commit the others.';

const copyDiffers = (message: string, fix: string) =>
  new IntentError('copy_differs', message, `${fix} Then run the same command.`, EXIT.unavailable);

const lackingIn = ({ lacking }: LocalFiles) => [...lacking.ignored, ...lacking.untracked];

/**
 * Adds the user's files that the copy lacks until a check passes, and returns the ones that were needed.
 * Undefined if it never passes.
 */
async function whatItNeeds(
  copy: ProjectCopy,
  isContent: () => Promise<boolean>,
): Promise<string[] | undefined> {
  const suspects = lackingIn(copy.local);
  for (const path of suspects.slice(0, MOST_SUSPECTS)) {
    copy.add([path]);
    if (await isContent()) return [path];
  }
  const rest = suspects.slice(MOST_SUSPECTS);
  copy.add(rest);
  return rest.length > 0 && (await isContent()) ? rest : undefined;
}

function describeFailure(own: CheckRun, inCopy: CheckRun): string {
  const [test] = newFailures(own, inCopy.tests);
  return oneLine(
    test ? `"${test.name}" fails: ${test.message}` : (inCopy.reading?.evidence.message ?? 'it fails'),
  );
}

/** Throws if the suite or a guard fails in an untouched copy where it does not in the user's folder. */
export async function assertFaithfulCopy(
  ctx: Context,
  { copies, setUp }: InCopies,
  commit: string,
  settings: CopySettings & { guards: readonly string[] },
): Promise<void> {
  const { spec } = settings;
  const checks = projectChecks(spec, settings.guards);
  if (checks.length === 0) return;
  await copies.use(ctx, commit, settings, async (copy) => {
    await setUp.run(copy, settings);
    const runs = await measureProject(copy.ctx, copy, spec, checks);
    for (const run of runs.filter(({ passed, result }) => !passed && !result.timed_out)) {
      const place = { root: copies.workspace.root, spec: { ...spec, setup: withoutInstalls(spec.setup) } };
      const [own = run] = await runChecks(ctx, [run.check], place);
      const goesAsWell = async () => {
        const [again = run] = await runChecks(copy.ctx, [run.check], { root: copy.root, spec });
        return !gotWorse(own, again);
      };
      // Try a second time, so that a flaky test is not mistaken for a faulty copy.
      if (!gotWorse(own, run) || (await goesAsWell())) continue;
      const needed = await whatItNeeds(copy, goesAsWell);
      const seen = `\`${run.result.command}\` fails in an untouched copy of the last commit, and not in your folder (${describeFailure(own, run)}).`;
      if (needed) throw copyDiffers(`${seen} It needs ${listOf(needed)}, which the copy lacks.`, ADD_TO_COPY);
      const fix =
        'Commit the changes that it needs, set `run.setup` to what prepares a fresh checkout, or leave out --parallel.';
      throw copyDiffers(seen, fix);
    }
  });
}

/** The error for work that passes only with what its agent built or installed, which no commit holds. */
export function unpreparedCopy(
  { bead }: AttemptOrder,
  command: string,
  { error }: AttemptReport,
): IntentError {
  const message = `The work on ${bead.id} passes \`${command}\` in the agent's copy, and not in a fresh one (${oneLine(error?.message ?? '')}).`;
  return copyDiffers(
    message,
    'Set `run.setup` in .intent/config.yaml to the command that installs and builds the project.',
  );
}

export interface FailedAttempt {
  order: AttemptOrder;
  result: AttemptResult;
  /** What a copy on this machine has and lacks. */
  local: LocalFiles;
  /** True when the attempt was made in a worker's clone. */
  queued: boolean;
  /** Runs `look` in a new copy that holds the attempt's work. */
  inCopy<T>(look: (copy: ProjectCopy) => Promise<T>): Promise<T>;
}

/**
 * Finds out whether a bead's own check failed only because its copy lacked something. Returns a fault if the
 * check passes once the copy has all the user's files.
 */
export async function faultOfCopy({
  order,
  result,
  local,
  queued,
  inCopy,
}: FailedAttempt): Promise<Fault | undefined> {
  const { bead, spec } = order;
  const failed = result.findings?.checks?.filter(({ passed, role }) => !passed && role !== 'guard') ?? [];
  const isWorthTrying = failed.length > 0 && result.patch && !failed.some(({ timed_out }) => timed_out);
  if (!isWorthTrying || (!queued && lackingIn(local).length === 0)) return undefined;
  const passIn = async (copy: ProjectCopy) => {
    const own = { files: result.findings?.proof?.tests ?? [] };
    const { subject } = await withTestCommands({ ...order, checkout: copy }, { own });
    const checks = [...subject.bead.checks, ...subject.terms.inherited].filter(({ id }) =>
      failed.some((each) => each.id === id),
    );
    const runs = await runChecks(copy.ctx, checks, { root: copy.root, spec });
    return runs.length > 0 && runs.every(({ passed }) => passed);
  };
  const passWithAll = (copy: ProjectCopy) => {
    copy.add(lackingIn(copy.local));
    return passIn(copy);
  };
  const explain = async (copy: ProjectCopy) => {
    if (await passIn(copy)) {
      const own = local.taken.length > 0 ? `, such as ${listOf(local.taken)}` : '';
      const fix = `Give each worker's clone its packages, its submodules and its own ignored files${own}. None travels over the queue.`;
      return queued
        ? copyDiffers(`The work on ${bead.id} fails its check on a worker, and passes it here.`, fix)
        : undefined;
    }
    const needed = await whatItNeeds(copy, () => passIn(copy));
    return (
      needed &&
      copyDiffers(
        `The work on ${bead.id} passes its check only with ${listOf(needed)}, which the agent's copy lacked.`,
        ADD_TO_COPY,
      )
    );
  };
  try {
    const error = (await inCopy(passWithAll)) ? await inCopy(explain) : undefined;
    return error && faultOf(error);
  } catch (error) {
    // If the set-up command fails, the copy cannot be tested, so the attempt's failure stands.
    if (brokeSetup(error)) return undefined;
    throw error;
  }
}
