// Looks into failures by experiment, in a copy of the project. An error here becomes a warning, and does not
// fail the regeneration.
import type { Context } from '../../../domain/context.js';
import type { FailureToRevise } from '../../../domain/regenerate/index.js';
import type { Investigation } from '../../../domain/regenerate/investigation.js';
import { MOST_MISSES } from '../../../domain/regenerate/worth-trying.js';
import { maskSecrets } from '../../../domain/secrets.js';
import type { Spec } from '../../../domain/shapes/spec.js';
import { oneLine, plural } from '../../../domain/text.js';
import { findChange } from '../../proof/change.js';
import { Experiments, Inconclusive } from '../../proof/experiments.js';
import { observing } from '../../proof/observer.js';
import { withPackageSuites } from '../../proof/package-suites.js';
import { requestFor } from '../../proof/request.js';
import { withTestCommands } from '../../proof/written-tests.js';
import type { Session } from '../../store/session.js';
import { FailedProject, type InvestigationTools } from './failed-project.js';
import { Investigator } from './investigator.js';

/** The fields that quote the project's files, and so need their secrets masked. */
const QUOTING = ['code', 'diff', 'name'];

export interface Investigations {
  /** By the key of the report. */
  found: Map<string, Investigation>;
  warnings: string[];
}

function masked(ctx: Context, found: Investigation): Investigation {
  const mask = (key: string, value: unknown) =>
    QUOTING.includes(key) && typeof value === 'string' ? maskSecrets(value, ctx.env) : value;
  return JSON.parse(JSON.stringify(found, mask)) as Investigation;
}

function whyStopped(error: unknown, budgetS: number): string {
  const isLate = error instanceof Inconclusive && error.remark.code === 'out_of_time';
  if (isLate)
    return `They did not fit in ${budgetS} s: raise regenerate_budget_s in .intent/config.yaml to give them more.`;
  return oneLine(error instanceof Error ? error.message : String(error), 300);
}

async function investigateOne(
  tools: InvestigationTools,
  session: Session,
  opened: FailureToRevise,
  into: Investigations,
) {
  const { ctx, experiments, observer } = tools;
  const { bead, report } = opened.failure;
  const budgetS = session.config.regenerate_budget_s;
  let investigator: Investigator | undefined;
  try {
    ctx.progress(`Looking into the failure of ${bead.id}, for up to ${budgetS} s`);
    experiments.renewBudget();
    const asked = requestFor(session, bead, opened.failure.around.spec);
    const runnable = await withTestCommands(asked, { own: { files: report.proof?.tests ?? [] } });
    const request = { ...(await withPackageSuites(runnable.subject)), recorded: false };
    const start = report.attempt ? undefined : await findChange(ctx, request, observer);
    const project = await FailedProject.open(tools, report.attempt, start?.base);
    const failure = { ...opened.failure, bead: request.bead };
    investigator = new Investigator(project, { ...opened, failure }, request.terms);
    await investigator.investigate();
  } catch (error) {
    if (ctx.signal?.aborted) throw error;
    into.warnings.push(`The experiments on ${bead.id} were cut short. ${whyStopped(error, budgetS)}`);
  }
  if (investigator) into.found.set(report.key, masked(ctx, investigator.found));
  return investigator;
}

export function investigate(
  ctx: Context,
  session: Session,
  spec: Spec,
  cases: readonly FailureToRevise[],
): Promise<Investigations> {
  const { workspace, config } = session;
  return observing(ctx, { root: workspace.root, workspace }, async (observer) => {
    const investigations: Investigations = { found: new Map(), warnings: [] };
    if ('obstacle' in observer)
      return { ...investigations, warnings: [`No experiment could be made: ${observer.obstacle}`] };
    const experiments = new Experiments(ctx, observer, spec, config.regenerate_budget_s);
    const tools = { ctx, observer, experiments, root: workspace.root };
    let misses = 0;
    for (const [index, opened] of cases.entries()) {
      if (misses === MOST_MISSES) {
        const rest = `${plural(cases.length - index, 'more failure')} got no experiments`;
        investigations.warnings.push(`${misses} failures in a row did not come again here, so ${rest}.`);
        break;
      }
      const investigator = await investigateOne(tools, session, opened, investigations);
      misses = investigator?.missed ? misses + 1 : 0;
    }
    return investigations;
  });
}
