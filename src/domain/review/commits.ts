// Says which commit holds each piece of accepted work.
import { shortBlob } from './blobs.js';
import type { Delivery } from './work-log.js';

/** Accepted work, and where it is now. */
export interface LocatedWork extends Delivery {
  /** The commit of the present branch that holds it. Missing if it is uncommitted, or on another branch. */
  found?: string;
  /** True when the message of that commit names this bead and no other. */
  named?: boolean;
}

/**
 * The commit to show for a piece of work: the one found on this branch, or else the one that its run made.
 */
export const commitOf = ({ found, landed, commit }: LocatedWork) => found ?? (landed ? commit : undefined);

/**
 * Pairs a bead's work with the commits whose messages name the bead, given newest first. A rebase changes
 * commit ids, so work whose recorded commit is missing is paired by order.
 */
export function placeByMessage(deliveries: readonly Delivery[], commits: readonly string[]): LocatedWork[] {
  const recorded = new Set(deliveries.flatMap(({ landed, commit }) => (landed ? commit : [])));
  const rewritten = commits.filter((commit) => !recorded.has(commit));
  const placed = deliveries.toReversed().map((delivery): LocatedWork => {
    if (!delivery.landed) return delivery;
    const found = commits.includes(delivery.commit) ? delivery.commit : rewritten.shift();
    return found ? { ...delivery, found, named: true } : delivery;
  });
  return placed.reverse();
}

/**
 * Whether the work's commit, whose `changes` are given, holds this work and nothing else. An amended commit
 * may have gained other files.
 */
export function holdsOnly(
  { named, found, commit, files }: LocatedWork,
  changes: readonly { path: string }[],
): boolean {
  if (!named) return false;
  return found === commit || changes.every(({ path }) => files.includes(path));
}

interface FileInCommit {
  commit: string;
  time: number;
  fullPath: string;
  blob: string;
}

/** Gives a function that finds work in these commits by the contents of its files. */
export function placeByContent(files: readonly FileInCommit[]): (delivery: LocatedWork) => LocatedWork {
  const byVersion = new Map<string, FileInCommit[]>();
  for (const file of files) {
    const key = `${shortBlob(file.blob)} ${file.fullPath}`;
    const known = byVersion.get(key);
    if (known) known.push(file);
    else byVersion.set(key, [file]);
  }
  return (delivery) => {
    if (delivery.found || !delivery.change) return delivery;
    const distance = ({ time }: FileInCommit) => Math.abs(time - Date.parse(delivery.at));
    // A revert can bring the same content back later, so the commit nearest to the report counts.
    const nearest = Object.entries(delivery.change.blobs).flatMap(([path, blob]) =>
      (byVersion.get(`${blob} ${path}`) ?? []).toSorted((a, b) => distance(a) - distance(b)).slice(0, 1),
    );
    const [last] = nearest.sort((a, b) => b.time - a.time);
    return last ? { ...delivery, found: last.commit } : delivery;
  };
}

/**
 * Gives a function that finds a run's work in a squashed commit. It is for work that cannot be found by
 * content, because later work changed all its files again. It picks the first commit since the report that
 * changes both one of those files and the session's log.
 */
export function placeBySquash(
  files: readonly FileInCommit[],
  logPath: string,
): (delivery: LocatedWork) => LocatedWork {
  const withLog = new Set(files.flatMap(({ commit, fullPath }) => (fullPath === logPath ? commit : [])));
  const candidates = files.filter(({ commit }) => withLog.has(commit));
  return (delivery) => {
    const { found, landed, change, at } = delivery;
    if (found || !landed || !change) return delivery;
    // Allow a second of slack, since git stores times in whole seconds.
    const since = Date.parse(at) - 1000;
    const first = candidates.findLast(
      ({ time, fullPath }) => time > since && Object.hasOwn(change.blobs, fullPath),
    );
    return first ? { ...delivery, found: first.commit } : delivery;
  };
}
