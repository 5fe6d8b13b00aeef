import { launcherIn } from '../../adapters/agents/launcher.js';
import { writeClaimNote } from '../../adapters/store/claim-notes.js';
import { statusOf } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { afterStop } from '../../domain/hooks/blocks.js';
import type { HookEvent } from '../../domain/hooks/dialects.js';
import { oneLine } from '../../domain/text.js';
import { actorOf } from '../store/session.js';
import { type OwnClaim, ownClaims } from './claimant.js';
import { contextOfHook, sessionsOfHook } from './sessions.js';

const MOST_NAMED = 5;

/**
 * True if the claim's holder still has to report. No report is due while the holder waits for a decision.
 * That can be a decision on the bead, or one that names no bead and that the holder requested after claiming.
 */
function owesReport(ctx: Context, { session, bead, claim }: OwnClaim): boolean {
  const askers = [claim.actor, actorOf(ctx)];
  const hasAsked = Object.values(session.decisions.byId).some(
    ({ status, bead_id, actor, at }) =>
      status === 'open' && !bead_id && askers.includes(actor) && at >= claim.at,
  );
  return statusOf(session, bead) === 'in_progress' && !hasAsked;
}

function demand(ctx: Context, { session, bead, claim }: OwnClaim, others: readonly OwnClaim[]): string {
  const name = claim.actor === actorOf(ctx) ? '' : ` --as ${JSON.stringify(claim.actor)}`;
  const which = `${bead.id} --session ${session.name}${name}`;
  const intent = launcherIn(session.workspace.root).join(' ');
  const lines = [
    `You hold ${bead.id} (${oneLine(bead.title, 100)}) and have not reported on it. Before you stop, do one of these, in the shell or with the intent MCP tools:`,
    `- If the work is done: \`${intent} bead-status ${which} --status success\``,
    `- If you cannot finish it: \`${intent} bead-status ${which} --status failed --reason "WHY"\``,
    `- If only a person can answer something: \`${intent} decision request --bead ${which} --prompt "QUESTION"\``,
    `- If you were told to leave it: \`${intent} bead release ${which}\``,
  ];
  const more = others.slice(0, MOST_NAMED).map((other) => other.bead.id);
  if (more.length > 0) lines.push(`The same goes for ${more.join(', ')}.`);
  return lines.join('\n');
}

/**
 * Returns the message that keeps the conversation from stopping, or undefined if it may stop. Stops are
 * blocked only a limited number of times, and each block is counted on disk before the message is returned.
 */
export async function reasonToGoOn(caller: Context, event: HookEvent): Promise<string | undefined> {
  if (event.aborted) return undefined;
  const ctx = contextOfHook(caller, event);
  const sessions = await sessionsOfHook(ctx);
  const claims = sessions.flatMap((session) => ownClaims(ctx, session, event.conversation));
  // If the agent program gives no conversation id, all its conversations share one count.
  const key = `conversation ${event.conversation ?? ''}`;
  const blocking: OwnClaim[] = [];
  for (const own of claims.filter((each) => owesReport(ctx, each))) {
    const { session, bead, note } = own;
    const blocks = afterStop(note.blocks[key], event.at);
    if (!blocks) continue;
    writeClaimNote(session, bead.id, { ...note, blocks: { ...note.blocks, [key]: blocks } });
    blocking.push(own);
  }
  const [first, ...others] = blocking;
  return first && demand(ctx, first, others);
}
