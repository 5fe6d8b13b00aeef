import { locate, NO_SESSIONS } from '../../adapters/store/workspace.js';
import { chooseNext, type NextChoice, type NextState } from '../../domain/beads/order.js';
import { skippedIn } from '../../domain/beads/skipped.js';
import { type Bead, revisionsOf, statusOf, viewForAgent, waitingOn } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { oneLine } from '../../domain/text.js';
import { actorOf, appendFeedback, openSessions, type Session, specOf } from '../store/session.js';
import { afterClaim, draftClaim } from './claim.js';
import { withBeads } from './find.js';
import { briefOf } from './show.js';

export interface NextRequest {
  session?: string;
  claim?: boolean;
  actor?: string;
}

export interface NextResult {
  /** `no_sessions` where nothing has been planned, which may mean that this is the wrong folder. */
  state: NextState | 'no_sessions';
  bead: Bead | null;
  brief: string;
  /** The session that the state is about, unless all are done. */
  session?: string;
  warnings: string[];
}

async function nextIn(ctx: Context, opened: Session, request: NextRequest): Promise<NextResult> {
  let session = await withBeads(ctx, opened);
  const spec = await specOf(ctx, session);
  const actor = actorOf(ctx, request.actor);
  let choice: NextChoice = chooseNext(session, spec);
  let warnings: string[] = [];
  if (request.claim && choice.bead) {
    ({ session } = await appendFeedback(ctx, session, (current) => {
      choice = chooseNext(current, spec);
      return choice.bead ? [draftClaim(current, choice.bead, actor)] : [];
    }));
    if (choice.bead) ({ session, warnings } = await afterClaim(ctx, session, choice.bead, spec, actor));
    const { specDrift } = await import('./sync.js');
    warnings.push(...(await specDrift(ctx, session)));
  }
  const { state, bead } = choice;
  if (!bead) warnings.push(...forPeople(session), ...skippedIn(session));
  const view = bead ? viewForAgent(session, bead) : null;
  const brief = bead ? briefOf(session, bead, spec) : '';
  return {
    state,
    bead: view,
    brief,
    session: session.name,
    warnings: [...warnings, ...(view?.warnings ?? [])],
  };
}

/** A line for each manual bead that could be done now. */
function forPeople(session: Session): string[] {
  const ready = revisionsOf(session).filter(
    (bead) =>
      bead.kind === 'manual' &&
      statusOf(session, bead) === 'pending' &&
      waitingOn(session, bead).length === 0,
  );
  return ready
    .slice(0, 5)
    .map(
      ({ id, title }) =>
        `${id} is for a person: "${oneLine(title, 80)}". Once it is done, run \`intent bead approve ${id}\`.`,
    );
}

function noSessions(ctx: Context): NextResult {
  const warnings = [`There are no sessions in ${locate(ctx).root}. ${NO_SESSIONS}`];
  return { state: 'no_sessions', bead: null, brief: '', warnings };
}

/** The next ready bead that passes the gate, from one session or from any. */
export async function nextBead(ctx: Context, request: NextRequest = {}): Promise<NextResult> {
  const idle: NextResult[] = [];
  for (const session of await openSessions(ctx, request.session)) {
    const result = await nextIn(ctx, session, request);
    if (result.bead) return result;
    idle.push(result);
  }
  const stalled =
    idle.find(({ state }) => state === 'waiting') ?? idle.find(({ state }) => state === 'gated');
  const withSkipped = idle.find(({ warnings }) => warnings.length > 0);
  return stalled ?? withSkipped ?? idle[0] ?? noSessions(ctx);
}
