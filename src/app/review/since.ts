// Limits a review to the work of a branch.
import type { Repository } from '../../adapters/git/git.js';
import { type Range, rangeSince } from '../../adapters/git/log.js';
import { isCompleted, statusOf } from '../../domain/beads/state.js';
import { unique } from '../../domain/text.js';
import type { Session } from '../store/session.js';
import { type BeadWork, logPathIn } from './work.js';

/** The keys of the reports and rejections that a commit's copy of the session's log holds. */
async function recordsAt(repository: Repository, commit: string, session: Session) {
  const blob = `${commit}:${logPathIn(repository, session)}`;
  const { stdout } = await repository.git.attempt(['cat-file', 'blob', blob]);
  return stdout.toString('latin1').match(/(?<=^(?:feedback|rejection):\s*"?)\w+/gm) ?? [];
}

function isOnBranch({ session, bead, history, placed }: BeadWork, range: Range, known: ReadonlySet<string>) {
  const { latest, rejection } = history;
  if (placed.some(({ found }) => found && range.commits.has(found))) return true;
  if (rejection && !known.has(rejection.key) && !isCompleted(session, bead.id)) return true;
  if (!latest) return ['in_progress', 'blocked'].includes(statusOf(session, bead));
  if (known.has(latest.key) || latest.imported) return false;
  if (!isCompleted(session, bead.id)) return true;
  const last = placed.at(-1);
  if (last?.found) return false;
  // The work is in no commit, so the commit that was checked out at its report decides.
  return range.commits.has(latest.commit) || latest.commit === range.mergeBase || Boolean(last?.change);
}

/**
 * Keeps the beads that have a commit which `ref` lacks, or else a report or a rejection that is newer than
 * `ref`.
 */
export async function since(repository: Repository, ref: string, works: BeadWork[]): Promise<BeadWork[]> {
  const range = await rangeSince(repository, ref);
  const sessions = unique(works.map(({ session }) => session));
  const keys = await Promise.all(sessions.map((session) => recordsAt(repository, range.start, session)));
  const known = new Set(keys.flat());
  return works.filter((work) => isOnBranch(work, range, known));
}
