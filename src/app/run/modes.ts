import { requireRepository } from '../../adapters/git/git.js';
import { type Journal, Transcript } from '../../adapters/store/run-files.js';
import { isCompleted } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { limitedMeasures, type Limits } from '../../domain/run/budget.js';
import type { Session } from '../store/session.js';
import type { CopySettings } from './copies.js';
import { InCopies } from './in-copy.js';
import { InPlace } from './in-place.js';
import type { Executor, Integrator } from './interfaces.js';
import { Merger } from './merge.js';
import type { ProjectFolder } from './project-folder.js';
import type { RunRequest } from './request.js';
import { UsersFolder } from './users-folder.js';

interface RunProject {
  session: Session;
  folder: ProjectFolder;
  journal: Journal;
  settings: CopySettings;
  limits: Limits;
}

/** Where a run's attempts are made, and where their work lands. */
export async function openRunMode(
  ctx: Context,
  { session, folder, journal, settings, limits }: RunProject,
  { parallel, queue, wait }: RunRequest,
): Promise<{ integrator: Integrator; executor: Executor }> {
  const { workspace } = session;
  // Forget the journal's notes on beads that a person has since completed. Any of that work in the files
  // belongs to the person, and must not be set aside.
  for (const [id] of journal.all()) if (isCompleted(session, id)) journal.forget(id);
  const users = await UsersFolder.open(ctx, folder, journal);
  if (parallel === undefined && queue === undefined) {
    const place = new InPlace(ctx, session, settings.spec, users);
    return { integrator: place, executor: place };
  }
  const repository = await requireRepository(workspace.root, ctx.env, queue ? '--queue' : '--parallel');
  // Set unfinished work aside, except work from a copy whose landing a kill interrupted. That landing will be
  // finished and not undone.
  await users.setAside((id) => Boolean(journal.of(id).open?.order.base));
  await users.settlePackages();
  const status = ['--no-optional-locks', 'status', '--porcelain', '--', '.', ':(exclude,glob)**/.intent/**'];
  if (await repository.git.text(status))
    ctx.progress('! Agents start from the last commit, so they do not see your uncommitted changes.');
  const inCopies = new InCopies(workspace, repository);
  const integrator = new Merger(ctx, users, inCopies, {
    ...settings,
    guards: session.config.guards,
    queued: queue !== undefined,
  });
  if (queue !== undefined) {
    const { openQueue } = await import('../queue/coordinator.js');
    const options = { url: queue, parallel, wait, hasBudget: limitedMeasures(limits).length > 0 };
    return { integrator, executor: await openQueue(ctx, session, repository, options) };
  }
  const executor: Executor = {
    capacity: () => parallel ?? 1,
    perform: (order) =>
      inCopies.attempt(ctx, order, {
        intentDir: workspace.dir,
        transcript: new Transcript(workspace, order.token),
      }),
  };
  return { integrator, executor };
}
