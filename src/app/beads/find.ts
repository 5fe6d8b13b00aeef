// Straight after an interview, a session has a spec and no beads. A command that changes something generates
// and stores them first. A command that only reads gets the same beads in memory, and writes nothing.
import { type BeadLog, beadLog } from '../../adapters/store/logs.js';
import {
  listSessions,
  locate,
  NO_SESSIONS,
  requireSession,
  type Workspace,
} from '../../adapters/store/workspace.js';
import { revisionsOf } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError, unknownName } from '../../domain/errors.js';
import type { Revision } from '../../domain/shapes/bead.js';
import { beadIn, type BeadRef, openIn, type Session, unsavedCopy } from '../store/session.js';

export interface FoundBead {
  session: Session;
  bead: Revision;
}

/** The session, with its beads generated and stored if it has none yet. */
export async function withBeads(ctx: Context, session: Session): Promise<Session> {
  if (revisionsOf(session).length > 0) return session;
  const { generateBeads } = await import('./sync.js');
  return generateBeads(ctx, session);
}

/** The session, with its beads generated in memory if it has none yet. Nothing may be appended to it. */
export async function withUnsavedBeads(ctx: Context, session: Session): Promise<Session> {
  return revisionsOf(session).length > 0 ? session : withBeads(ctx, unsavedCopy(session));
}

/** A session that may hold the bead that is sought. */
interface Candidate {
  name: string;
  log: BeadLog;
  heads: Session['heads'];
  /**
   * The session with its beads generated in memory. Set only if it has no stored beads and the search had to
   * generate them.
   */
  unsaved?: Session;
}

/** The one session that holds a bead, or will hold it once its beads are generated. */
async function holderOf(ctx: Context, workspace: Workspace, ref: BeadRef): Promise<Candidate> {
  const names =
    ref.session === undefined ? listSessions(workspace) : [requireSession(workspace, ref.session)];
  const id = ref.id.trim().toUpperCase();
  const candidates = names.map((name): Candidate => {
    const log = beadLog(workspace, name);
    return { name, log, heads: log.read() };
  });
  if (!candidates.some(({ heads }) => heads[id])) {
    for (const candidate of candidates.filter(({ heads }) => Object.keys(heads).length === 0)) {
      candidate.unsaved = await withUnsavedBeads(ctx, await openIn(ctx, workspace, candidate.name));
      candidate.heads = candidate.unsaved.heads;
    }
  }

  const holders = candidates.filter(({ heads }) => heads[id]);
  const [holder] = holders;
  if (!holder) {
    const known = candidates.flatMap(({ heads }) => Object.keys(heads));
    const listing = `\`intent beads ${names.length === 1 ? names[0] : 'SESSION'}\` lists them.`;
    throw unknownName('bead', ref.id, known, names.length === 0 ? NO_SESSIONS : listing);
  }
  if (holders.length > 1) {
    const sessions = holders.map(({ name }) => name).join(' and ');
    const message = `The sessions ${sessions} each hold ${id}.`;
    throw new IntentError('ambiguous_bead', message, 'Choose one with --session.');
  }
  return holder;
}

/** Finds a bead for a command that may change it. */
export async function findBead(ctx: Context, ref: BeadRef): Promise<FoundBead> {
  const workspace = locate(ctx);
  const { name, log } = await holderOf(ctx, workspace, ref);
  const session = await withBeads(ctx, await openIn(ctx, workspace, name, log));
  return { session, bead: beadIn(session, ref.id) };
}

/** Finds a bead for a command that only reads. */
export async function readBead(ctx: Context, ref: BeadRef): Promise<FoundBead> {
  const workspace = locate(ctx);
  const { name, log, unsaved } = await holderOf(ctx, workspace, ref);
  const session = unsaved ?? (await openIn(ctx, workspace, name, log));
  return { session, bead: beadIn(session, ref.id) };
}
