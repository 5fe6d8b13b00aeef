// Loads the history of each bead's work from the logs and from git.
import { relative } from 'node:path';
import { findRepository, type Repository } from '../../adapters/git/git.js';
import { committedFiles, runCommits } from '../../adapters/git/log.js';
import type { FileChange } from '../../adapters/git/tree.js';
import type { Snapshots } from '../../adapters/snapshot/snapshots.js';
import { workLog } from '../../adapters/store/logs.js';
import { feedbackPath, type Workspace } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { isIntentFile } from '../../domain/proof/file-roles.js';
import { ownerOf } from '../../domain/review/commit-messages.js';
import {
  type LocatedWork,
  placeByContent,
  placeByMessage,
  placeBySquash,
} from '../../domain/review/commits.js';
import { emptyHistory, type WorkHistory } from '../../domain/review/work-log.js';
import type { Revision } from '../../domain/shapes/bead.js';
import { beadRef } from '../../domain/store/decision-log.js';
import { unique } from '../../domain/text.js';
import type { Session } from '../store/session.js';

/**
 * How far before a bead's first record to search for commits. Work may be committed before that record is
 * made, and the clocks of two machines may differ.
 */
const SLACK_MS = 7 * 86_400_000;

export interface BeadWork {
  session: Session;
  bead: Revision;
  history: WorkHistory;
  placed: LocatedWork[];
}

/**
 * The project's repository, if it can be read and has a commit. A review works without one, but names no
 * commits.
 */
export async function repositoryOf(ctx: Context, { root }: Workspace): Promise<Repository | undefined> {
  const repository = await findRepository(root, ctx.env).catch(() => undefined);
  return repository?.hasCommit ? repository : undefined;
}

export function workOn(session: Session, beads: readonly Revision[]): BeadWork[] {
  const histories = workLog(session.logs.feedback).read();
  return beads.map((bead) => {
    const history = histories[bead.id.toUpperCase()] ?? emptyHistory();
    return { session, bead, history, placed: history.deliveries };
  });
}

/** The path of a session's feedback log from the top of the repository. */
export function logPathIn({ prefix }: Repository, { workspace, name }: Session): string {
  return prefix + relative(workspace.root, feedbackPath(workspace, name)).replaceAll('\\', '/');
}

/** What a commit changed, excluding intent's own files. Undefined if git lacks the commit or its parent. */
export async function changesOfCommit(
  snapshots: Snapshots,
  commit: string,
): Promise<FileChange[] | undefined> {
  const changes = await snapshots.changes(`${commit}^`, commit);
  return changes?.filter(({ path }) => !isIntentFile(path));
}

function startOf(works: readonly BeadWork[]): Date {
  const times = works.map(({ history }) => Date.parse(history.began) || 0);
  return new Date(times.reduce((earliest, time) => Math.min(earliest, time)) - SLACK_MS);
}

async function byMessage(repository: Repository, works: BeadWork[]): Promise<BeadWork[]> {
  const landed = works.filter(({ placed }) => placed.some((delivery) => delivery.landed));
  if (landed.length === 0) return works;
  const commits = new Map<string, string[]>();
  for (const { commit, message } of await runCommits(repository, startOf(landed))) {
    const owner = ownerOf(message);
    if (!owner) continue;
    const ref = beadRef(owner.session, owner.id);
    commits.set(ref, [...(commits.get(ref) ?? []), commit]);
  }
  return works.map((work) => {
    const own = commits.get(beadRef(work.session.name, work.bead.id)) ?? [];
    return { ...work, placed: placeByMessage(work.placed, own) };
  });
}

async function byContent(repository: Repository, works: BeadWork[]): Promise<BeadWork[]> {
  const unplaced = works.filter(({ placed }) => placed.some(({ found, change }) => !found && change));
  if (unplaced.length === 0) return works;
  const files = await committedFiles(repository, startOf(unplaced));
  const byBlobs = placeByContent(files);
  const sessions = unique(works.map(({ session }) => session));
  const bySquash = new Map(sessions.map((each) => [each, placeBySquash(files, logPathIn(repository, each))]));
  return works.map((work) => {
    const inSquash = bySquash.get(work.session) as (delivery: LocatedWork) => LocatedWork;
    return { ...work, placed: work.placed.map(byBlobs).map(inSquash) };
  });
}

/**
 * Finds the commit on the current branch that holds each piece of work. A run's work is found by its commit
 * message, and other work by the contents of its files.
 */
export async function withCommits(
  repository: Repository | undefined,
  works: BeadWork[],
): Promise<BeadWork[]> {
  return repository ? byContent(repository, await byMessage(repository, works)) : works;
}
